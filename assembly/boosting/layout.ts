// What the kernels of histogram boosting share.
//
// Each value of X is a one-byte code: its bin, or the feature's number of bins where it is missing. The features
// are stored in groups of `width`, and each group row by row, so that one task reads one group from end to end.
// The rows are cut into shards, the last of which holds the validation rows. A leaf has a range of `order` in
// each shard, so threads part a leaf's rows without meeting.
import { quotient } from '../machine/integer';
import { atI32, atU8, getF64 } from '../machine/memory';

/** The fields of the record that describes the binned table. */
export enum Binned {
  codes,
  rows,
  cols,
  width,
  /** A record of FEATURE_FIELDS i32 for each feature. */
  features,
  /** For each feature, `edgeStride` ascending values padded with Infinity: its thresholds, or its categories. */
  edges,
  edgeStride,
}

export enum Feature {
  bins,
  /** Where its part of a histogram starts, in f64. */
  offset,
  isCategorical,
  /** 1 where predictions may only rise with it, −1 where they may only fall. */
  direction,
}
export const FEATURE_FIELDS: i32 = 4;

/** The fields of the record that describes the growth of a tree. */
export enum Growth {
  table,
  /** Each row's gradient and hessian, as `packGradients` writes them. */
  pairs,
  /** Two lists of all rows, as i32. Parting a range moves it to the same place in the other list. */
  order,
  shards,
  /** For each leaf and shard, where its range of `order` starts and ends. */
  ranges,
  leastRows,
  leastHessian,
  l2,
}

export function addressIn(record: usize, field: i32): usize {
  return <usize>getF64(record, field);
}

export function countIn(record: usize, field: i32): i32 {
  return <i32>getF64(record, field);
}

export function featureAt(table: usize, col: i32): usize {
  return atI32(addressIn(table, Binned.features), col * FEATURE_FIELDS);
}

/** The first row's code for a column. Those of the next rows follow, `width` bytes apart. */
export function codesOf(table: usize, col: i32): usize {
  const width = countIn(table, Binned.width);
  const first = quotient(col, width) * width;
  return atU8(addressIn(table, Binned.codes) + <usize>first * addressIn(table, Binned.rows), col - first);
}

export function rangeAt(growth: usize, leaf: i32, shard: i32): usize {
  return atI32(addressIn(growth, Growth.ranges), 2 * (leaf * countIn(growth, Growth.shards) + shard));
}
