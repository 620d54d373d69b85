// What every picture has: a root, a theme, a title and a legend.
import type { PlotOptions } from '../options.js';
import { layOutLegend, LEGEND_ROW, type LegendEntry } from './legend.js';
import {
  BOLD_WIDTH,
  element,
  escaped,
  FONT_SIZE,
  rectangle,
  text,
  textWidth,
  tooltip,
  type Attributes,
} from './svg.js';

export const MARGIN = 12;
export const DEFAULT_WIDTH = 640;

const THEMES = { light: { ink: '#24292f', paper: '#ffffff' }, dark: { ink: '#dfe4ea', paper: '#14181e' } };

/** Inside a page, the ink is that of the page's text. A file cannot know what is behind it, and takes a middle grey. */
const INK_OF_A_FILE = '<style>svg.thetaml:root{color:#757c85}</style>';

export interface Caption {
  /** The title, unless the options give one. */
  title: string;
  /** What the picture shows, for those who cannot see it. */
  description: string;
  legend?: LegendEntry[];
}

export interface Header {
  markup: string;
  /** Where the picture proper may start. */
  bottom: number;
}

export function drawHeader(caption: Caption, options: PlotOptions, width: number): Header {
  const { title = caption.title, legend = true, height } = options;
  const room = width - 2 * MARGIN;
  const top = title === '' ? MARGIN / 2 : MARGIN + 22;
  const mostRows = height === undefined ? 6 : Math.max(1, Math.floor(height / 4 / LEGEND_ROW));
  const key = layOutLegend(
    legend ? (caption.legend ?? []) : [],
    { left: MARGIN - 4, top, width: room + 4 },
    mostRows,
  );
  const size = Math.max(FONT_SIZE, Math.min(15, Math.floor(room / (BOLD_WIDTH * textWidth(title, 1)))));
  const heading = title === '' ? '' : text(title, MARGIN, MARGIN + 8, { size, bold: true, room });
  return { markup: heading + key.markup, bottom: top + key.height + 8 };
}

export interface Canvas {
  width: number;
  height: number;
  data?: Attributes;
}

/** The whole document. Where the options ask for another size than that of `canvas`, it is scaled to fit. */
export function figure(caption: Caption, options: PlotOptions, canvas: Canvas, content: string[]): string {
  const [width, height] = [Math.ceil(canvas.width), Math.ceil(canvas.height)];
  const theme = options.theme === undefined || options.theme === 'auto' ? null : THEMES[options.theme];
  const zoom = options.width === undefined ? (options.height ?? height) / height : options.width / width;
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    class: 'thetaml',
    role: 'img',
    width: options.width ?? Math.ceil(zoom * width),
    height: options.height ?? Math.ceil(zoom * height),
    viewBox: `0 0 ${width} ${height}`,
    color: theme?.ink,
    fill: 'currentColor',
    'font-family': "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif",
    'font-size': FONT_SIZE,
    'stroke-linejoin': 'round',
    'stroke-linecap': 'round',
    ...canvas.data,
  };
  return element(
    'svg',
    root,
    tooltip(options.title || caption.title),
    element('desc', {}, escaped(caption.description)),
    theme ? rectangle({ left: 0, top: 0, width, height }, { fill: theme.paper, rx: 6 }) : INK_OF_A_FILE,
    content,
  );
}
