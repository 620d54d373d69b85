import { contours } from 'd3-contour';
import type { Frame } from './chart.js';
import type { Point } from './svg.js';

/** Evenly spaced nodes from edge to edge of a frame, row by row from its top left. */
export class Grid {
  readonly cols: number;
  readonly rows: number;

  constructor(
    private readonly frame: Frame,
    resolution: number,
  ) {
    const { width, height } = frame.area;
    const cell = Math.max(width, height) / resolution;
    this.cols = Math.max(1, Math.round(width / cell)) + 1;
    this.rows = Math.max(1, Math.round(height / cell)) + 1;
  }

  /** The column and row of each node, in turn. */
  nodes(): Float64Array {
    const places = new Float64Array(2 * this.cols * this.rows);
    for (let row = 0, at = 0; row < this.rows; row++) {
      for (let col = 0; col < this.cols; col++, at += 2) {
        places[at] = col;
        places[at + 1] = row;
      }
    }
    return places;
  }

  /** Turns columns and rows, which may be fractions, into values of the data, in place. */
  toData(places: Float64Array): Float64Array {
    const [[left, right], [low, high]] = [this.frame.x.domain(), this.frame.y.domain()];
    const [across, down] = [(right - left) / (this.cols - 1), (high - low) / (this.rows - 1)];
    for (let at = 0; at < places.length; at += 2) {
      places[at] = left + places[at] * across;
      places[at + 1] = low + (this.rows - 1 - places[at + 1]) * down;
    }
    return places;
  }

  toPixels(ring: Point[]): Point[] {
    const { left, top, width, height } = this.frame.area;
    const [across, down] = [width / (this.cols - 1), height / (this.rows - 1)];
    return ring.map((place) => [left + place[0] * across, top + place[1] * down]);
  }
}

/** The outlines, as columns and rows, of where a table of values reaches `level`. They close half a cell outside it. */
export function outlines(
  values: ArrayLike<number>,
  { cols, rows }: { cols: number; rows: number },
  level: number,
): Point[][] {
  const { coordinates } = contours()
    .size([cols, rows])
    .contour(values as number[], level);
  return coordinates.flat().map((ring) => ring.slice(1).map(([x, y]): Point => [x - 0.5, y - 0.5]));
}
