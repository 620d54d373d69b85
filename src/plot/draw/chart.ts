// A picture with two axes.
import type { ChartOptions } from '../options.js';
import { scaleOf, ticksOf, type Axis, type Scale, type Tick } from './axis.js';
import { DEFAULT_WIDTH, drawHeader, figure, MARGIN, type Caption } from './figure.js';
import { clipped, element, px, rectangle, stroke, text, textWidth, widest, type Box } from './svg.js';

export interface Frame {
  area: Box;
  /** From data to pixels. */
  x: Scale;
  y: Scale;
}

export interface Chart extends Caption {
  x: Axis;
  y: Axis;
  /** The axes whose ticks are ruled across the area. Default: both. */
  grid?: 'x' | 'xy' | '';
  /** The height of the area, unless the options give that of the whole. Default: in proportion to its width. */
  areaHeight?: number | 'square';
  /** What lies in the area. Anything outside it is hidden. */
  draw(frame: Frame): string[];
}

const TICK_SIZE = 11;
const LABEL_ROOM = 20;
const RIGHT_MARGIN = 18;

/** As many ticks as have room for their labels. */
function ticksAcross(axis: Axis, width: number): Tick[] {
  for (let count = Math.max(2, Math.round(width / 80)); ; count--) {
    const ticks = ticksOf(axis, count);
    const labels = ticks.map(({ label }) => label);
    if (count === 1 || ticks.length * (Math.min(90, widest(labels, TICK_SIZE)) + 10) <= width) return ticks;
  }
}

function drawRules({ area, x, y }: Frame, xTicks: Tick[], yTicks: Tick[], grid: string): string[] {
  const { left, top, width, height } = area;
  const uprights = (from: number, length: number): string =>
    xTicks.map(({ value }) => `M${px(x(value))},${from}v${length}`).join('');
  const levels = (length: number): string =>
    yTicks.map(({ value }) => `M${left},${px(y(value))}h${length}`).join('');
  const rules = (grid.includes('x') ? uprights(top, height) : '') + (grid.includes('y') ? levels(width) : '');
  return [
    stroke(rules, { 'stroke-opacity': 0.11 }),
    stroke(uprights(top + height, 4) + levels(-4), { 'stroke-opacity': 0.45 }),
    rectangle(area, { fill: 'none', stroke: 'currentColor', 'stroke-opacity': 0.3 }),
  ];
}

export function drawChart(chart: Chart, options: ChartOptions): string {
  const { width = DEFAULT_WIDTH, xLabel = chart.x.label, yLabel = chart.y.label } = options;
  const xAxis = { ...chart.x, range: options.xRange ?? chart.x.range };
  const yAxis = { ...chart.y, range: options.yRange ?? chart.y.range };
  const header = drawHeader(chart, options, width);
  const top = header.bottom;
  const below = MARGIN + 18 + (xLabel === '' ? 0 : LABEL_ROOM);
  const usual =
    chart.areaHeight === 'square' ? width - 80 : (chart.areaHeight ?? Math.max(200, 0.56 * width));
  const areaHeight = Math.round(options.height === undefined ? usual : options.height - top - below);

  const yTicks = ticksOf(yAxis, Math.max(3, Math.round(areaHeight / (yAxis.names ? 26 : 60))));
  const yLabels = yTicks.map(({ label }) => label);
  const tickRoom = Math.min(0.36 * width, Math.max(26, widest(yLabels, TICK_SIZE)));
  const left = Math.ceil(MARGIN + (yLabel === '' ? 0 : LABEL_ROOM) + tickRoom + 8);
  const area = { left, top, width: width - left - RIGHT_MARGIN, height: areaHeight };
  const bottom = top + areaHeight;
  const frame = { area, x: scaleOf(xAxis, left, left + area.width), y: scaleOf(yAxis, bottom, top) };
  const xTicks = ticksAcross(xAxis, area.width);

  const xTickLabels = xTicks.map(({ value, label }) => {
    const room = xAxis.names ? area.width / xTicks.length - 6 : Infinity;
    const half = Math.min(room, textWidth(label, TICK_SIZE)) / 2;
    const x = Math.min(frame.x(value), width - half - 2);
    return text(label, x, bottom + 14, { anchor: 'middle', size: TICK_SIZE, room });
  });
  const yTickLabels = yTicks.map(({ value, label }) =>
    text(label, left - 8, frame.y(value), { anchor: 'end', size: TICK_SIZE, room: tickRoom }),
  );
  const data = {
    'data-area': `${left} ${top} ${area.width} ${areaHeight}`,
    'data-x-range': xAxis.range.join(' '),
    'data-y-range': yAxis.range.join(' '),
    'data-x-scale': xAxis.log ? 'log' : 'linear',
    'data-y-scale': yAxis.log ? 'log' : 'linear',
  };
  return figure(chart, options, { width, height: bottom + below, data }, [
    header.markup,
    ...drawRules(frame, xTicks, yTicks, chart.grid ?? 'xy'),
    clipped(area, chart.draw(frame)),
    element('g', { class: 'x-ticks' }, xTickLabels),
    element('g', { class: 'y-ticks' }, yTickLabels),
    xLabel && text(xLabel, left + area.width / 2, bottom + 35, { anchor: 'middle', room: area.width }),
    yLabel &&
      text(yLabel, MARGIN + 6, top + areaHeight / 2, { anchor: 'middle', turn: -90, room: areaHeight }),
  ]);
}
