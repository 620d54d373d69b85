import type { Frame } from './chart.js';
import { markerEntry, type LegendEntry } from './legend.js';
import { circle, markers, type Marker } from './markers.js';
import { COLOUR_COUNT } from './palette.js';
import { element, rectangle, stroke, text, textWidth, type Box, type Point } from './svg.js';

export interface Cloud {
  xs: ArrayLike<number>;
  ys: ArrayLike<number>;
  /** Each point's place among the markers. Default: the first. */
  codes?: ArrayLike<number>;
}

/** Beyond this many, points are dots. */
const MOST_MARKERS = 3000;
/** The side, in pixels, of a square in which only one dot is drawn. */
const CELL = 2;
const MOST_NAMED = 60;

/** The area of each marker, when there are so many. */
export function markerArea({ area }: Frame, count: number): number {
  return Math.max(14, Math.min(56, 1.8 * Math.sqrt((area.width * area.height) / count)));
}

export function heldOutEntry(colour = 'currentColor'): LegendEntry {
  return markerEntry('held out', { colour, shape: circle, hollow: true }, 44);
}

/** The rows that lie in the frame. One with a missing value lies nowhere. */
function rowsInView({ x, y }: Frame, { xs, ys }: Cloud): number[] {
  const [[left, right], [low, high]] = [x.domain(), y.domain()];
  const rows: number[] = [];
  for (let i = 0; i < xs.length; i++)
    if (xs[i] >= left && xs[i] <= right && ys[i] >= low && ys[i] <= high) rows.push(i);
  return rows;
}

/** One row from each cell, chosen by a hash: every outlier stays, and no class is buried under a later one. */
function thinned({ x, y, area }: Frame, { xs, ys }: Cloud, rows: number[]): number[] {
  const across = Math.ceil(area.width / CELL) + 1;
  const hash = (row: number): number => Math.imul(row ^ (row >>> 7), 0x9e3779b1) >>> 0;
  const owners = new Map<number, number>();
  for (const row of rows) {
    const cell = Math.floor(y(ys[row]) / CELL) * across + Math.floor(x(xs[row]) / CELL);
    const owner = owners.get(cell);
    if (owner === undefined || hash(row) < hash(owner)) owners.set(cell, row);
  }
  return [...owners.values()];
}

function dots({ colour, hollow }: Marker, points: Point[], crowd: number): string {
  const size = Math.max(2.2, Math.min(3.2, 9.5 - 0.75 * Math.log(crowd)));
  const d = points.map(([x, y]) => `M${Math.round(x)},${Math.round(y)}h0`).join('');
  return stroke(d, { stroke: colour, 'stroke-width': hollow ? size / 2 : size, 'stroke-opacity': 0.85 });
}

/** `crowd` is the number of points in the whole picture, which decides their size. */
export function scatter(
  frame: Frame,
  cloud: Cloud,
  styles: readonly Marker[],
  name: string,
  crowd = cloud.xs.length,
): string {
  const { xs, ys, codes } = cloud;
  const inView = rowsInView(frame, cloud);
  const isDense = inView.length > MOST_MARKERS;
  const groups = styles.map((): Point[] => []);
  for (const row of isDense ? thinned(frame, cloud, inView) : inView)
    groups[codes?.[row] ?? 0].push([frame.x(xs[row]), frame.y(ys[row])]);
  const draw = (points: Point[], code: number): string =>
    isDense ? dots(styles[code], points, crowd) : markers(styles[code], points, markerArea(frame, crowd));
  return element('g', { class: name }, groups.map(draw));
}

function overlap(a: Box, b: Box): boolean {
  return a.left <= b.left + b.width && b.left <= a.left + a.width && Math.abs(a.top - b.top) <= a.height;
}

/** Where colours repeat and dots have no shape, each group is named at the free member nearest its mean. */
export function nameGroups(frame: Frame, cloud: Required<Cloud>, names: readonly string[]): string {
  const { xs, ys, codes } = cloud;
  if (names.length <= COLOUR_COUNT || names.length > MOST_NAMED || xs.length <= MOST_MARKERS) return '';
  const groups = names.map((): Point[] => []);
  for (const row of rowsInView(frame, cloud)) groups[codes[row]]?.push([frame.x(xs[row]), frame.y(ys[row])]);
  const taken: Box[] = [];
  const badges = groups.map((points, code) => {
    const [meanX, meanY] = [0, 1].map(
      (j) => points.reduce((sum, point) => sum + point[j], 0) / points.length,
    );
    const gap = ([x, y]: Point): number => (x - meanX) ** 2 + (y - meanY) ** 2;
    const room = Math.min(70, textWidth(names[code], 10));
    const boxAt = ([x, y]: Point): Box => ({
      left: x - room / 2 - 4,
      top: y - 7,
      width: room + 8,
      height: 14,
    });
    let place: Point | undefined;
    for (const point of points)
      if ((!place || gap(point) < gap(place)) && !taken.some((box) => overlap(box, boxAt(point))))
        place = point;
    if (!place) return '';
    taken.push(boxAt(place));
    return (
      rectangle(boxAt(place), { rx: 7, fill: '#1c2128', 'fill-opacity': 0.8 }) +
      text(names[code], ...place, { anchor: 'middle', size: 10, fill: '#fff', room })
    );
  });
  return element('g', { class: 'names' }, badges);
}
