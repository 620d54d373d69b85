import type { Frame } from './chart.js';
import { colourOf, dashOf } from './palette.js';
import { polyline, type Attributes, type Point } from './svg.js';

export function lineStyle(series: number): Attributes {
  return { stroke: colourOf(series), 'stroke-width': 2, 'stroke-dasharray': dashOf(series) };
}

/** Of the points within one column of pixels, only the first, the last and the extremes can be seen. */
function visibleOf(column: Point[]): Point[] {
  if (column.length <= 4) return column;
  let [low, high] = [0, 0];
  column.forEach(([, y], i) => {
    if (y < column[low][1]) low = i;
    if (y > column[high][1]) high = i;
  });
  return [...new Set([0, Math.min(low, high), Math.max(low, high), column.length - 1])].map((i) => column[i]);
}

/** The path of y against ascending x, of a size that depends on the frame alone. NaN leaves a gap. */
export function curve(
  { x, y }: Pick<Frame, 'x' | 'y'>,
  xAt: (i: number) => number,
  ys: ArrayLike<number>,
): string {
  const [left, right] = x.range();
  const columnOf = (at: number): number => Math.floor(Math.max(left - 1, Math.min(right + 1, at)));
  let d = '';
  let run: Point[] = [];
  let column: Point[] = [];
  for (let i = 0; i <= ys.length; i++) {
    const point: Point = i < ys.length ? [x(xAt(i)), y(ys[i])] : [NaN, NaN];
    if (column.length > 0 && (columnOf(point[0]) !== columnOf(column[0][0]) || !isDrawable(point))) {
      run.push(...visibleOf(column));
      column = [];
    }
    if (isDrawable(point)) column.push(point);
    else {
      // A lone point is drawn as a line of no length, which its round cap makes a dot.
      d += polyline(run) + (run.length === 1 ? 'h0' : '');
      run = [];
    }
  }
  return d;
}

function isDrawable([x, y]: Point): boolean {
  return !Number.isNaN(x + y);
}
