// The record that describes a search. Points lie in the panels of block.ts; a strip is eight of them.
import { atF64, getF64 } from '../machine/memory';
import { addressIn, countIn } from '../words';
import { Measure } from './measure';

export enum Search {
  /** What bounds the metric, and is quick to work out. */
  measure,
  cols,
  /** The number of points. */
  count,
  panels,
  /** The row number of each point. */
  ids,
  /** The columns that a screen looks at, and their number. */
  sketched,
  sketchedCount,
  queries,
  /** The address of the `Real` numbers. */
  reals,
  /** The room for each query in `distances` and `found`. */
  capacity,
  /** 1 to count every point within the radius; 0 to keep the nearest that there is room for. */
  byRadius,
  /** 1 to put what is found in order. */
  sorts,
  distances,
  found,
  counts,
  /** For each query, the greatest measure at which a point may still be wanted. */
  reaches,
}

export enum Real {
  /** The Minkowski exponent, or `COSINE`. */
  power,
  /** The most that the norm behind the measure can be, as a multiple of the metric. */
  stretch,
  radius,
}

export const COSINE: f64 = 0;

export function realIn(search: usize, field: Real): f64 {
  return getF64(addressIn(search, Search.reals), field);
}

export function measureOf(search: usize): Measure {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- a record holds it as a plain i32
  return <Measure>countIn(search, Search.measure);
}

export function queryOf(search: usize, i: i32): usize {
  return atF64(addressIn(search, Search.queries), i * countIn(search, Search.cols));
}

/** The address of the first value of point j. Its others follow, four values apart. */
export function pointOf(search: usize, j: i32): usize {
  return atF64(addressIn(search, Search.panels), (j & ~3) * countIn(search, Search.cols) + (j & 3));
}

export function stripCount(search: usize): i32 {
  return (countIn(search, Search.count) + 7) >> 3;
}
