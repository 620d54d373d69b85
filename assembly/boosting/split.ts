// The best split of a leaf on one feature. Rows whose gradients add up to G and hessians to H are best served by
// the value v = −G / (H + λ), which lowers twice their loss by G² / (H + λ) (Chen and Guestrin 2016, equation 7).
// A split's gain is that of its two sides less that of the whole. Of equal gains the first found stays.
import { atF64, atI32, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { addressIn } from '../words';
import { Feature, featureAt, Growth, Limit } from './layout';

/** The fields of the record that asks for a leaf's best split. */
export enum Search {
  leaf,
  histogram,
  /** 0 when the histogram is built only to be subtracted. */
  isWanted,
  /** An i32 for each feature: whether it may be used. */
  allowed,
  /** Two f64: the lowest and the highest value that monotonic constraints allow. */
  bounds,
  /** A Split for each group of features. */
  splits,
}

export enum Split {
  gain,
  col,
  /** The last bin on the left. */
  bin,
  /** 1 when missing values go right. Where the leaf has none, they follow the larger side. */
  missingSide,
  leftRows,
  leftValue,
  rightValue,
  /** For a categorical feature, the side of each code, as 256 i32. */
  sides,
}
export const SPLIT_FIELDS: i32 = 136;

/** A gain below this share of the leaf's own is rounding. */
const ROUNDING: f64 = 1e-15;
/** A category needs the hessians of this many average rows to be placed by its own gradient. */
const LEAST_SUPPORT: f64 = 10;

function valueOf(search: usize, g: f64, h: f64): f64 {
  const bounds = addressIn(search, Search.bounds);
  const value = -g / h;
  return value < getF64(bounds, 0)
    ? getF64(bounds, 0)
    : value > getF64(bounds, 1)
      ? getF64(bounds, 1)
      : value;
}

function gainOf(g: f64, h: f64, value: f64): f64 {
  return -value * (2 * g + h * value);
}

/** Tries each cut of cumulative `runs`, with their last entry on the given side. True if one beats `best`. */
function scan(
  growth: usize,
  search: usize,
  runs: usize,
  bins: i32,
  side: i32,
  direction: f64,
  best: usize,
): boolean {
  const hessians = atF64(runs, bins + 1);
  const counts = atF64(hessians, bins + 1);
  const g = getF64(runs, bins);
  const h = getF64(hessians, bins);
  const rows = getF64(counts, bins);
  const missingRows = rows - getF64(counts, bins - 1);
  if (side == 0 && missingRows == 0) return false;
  const extraG = side == 0 ? g - getF64(runs, bins - 1) : 0;
  const extraH = side == 0 ? h - getF64(hessians, bins - 1) : 0;
  const extraRows = side == 0 ? missingRows : 0;

  const limits = addressIn(growth, Growth.limits);
  const leastRows = getF64(limits, Limit.leastRows);
  const leastH = getF64(limits, Limit.leastHessian);
  let first = 0;
  let end = bins;
  while (
    first < end &&
    (getF64(counts, first) + extraRows < leastRows || getF64(hessians, first) + extraH < leastH)
  )
    first++;
  while (
    first < end &&
    (rows - getF64(counts, end - 1) - extraRows < leastRows ||
      h - getF64(hessians, end - 1) - extraH < leastH)
  )
    end--;

  const l2 = getF64(limits, Limit.l2);
  const whole = gainOf(g, h + l2, valueOf(search, g, h + l2));
  let bestGain = Math.max(getF64(best, Split.gain), ROUNDING * Math.abs(whole));
  let bar = (whole + bestGain) * (1 - 10 * ROUNDING);
  let isBetter = false;
  for (let b = first; b < end; b++) {
    const leftG = getF64(runs, b) + extraG;
    const rightG = g - leftG;
    const sumH = getF64(hessians, b) + extraH;
    const leftH = sumH + l2;
    const rightH = h - sumH + l2;
    // Most cuts fail this test, which needs no division. Bounds on the values can only lower a gain.
    if (leftG * leftG * rightH + rightG * rightG * leftH <= bar * (leftH * rightH)) continue;
    const left = valueOf(search, leftG, leftH);
    const right = valueOf(search, rightG, rightH);
    const gain = gainOf(leftG, leftH, left) + gainOf(rightG, rightH, right) - whole;
    if (!(gain > bestGain) || direction * (right - left) < 0) continue;
    bestGain = gain;
    bar = (whole + gain) * (1 - 10 * ROUNDING);
    isBetter = true;
    const leftRows = getF64(counts, b) + extraRows;
    setF64(best, Split.gain, gain);
    setF64(best, Split.bin, <f64>b);
    setF64(best, Split.missingSide, <f64>(missingRows > 0 ? side : 2 * leftRows > rows ? 0 : 1));
    setF64(best, Split.leftRows, leftRows);
    setF64(best, Split.leftValue, left);
    setF64(best, Split.rightValue, right);
  }
  return isBetter;
}

function scanBothSides(
  growth: usize,
  search: usize,
  runs: usize,
  bins: i32,
  direction: f64,
  best: usize,
): boolean {
  const isBetter = scan(growth, search, runs, bins, 1, direction, best);
  return scan(growth, search, runs, bins, 0, direction, best) || isBetter;
}

function inBin(run: usize, bin: i32): f64 {
  return getF64(run, bin) - (bin > 0 ? getF64(run, bin - 1) : 0);
}

/** Lists the codes that have enough support by their smoothed mean gradient, and returns how many there are. */
function rankCategories(runs: usize, length: i32, ranked: usize, keys: usize): i32 {
  const hessians = atF64(runs, length);
  const support = (LEAST_SUPPORT * getF64(hessians, length - 1)) / getF64(runs, 3 * length - 1);
  let count = 0;
  for (let code = 0; code < length; code++) {
    if (!(inBin(hessians, code) >= support)) continue;
    const key = inBin(runs, code) / (inBin(hessians, code) + support);
    let at = count++;
    for (; at > 0 && getF64(keys, at - 1) > key; at--) {
      setF64(keys, at, getF64(keys, at - 1));
      setI32(ranked, at, getI32(ranked, at - 1));
    }
    setF64(keys, at, key);
    setI32(ranked, at, code);
  }
  return count;
}

/** The best subset is a cut of the ranked categories (Fisher 1958). The rare ones go together, to either side. */
function scanCategories(
  scratch: usize,
  growth: usize,
  search: usize,
  runs: usize,
  bins: i32,
  best: usize,
): boolean {
  const ranked = scratch;
  const rankedRuns = atI32(scratch, 256);
  const count = rankCategories(runs, bins + 1, ranked, rankedRuns);
  if (count == 0) return false;
  for (let run = 0; run < 3; run++) {
    const source = atF64(runs, run * (bins + 1));
    const target = atF64(rankedRuns, run * (count + 1));
    let sum: f64 = 0;
    for (let k = 0; k < count; k++) setF64(target, k, (sum += inBin(source, getI32(ranked, k))));
    setF64(target, count, getF64(source, bins));
  }
  if (!scanBothSides(growth, search, rankedRuns, count, 0, best)) return false;
  const sides = atF64(best, Split.sides);
  for (let code = 0; code <= bins; code++) setI32(sides, code, <i32>getF64(best, Split.missingSide));
  for (let k = 0; k < count; k++) setI32(sides, getI32(ranked, k), <f64>k > getF64(best, Split.bin) ? 1 : 0);
  return true;
}

/** Replaces `best` if a split on `col`, whose part of the histogram is `runs`, gains more. */
export function searchFeature(
  scratch: usize,
  growth: usize,
  search: usize,
  col: i32,
  runs: usize,
  best: usize,
): void {
  const feature = featureAt(addressIn(growth, Growth.table), col);
  const bins = getI32(feature, Feature.bins);
  const isBetter =
    getI32(feature, Feature.isCategorical) != 0
      ? scanCategories(scratch, growth, search, runs, bins, best)
      : scanBothSides(growth, search, runs, bins, <f64>getI32(feature, Feature.direction), best);
  if (isBetter) setF64(best, Split.col, <f64>col);
}
