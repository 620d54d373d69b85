// Blocks of exact distances or dot products, between queries and points.
//
// Queries are plain rows of `cols` values. Points lie in panels, as in the matrix product: a panel holds four
// points, with their four values of column 0, then their four of column 1, and so on. `packPoints` writes them,
// padded with points of zeros to `padded(count)`. The points from i on, for i a multiple of 8, start at
// `atF64(panels, i * cols)`.
//
// Distances come from direct differences, so offset columns lose nothing. Every sum runs over the columns in
// order: a pair has the same bits in any block, on either backend, and in a plain loop.
//
// A kernel of any kit may import these functions. From TypeScript, see src/distance/block.ts.
import { Measure } from './measure';
import { measureStrip, measureTile } from '../machine/distance';
import { lesser, quotient } from '../machine/integer';
import { atF64, getF64, setF64 } from '../machine/memory';
import { packPanel } from '../machine/tile';

/** `count` rounded up to whole pairs of panels. */
export function padded(count: i32): i32 {
  return (count + 7) & ~7;
}

/** Packs rows [from, to) of `rows`, where `from` is a multiple of 8. `panels` holds padded(count) * cols values. */
export function packPoints(from: i32, to: i32, rows: usize, cols: i32, panels: usize): void {
  const whole = to & ~3;
  for (let i = from; i < whole; i += 4)
    packPanel(atF64(rows, i * cols), cols, 1, cols, atF64(panels, i * cols));
  for (let i = whole; i < padded(to); i++) {
    const lane = atF64(panels, (i & ~3) * cols + (i & 3));
    for (let j = 0; j < cols; j++) setF64(lane, 4 * j, i < to ? getF64(rows, i * cols + j) : 0);
  }
}

/** One query by `count` points. Writes padded(count) values. */
export function measureRow(
  measure: Measure,
  query: usize,
  panels: usize,
  count: i32,
  cols: i32,
  out: usize,
): void {
  for (let j = 0; j < count; j += 8)
    measureStrip(measure, query, atF64(panels, j * cols), cols, atF64(out, j));
}

/** Values of points that the queries pass over together, while they stay in the cache. */
const CACHED_VALUES = 16384;

/** Queries [from, to) by `count` points. Query i writes padded(count) values, from `atF64(out, i * step)` on. */
export function measureRows(
  from: i32,
  to: i32,
  measure: Measure,
  queries: usize,
  panels: usize,
  count: i32,
  cols: i32,
  out: usize,
  step: i32,
): void {
  const run = padded(quotient(CACHED_VALUES, cols) + 1);
  for (let first = 0; first < count; first += run) {
    const some = lesser(run, count - first);
    const points = atF64(panels, first * cols);
    let i = from;
    for (; i + 4 <= to; i += 4)
      measureFourRows(
        measure,
        atF64(queries, i * cols),
        points,
        some,
        cols,
        atF64(out, i * step + first),
        step,
      );
    for (; i < to; i++)
      measureRow(measure, atF64(queries, i * cols), points, some, cols, atF64(out, i * step + first));
  }
}

function measureFourRows(
  measure: Measure,
  queries: usize,
  panels: usize,
  count: i32,
  cols: i32,
  out: usize,
  step: i32,
): void {
  for (let j = 0; j < padded(count); j += 4)
    measureTile(measure, queries, atF64(panels, j * cols), cols, atF64(out, j), step);
}
