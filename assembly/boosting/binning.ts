// From values to bins. A numeric value x is in bin b when edge[b − 1] < x ≤ edge[b]; a category is in the bin
// whose edge it equals.
import { lesser } from '../machine/integer';
import { addF64, atF64, getF64, getI32, setF64, setI32, setU8 } from '../machine/memory';
import { clear, scale } from '../machine/vector';
import { weightOf } from '../table/standardize';
import { hasNarrowRanks, missingRanks, rankAt, ranksOf, readTable, rows, valuesOf } from '../tree/plan';
import { addressIn, countIn } from '../words';
import { Binned, Feature, featureAt } from './layout';

function edgesOf(table: usize, col: i32): usize {
  return atF64(addressIn(table, Binned.edges), col * countIn(table, Binned.edgeStride));
}

/** A threshold that parts a < b. */
function between(a: f64, b: f64): f64 {
  const middle = a / 2 + b / 2;
  return middle < b && middle > a ? middle : a;
}

/** Writes the distinct quantiles that cut the weight into `parts`, and returns how many there are. */
function listQuantiles(values: usize, weights: usize, n: i32, parts: i32, out: usize): i32 {
  let total: f64 = 0;
  for (let k = 0; k < n; k++) total += getF64(weights, k);
  let count = 0;
  let below: f64 = 0;
  for (let k = 0, part = 1; k < n - 1; k++) {
    below += getF64(weights, k);
    for (; part < parts && below * <f64>parts >= total * <f64>part; part++) {
      const value = getF64(values, k);
      const edge = below * <f64>parts == total * <f64>part ? between(value, getF64(values, k + 1)) : value;
      if (count == 0 || edge > getF64(out, count - 1)) setF64(out, count++, edge);
    }
    // A heavy last value, such as a cap, holds quantiles of its own.
    if (k == n - 2 && part < parts && (count == 0 || getF64(out, count - 1) < getF64(values, k)))
      setF64(out, count++, between(getF64(values, k), getF64(values, k + 1)));
  }
  return count;
}

/** Writes the thresholds between at most `most` bins of a ranked column, and returns how many there are. */
function listThresholds(scratch: usize, col: i32, weights: usize, most: i32, out: usize): i32 {
  const values = valuesOf(col);
  const distinct = getI32(missingRanks, col);
  if (distinct <= most) {
    for (let k = 1; k < distinct; k++) setF64(out, k - 1, between(getF64(values, k - 1), getF64(values, k)));
    return distinct > 0 ? distinct - 1 : 0;
  }
  clear(scratch, distinct + 1);
  for (let i = 0; i < rows; i++) {
    const rank = rankAt(ranksOf(col), hasNarrowRanks(), i);
    addF64(scratch, rank, weightOf(weights, i));
  }
  return listQuantiles(values, scratch, distinct, most, out);
}

/**
 * Sets the edges and the number of bins of the features [from, to), from a `sample` that `rankColumns` has ranked.
 * A categorical feature gets a bin for each category, even where those are more than `most`.
 */
export function findBinEdges(
  from: i32,
  to: i32,
  scratch: usize,
  table: usize,
  sample: usize,
  weights: usize,
  most: i32,
): void {
  readTable(sample);
  for (let col = from; col < to; col++) {
    const edges = edgesOf(table, col);
    for (let b = 0; b < countIn(table, Binned.edgeStride); b++) setF64(edges, b, Infinity);
    let bins = getI32(missingRanks, col);
    if (getI32(featureAt(table, col), Feature.isCategorical) == 0)
      bins = listThresholds(scratch, col, weights, most, edges) + 1;
    else scale(1, valuesOf(col), edges, lesser(bins, most));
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
