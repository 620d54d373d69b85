// From values to bins. A numeric value x is in bin b when edge[b − 1] < x ≤ edge[b]; a category is in the bin
// whose edge it equals.
import { atF64, getF64, getI32, setF64, setI32, setU8 } from '../machine/memory';
import { weightOf } from '../table/standardize';
import { addressIn, countIn } from '../words';
import { Binned, Feature, featureAt } from './layout';
import { sortRows } from './sort';

function edgesOf(table: usize, col: i32): usize {
  return atF64(addressIn(table, Binned.edges), col * countIn(table, Binned.edgeStride));
}

/** A threshold that parts a ≤ b, if they differ. */
function between(a: f64, b: f64): f64 {
  const middle = a / 2 + b / 2;
  return middle < b && middle > a ? middle : a;
}

/** Writes the distinct values, and returns how many there are; or `most` + 1 as soon as there are more. */
function listDistinct(column: usize, sorted: usize, n: i32, most: i32, out: usize): i32 {
  let count = 0;
  for (let k = 0; k < n; k++) {
    const value = getF64(column, getI32(sorted, k));
    if (count > 0 && value == getF64(out, count - 1)) continue;
    if (count == most) return most + 1;
    setF64(out, count++, value);
  }
  return count;
}

/** Writes the distinct quantiles that cut the weight into `parts`, and returns how many there are. */
function listQuantiles(column: usize, sorted: usize, n: i32, weights: usize, parts: i32, out: usize): i32 {
  let total: f64 = 0;
  for (let k = 0; k < n; k++) total += weightOf(weights, getI32(sorted, k));
  let count = 0;
  let below: f64 = 0;
  for (let k = 0, part = 1; k < n - 1 && part < parts; k++) {
    below += weightOf(weights, getI32(sorted, k));
    for (; part < parts && below * <f64>parts >= total * <f64>part; part++) {
      const value = getF64(column, getI32(sorted, k));
      const isExact = below * <f64>parts == total * <f64>part;
      const edge = isExact ? between(value, getF64(column, getI32(sorted, k + 1))) : value;
      if (count == 0 || edge > getF64(out, count - 1)) setF64(out, count++, edge);
    }
  }
  return count;
}

/**
 * Sets the edges and the number of bins of the features [from, to), from a `sample` of n rows stored column by
 * column. A categorical feature with too many categories gets `most` + 1 bins.
 */
export function findBinEdges(
  from: i32,
  to: i32,
  scratch: usize,
  table: usize,
  sample: usize,
  n: i32,
  weights: usize,
  most: i32,
): void {
  for (let col = from; col < to; col++) {
    const column = atF64(sample, col * n);
    const edges = edgesOf(table, col);
    let present = 0;
    for (let i = 0; i < n; i++)
      if (getF64(column, i) == getF64(column, i) && weightOf(weights, i) > 0) setI32(scratch, present++, i);
    const sorted = sortRows(column, scratch, present);
    let count = listDistinct(column, sorted, present, most, edges);
    let bins = count;
    if (getI32(featureAt(table, col), Feature.isCategorical) == 0 && count > 0) {
      if (count > most) count = listQuantiles(column, sorted, present, weights, most, edges);
      else
        for (let b = 0, last = --count; b < last; b++)
          setF64(edges, b, between(getF64(edges, b), getF64(edges, b + 1)));
      bins = count + 1;
    }
    for (let b = count; b < countIn(table, Binned.edgeStride); b++) setF64(edges, b, Infinity);
    setI32(featureAt(table, col), Feature.bins, bins > 0 ? bins : 1);
  }
}

/** Writes the codes of the features [from, to) for the n rows of `x`; row i goes to `places[i]`. */
export function binRows(from: i32, to: i32, table: usize, x: usize, n: i32, places: usize): void {
  const cols = countIn(table, Binned.cols);
  const width = countIn(table, Binned.width);
  for (let col = from; col < to; col++) {
    const edges = edgesOf(table, col);
    const column = addressIn(featureAt(table, col), Feature.column);
    const grouped = addressIn(featureAt(table, col), Feature.grouped);
    const bins = getI32(featureAt(table, col), Feature.bins);
    const isCategorical = getI32(featureAt(table, col), Feature.isCategorical) != 0;
    let firstStep = 1;
    while (2 * firstStep < bins) firstStep *= 2;
    for (let i = 0; i < n; i++) {
      const value = getF64(x, i * cols + col);
      let bin = 0;
      for (let step = firstStep; step > 0; step >>= 1)
        bin += step & -(getF64(edges, bin + step - 1) < value ? 1 : 0);
      const isKnown = isCategorical ? getF64(edges, bin) == value : value == value;
      const place = getI32(places, i);
      setU8(column, place, isKnown ? bin : bins);
      setU8(grouped, place * width, isKnown ? bin : bins);
    }
  }
}
