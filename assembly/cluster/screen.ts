// Bounds on the distances from rows to centres, from the 16-bit sketches of assembly/distance/screen.ts.
//
// A row x becomes the levels round(s (x − origin)). Rounding moves it by at most √cols / 2, so a distance in levels
// is within √cols of s times the true one. A row too far from the origin for that is first drawn in to the surface
// of a ball that holds all the others. That widens no gap to them, so a centre drawn in can still be ruled out.
//
// A row is kept as the i32 that make its lane of a sketch, and one more that is 1 if it was drawn in. Any eight rows
// are gathered into a sketch. Its score against a centre is −d² / 2 in levels, rounded up by at most 1, so the
// distance that it gives may be short by up to √2 more.
import { sketchBytes } from '../distance/screen';
import { gatherLanes, rankLanes, SCREENS, writeLevels } from '../machine/levels';
import { lesser } from '../machine/integer';
import { atF64, atI32, getF64, getI32, setI32 } from '../machine/memory';
import { scoreSketch } from '../machine/screen';
import { addressIn, countIn } from '../words';
import { Centers, storedRow, Table } from './records';

/** The longest row that is not drawn in, and the radius of the ball. No score then overflows. */
export const REACH: f64 = 30000;
const BALL: f64 = 31000;
/** Up to here, rounding cannot carry a row from one of those radii to the other. */
export const MOST_SCREENED_COLS = 250000;

/** The values that describe the levels. */
export enum Grid {
  /** s, and 1 / s. */
  scale,
  step,
  /** A little over √cols, to cover the rounding of floats too. */
  slack,
  /** A value for each column. */
  origin,
}

/** The i32 that a row is kept as. */
export function levelWords(cols: i32): i32 {
  return (((cols + 1) >> 1) + 5) & ~3;
}

/** Writes the levels of rows [from, to). */
export function levelRows(from: i32, to: i32, values: usize, cols: i32, grid: usize, out: usize): void {
  if (!SCREENS) return;
  const words = levelWords(cols);
  const scale = getF64(grid, Grid.scale);
  const origin = atF64(grid, Grid.origin);
  for (let i = from; i < to; i++) {
    const levels = atI32(out, i * words);
    const row = atF64(values, i * cols);
    let squares = writeLevels(row, origin, cols, scale, atI32(levels, 1));
    setI32(levels, words - 1, squares > REACH * REACH ? 1 : 0);
    if (squares > BALL * BALL)
      squares = writeLevels(row, origin, cols, (scale * BALL) / Math.sqrt(squares), atI32(levels, 1));
    setI32(levels, 0, -((<i32>squares) >> 1));
  }
}

/** Gathers the rows of levels at eight addresses. */
export function gatherSketch(addresses: usize, words: i32, sketch: usize): void {
  if (!SCREENS) return;
  gatherLanes(addresses, words, sketch);
  gatherLanes(atI32(addresses, 4), words, atI32(sketch, 4));
}

/** Where the parts of the scratch of `screenRows` begin, counted in f64. All but the last hold eight entries. */
export enum Screened {
  /** i32: the centre that seems nearest. */
  nearest = 0,
  /** The distances to that centre and to the next, in levels. */
  best = 4,
  second = 12,
  /** The rows' sketch, and then its scores. */
  sketch = 20,
}

/** Finds the two nearest centres to each of `count` listed rows, at most 8. */
export function screenRows(table: usize, centers: usize, listed: usize, count: i32, scratch: usize): void {
  const cols = countIn(table, Table.cols);
  const words = levelWords(cols);
  const nearest = atF64(scratch, Screened.nearest);
  const sketch = atF64(scratch, Screened.sketch);
  const scores = atI32(sketch, 8 * words);
  for (let lane = 0; lane < 8; lane++) {
    const row = storedRow(table, getI32(listed, lesser(lane, count - 1)));
    setI32(nearest, lane, <i32>atI32(addressIn(table, Table.levels), row * words));
  }
  gatherSketch(nearest, words, sketch);
  const centerCount = countIn(centers, Centers.count);
  for (let c = 0; c < centerCount; c += 4) {
    const lanes = atI32(addressIn(centers, Centers.sketches), (c & ~7) * words + (c & 4));
    scoreSketch(lanes, sketch, sketchBytes(cols), atI32(scores, 8 * c));
  }
  for (let lane = 0; lane < 8; lane += 4)
    rankLanes(atI32(scores, lane), centerCount, atI32(nearest, lane), atF64(scratch, Screened.best + lane));
}

/** 1 if the screened row in that lane was drawn in, or its nearest centre. Otherwise 0. */
export function drawnIn(sketches: usize, words: i32, scratch: usize, lane: i32): i32 {
  const c = getI32(scratch, lane);
  const last = 8 * (words - 1);
  return (
    getI32(sketches, (c & ~7) * words + (c & 7) + last) | getI32(atF64(scratch, Screened.sketch), lane + last)
  );
}
