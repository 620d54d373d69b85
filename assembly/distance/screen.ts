// A search through all points that rules nearly all of them out in 16-bit integers, and is still exact.
//
// A value x becomes the level round(clamp(s (x − centre))). Clamping never widens a gap and rounding widens it by at
// most 1, so the levels of points a and b differ by at most s |aⱼ − bⱼ| + 1 in each column, whatever the centres and
// the scale s. Their distance in levels is therefore at most s ‖a − b‖ + ‖(1, …, 1)‖, in any norm. A point beyond that
// bound on the query's reach is not wanted; every other is measured exactly. Outliers cost time, never a neighbour.
// Leaving a column out never widens a distance either, so those that hardly vary are not sketched.
//
// A sketch holds a strip: an i32 for each of the eight points, then for each two columns, the two levels of each point.
// With w the sum of a point's squared levels, or of its levels, the squared and the Manhattan distance are
// wₐ + w_b − 2 Σ a b and wₐ + w_b − 2 Σ min(a, b). So a point's i32 is −⌊w / 2⌋, its score is that plus the sum, and
// a query's i32 is the bar that a score must pass. The Chebyshev score is minus the distance.
import { least, most } from '../machine/distance';
import { lesser, quotient } from '../machine/integer';
import { atF64, atI32, atU8, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { scanSketches } from '../machine/screen';
import { addressIn, countIn } from '../words';
import { Measure } from './measure';
import { begin, finish, offerStrip, reachFor } from './nearest';
import { measureOf, pointOf, queryOf, Search, stripCount } from './search';

/** The fields of a grid. The centre of each sketched column follows them. */
export enum Grid {
  scale,
  /** The greatest level, low enough that no score overflows. */
  levels,
  centres,
}

/** A group of queries passes over a run of sketches together, while those stay in the first-level cache. */
export const GROUP = 64;
const CACHED_BYTES = 16384;

export function sketchBytes(cols: i32): i32 {
  return 32 + 32 * ((cols + 1) >> 1);
}

/** Writes the levels of a row whose values lie `step` apart into a lane of a sketch. Returns its w. */
function sketchRow(search: usize, grid: usize, row: usize, step: i32, lane: usize): i32 {
  const columns = addressIn(search, Search.sketched);
  const measure = measureOf(search);
  const scale = getF64(grid, Grid.scale);
  const levels = getF64(grid, Grid.levels);
  let squares = 0;
  let sum = 0;
  let pair = 0;
  for (let j = 0, count = countIn(search, Search.sketchedCount); j < count; j++) {
    const place = (getF64(row, getI32(columns, j) * step) - getF64(grid, Grid.centres + j)) * scale;
    const level = <i32>Math.floor(least(most(place, -levels), levels) + 0.5);
    pair = j & 1 ? pair | (level << 16) : level & 0xffff;
    setI32(lane, 8 + 4 * (j & ~1), pair);
    squares += level * level;
    sum += level;
  }
  return measure == Measure.squares ? squares : measure == Measure.sizes ? sum : 0;
}

/** Sketches strips [from, to). */
export function sketchStrips(from: i32, to: i32, search: usize, grid: usize, sketches: usize): void {
  const bytes = sketchBytes(countIn(search, Search.sketchedCount));
  for (let j = 8 * from; j < 8 * to; j++) {
    const lane = laneOf(sketches, j, bytes);
    setI32(lane, 0, -(sketchRow(search, grid, pointOf(search, j), 4, lane) >> 1));
  }
}

/** The score at or below which a point is out of the reach of query i, whose w is `weight`. */
function barFor(search: usize, grid: usize, i: i32, weight: f64): i32 {
  const measure = measureOf(search);
  const cols = <f64>countIn(search, Search.sketchedCount);
  const reach = reachFor(search, i);
  // The extra millionth covers the rounding of the levels, and of the measure itself.
  const scale = 1.000001 * getF64(grid, Grid.scale);
  let score = -(scale * reach + 1.000001);
  if (measure == Measure.sizes) score = (weight - scale * reach - 1.000001 * cols) / 2;
  if (measure == Measure.squares) {
    const norm = scale * Math.sqrt(reach) + 1.000001 * Math.sqrt(cols);
    score = (weight - norm * norm) / 2;
  }
  return <i32>most(Math.ceil(score) - 1, -2147483648);
}

/** The values of scratch that `screenQueries` needs. */
export function screenScratch(cols: i32): i32 {
  return 8 + cols + GROUP + (GROUP >> 6) * sketchBytes(cols);
}

export function screenQueries(
  from: i32,
  to: i32,
  scratch: usize,
  search: usize,
  grid: usize,
  sketches: usize,
): void {
  for (; from < to; from += GROUP)
    screenGroup(from, lesser(to, from + GROUP), scratch, search, grid, sketches);
}

function screenGroup(from: i32, to: i32, scratch: usize, search: usize, grid: usize, sketches: usize): void {
  const bytes = sketchBytes(countIn(search, Search.sketchedCount));
  const weights = atF64(scratch, 8 + countIn(search, Search.cols));
  const lanes = atF64(weights, GROUP);
  for (let i = from; i < to; i++) {
    const lane = laneOf(lanes, i - from, bytes);
    begin(search, i);
    setF64(weights, i - from, <f64>sketchRow(search, grid, queryOf(search, i), 1, lane));
    setI32(lane, 0, barFor(search, grid, i, getF64(weights, i - from)));
  }
  const strips = stripCount(search);
  const run = quotient(CACHED_BYTES, bytes) + 1;
  let runs = 1;
  while (runs * run < strips) runs <<= 1;
  // Runs are taken in a scattered order: along sorted rows, every point would be nearer than the one before.
  const stride = (<i32>(0.618 * <f64>runs)) | 1;
  for (let turn = 0, at = 0; turn < runs; turn++, at = (at + stride) & (runs - 1)) {
    const end = lesser(strips, (at + 1) * run);
    for (let i = from; i < to;) {
      const height = i + 4 <= to ? 4 : 1;
      const lane = laneOf(lanes, i - from, bytes);
      for (let strip = at * run; strip < end; strip++) {
        const hit = scanSketches(
          measureOf(search),
          lane,
          height,
          atU8(sketches, strip * bytes),
          end - strip,
          bytes,
        );
        strip += hit >> 4;
        for (let row = 0; row < height; row++) {
          if ((hit & (1 << row)) == 0) continue;
          offerStrip(search, i + row, strip, scratch);
          setI32(lane, row, barFor(search, grid, i + row, getF64(weights, i + row - from)));
        }
      }
      i += height;
    }
  }
  for (let i = from; i < to; i++) finish(search, i);
}

function laneOf(sketches: usize, i: i32, bytes: i32): usize {
  return atI32(atU8(sketches, (i >> 3) * bytes), i & 7);
}
