// What the kernels of histogram boosting share.
//
// Each value of X is a one-byte code: its bin, or the feature's number of bins where it is missing. The features
// are stored in groups of `width`, and each group row by row, so that one task reads one group from end to end.
// They are stored again column by column, for parting rows by one feature.
// The rows are cut into shards, the last of which holds the validation rows. A leaf has a range of `order` in
// each shard, so threads part a leaf's rows without meeting.
import { atI32 } from '../machine/memory';
import { addressIn, countIn } from '../words';

/** The fields of the record that describes the binned table. */
export enum Binned {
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
  /** Its codes as a column. */
  column,
  /** Its first code in its group. Those of the next rows follow, `width` bytes apart. */
  grouped,
  /** Where its part of a histogram starts, in f64. */
  offset,
  isCategorical,
  /** 1 where predictions may only rise with it, −1 where they may only fall. */
  direction,
}
export const FEATURE_FIELDS: i32 = 6;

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
  /** A record of f64. */
  limits,
}

export enum Limit {
  leastRows,
  leastHessian,
  l2,
}

export function featureAt(table: usize, col: i32): usize {
  return atI32(addressIn(table, Binned.features), col * FEATURE_FIELDS);
}

export function rangeAt(growth: usize, leaf: i32, shard: i32): usize {
  return atI32(addressIn(growth, Growth.ranges), 2 * (leaf * countIn(growth, Growth.shards) + shard));
}
