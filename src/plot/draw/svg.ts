// Markup as strings. Users' text reaches a picture only through `escaped`, and never in an attribute.

export type Attributes = Record<string, string | number | undefined>;

export type Point = [x: number, y: number];

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export const FONT_SIZE = 12;
/** How much wider bold text is. */
export const BOLD_WIDTH = 1.12;

/** Far outside any picture, and still within what renderers can draw. */
const FARTHEST = 1e6;

/** A coordinate, to a tenth of a pixel. */
export function px(value: number): number {
  return Math.round(10 * Math.max(-FARTHEST, Math.min(FARTHEST, value))) / 10;
}

export function element(name: string, attributes: Attributes, ...children: (string | string[])[]): string {
  let markup = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined)
      markup += ` ${key}="${typeof value === 'number' ? Math.round(100 * value) / 100 : value}"`;
  }
  const content = children.flat().join('');
  return content === '' ? `${markup}/>` : `${markup}>${content}</${name}>`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Text as markup. Characters that XML forbids become the replacement character. */
export function escaped(content: string): string {
  return content
    .replace(/[&<>"]/g, (character) => ENTITIES[character])
    .replace(/[\t\n\r]/g, ' ')
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

export function tooltip(content: string): string {
  return element('title', {}, escaped(content));
}

/** In ems, erring on the wide side: there is no font to measure. */
function advanceOf(character: string): number {
  if (character >= '\u2e80' || 'mwMW@%'.includes(character)) return 1;
  if (" iljtfr.,:;'!|()".includes(character)) return 0.37;
  return character >= 'A' && character <= 'Z' ? 0.72 : 0.63;
}

export function textWidth(content: string, size = FONT_SIZE): number {
  let ems = 0;
  for (const character of content) ems += advanceOf(character);
  return ems * size;
}

export function widest(contents: readonly string[], size = FONT_SIZE): number {
  return contents.reduce((most, content) => Math.max(most, textWidth(content, size)), 0);
}

function shortened(content: string, room: number, size: number): string {
  if (textWidth(content, size) <= room + 0.5) return content;
  let kept = '';
  for (const character of content) {
    if (textWidth(`${kept}${character}…`, size) > room) break;
    kept += character;
  }
  return `${kept}…`;
}

export interface TextStyle {
  anchor?: 'middle' | 'end';
  size?: number;
  bold?: boolean;
  fill?: string;
  /** Degrees clockwise, about the anchor. */
  turn?: number;
  /** Longer text is cut short, and kept whole as a tooltip. */
  room?: number;
  /** Follows the text, and is never cut. */
  ending?: string;
}

/** A line of text whose middle is at height `y`. */
export function text(content: string, x: number, y: number, style: TextStyle = {}): string {
  const { anchor, size = FONT_SIZE, bold, fill, turn, room = Infinity, ending = '' } = style;
  const shown = shortened(content, (bold ? room / BOLD_WIDTH : room) - textWidth(ending, size), size);
  const attributes = {
    x: px(x),
    y: px(y + 0.35 * size),
    'text-anchor': anchor,
    'font-size': style.size,
    'font-weight': bold ? 600 : undefined,
    fill,
    transform: turn ? `rotate(${turn} ${px(x)} ${px(y)})` : undefined,
  };
  return element(
    'text',
    attributes,
    escaped(shown + ending),
    shown === content ? '' : tooltip(content + ending),
  );
}

export function rectangle(
  { left, top, width, height }: Box,
  style: Attributes,
  ...children: string[]
): string {
  return element('rect', { x: left, y: top, width, height, ...style }, children);
}

/** An unfilled path, in the colour of the text unless `style` says otherwise. */
export function stroke(d: string, style: Attributes = {}): string {
  return d === '' ? '' : element('path', { d, fill: 'none', stroke: 'currentColor', ...style });
}

export function polyline(points: readonly Point[]): string {
  return points.map((point, i) => `${i === 0 ? 'M' : 'L'}${px(point[0])},${px(point[1])}`).join('');
}

export function polygons(rings: readonly Point[][]): string {
  return rings.map((ring) => `${polyline(ring)}Z`).join('');
}

/** Hides what lies outside `box`. A clip path would need an id, and ids clash among the pictures of a page. */
export function clipped({ left, top, width, height }: Box, content: string[]): string {
  const inPlace = element('g', { transform: `translate(${-left} ${-top})` }, content);
  return element('svg', { x: left, y: top, width, height, overflow: 'hidden' }, inPlace);
}
