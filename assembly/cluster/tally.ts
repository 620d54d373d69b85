// The sums from which k-means gets its centres, kept up to date as rows change cluster. They are taken from a row
// of the cluster, its anchor, so that offsets cost no precision and equal rows have exactly their own mean.
import { addGaps } from '../machine/gaps';
import { addF64, atF64, getF64, getI32, setI32 } from '../machine/memory';
import { weightOf } from '../table/standardize';
import { addressIn, countIn } from '../words';
import { fetchRows, LISTED_ROWS, storedRow, Table } from './records';

/** The values that a cluster keeps, for its rows x of weight w. */
export enum Tally {
  anchor,
  /** The rows that came or went. */
  moves,
  /** Σ w */
  weight,
  /** Σ w ‖x − anchor‖² */
  squares,
  /** The same two with nothing ever taken off. They bound the rounding errors. */
  grossWeight,
  grossSquares,
  /** Σ w (x − anchor), a value for each column. */
  sums,
}

/**
 * Adds to `changes`, laid out as `tallies` and followed by scratch for a list, what rows [from, to) change in them.
 * `old` has the clusters that the rows are tallied under, or -1 for none, and is brought up to date.
 */
export function tallyMoves(
  from: i32,
  to: i32,
  changes: usize,
  table: usize,
  old: usize,
  labels: usize,
  tallies: usize,
  step: i32,
  size: i32,
): void {
  const listed = atF64(changes, size);
  for (let next = from; next < to;) {
    let count = 0;
    for (; next < to && count < LISTED_ROWS; next++) {
      const difference = getI32(old, next) - getI32(labels, next);
      setI32(listed, count, next);
      count += (difference | -difference) >>> 31;
    }
    fetchRows(table, listed, count);
    for (let k = 0; k < count; k++) {
      const i = getI32(listed, k);
      const source = getI32(old, i) * step;
      const target = getI32(labels, i) * step;
      if (source >= 0)
        tallyRow(table, i, -1, <i32>getF64(tallies, source + Tally.anchor), atF64(changes, source));
      tallyRow(table, i, 1, <i32>getF64(tallies, target + Tally.anchor), atF64(changes, target));
      setI32(old, i, getI32(labels, i));
    }
  }
}

function tallyRow(table: usize, i: i32, sign: f64, anchorRow: i32, tally: usize): void {
  const weight = weightOf(addressIn(table, Table.weights), i);
  if (weight == 0) return;
  const row = storedRow(table, i);
  const anchor = storedRow(table, anchorRow);
  const values = addressIn(table, Table.values);
  const cols = countIn(table, Table.cols);
  const sums = atF64(tally, Tally.sums);
  const squared =
    addressIn(table, Table.indptr) == 0
      ? addGaps(sign * weight, atF64(values, row * cols), atF64(values, anchor * cols), sums, cols)
      : addSparseGaps(sign * weight, table, row, anchor, sums);
  addF64(tally, Tally.moves, 1);
  addF64(tally, Tally.weight, sign * weight);
  addF64(tally, Tally.squares, sign * weight * squared);
  addF64(tally, Tally.grossWeight, weight);
  addF64(tally, Tally.grossSquares, weight * squared);
}

/** `addGaps` for two sparse rows, whose columns it merges. */
function addSparseGaps(weight: f64, table: usize, row: i32, anchor: i32, sums: usize): f64 {
  const values = addressIn(table, Table.values);
  const indices = addressIn(table, Table.indices);
  const indptr = addressIn(table, Table.indptr);
  const cols = countIn(table, Table.cols);
  let squared: f64 = 0;
  for (let r = getI32(indptr, row), a = getI32(indptr, anchor); ;) {
    const inRow = r < getI32(indptr, row + 1) ? getI32(indices, r) : cols;
    const inAnchor = a < getI32(indptr, anchor + 1) ? getI32(indices, a) : cols;
    const column = inRow < inAnchor ? inRow : inAnchor;
    if (column == cols) break;
    const gap = (inRow == column ? getF64(values, r++) : 0) - (inAnchor == column ? getF64(values, a++) : 0);
    addF64(sums, column, weight * gap);
    squared += gap * gap;
  }
  return squared;
}
