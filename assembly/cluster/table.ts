// The rows that k-means works on, dense or sparse, and their squared distances to a set of centres.
import { measureRow } from '../distance/block';
import { Measure } from '../distance/measure';
import { atF64, getF64, getI32, setF64 } from '../machine/memory';
import { weightOf } from '../table/standardize';
import { addressIn, countIn } from '../words';

/** The fields of the record that describes the rows. */
export enum Table {
  cols,
  values,
  /** This and `indptr` are 0 in a dense table. */
  indices,
  indptr,
  /** The stored row that serves as each row of a sample, or 0 for all rows in order. */
  sample,
  /** 0 for equal weights. */
  weights,
}

/** The fields of the record that describes the centres. */
export enum Centers {
  count,
  panels,
  /** Their squared lengths, for a sparse table. */
  norms,
}

export function storedRow(table: usize, i: i32): i32 {
  const sample = addressIn(table, Table.sample);
  return sample == 0 ? i : getI32(sample, i);
}

/** Writes the squared distances from row i to the centres, and may spoil the rest of `padded(count)` values. */
export function measureToCenters(table: usize, i: i32, centers: usize, out: usize): void {
  const cols = countIn(table, Table.cols);
  const row = storedRow(table, i);
  if (addressIn(table, Table.indptr) != 0) {
    measureSparse(table, row, centers, out);
    return;
  }
  const query = atF64(addressIn(table, Table.values), row * cols);
  const panels = addressIn(centers, Centers.panels);
  measureRow(Measure.squares, query, panels, countIn(centers, Centers.count), cols, out);
}

/** Below this share of ‖c‖², a squared distance from the expansion has lost too many digits. */
const CANCELLED: f64 = 1e-4;

/** ‖x‖² − 2 x·c + ‖c‖² reads only the row's own columns. Where it cancels, direct differences replace it. */
function measureSparse(table: usize, row: i32, centers: usize, out: usize): void {
  const cols = countIn(table, Table.cols);
  const values = addressIn(table, Table.values);
  const indices = addressIn(table, Table.indices);
  const first = getI32(addressIn(table, Table.indptr), row);
  const end = getI32(addressIn(table, Table.indptr), row + 1);
  const panels = addressIn(centers, Centers.panels);
  const count = countIn(centers, Centers.count);
  let length: f64 = 0;
  for (let k = first; k < end; k++) length += getF64(values, k) * getF64(values, k);
  for (let c = 0; c < count; c += 4) {
    let s0: f64 = 0;
    let s1: f64 = 0;
    let s2: f64 = 0;
    let s3: f64 = 0;
    for (let k = first; k < end; k++) {
      const value = getF64(values, k);
      const column = atF64(panels, c * cols + 4 * getI32(indices, k));
      s0 += value * getF64(column, 0);
      s1 += value * getF64(column, 1);
      s2 += value * getF64(column, 2);
      s3 += value * getF64(column, 3);
    }
    setF64(out, c, s0);
    setF64(out, c + 1, s1);
    setF64(out, c + 2, s2);
    setF64(out, c + 3, s3);
  }
  for (let c = 0; c < count; c++) {
    const norm = getF64(addressIn(centers, Centers.norms), c);
    let squared = length - 2 * getF64(out, c) + norm;
    if (squared < CANCELLED * norm) {
      const lane = atF64(panels, (c & ~3) * cols + (c & 3));
      squared = 0;
      for (let j = 0, k = first; j < cols; j++) {
        let gap = getF64(lane, 4 * j);
        if (k < end && getI32(indices, k) == j) gap -= getF64(values, k++);
        squared += gap * gap;
      }
    }
    setF64(out, c, squared);
  }
}

/**
 * Writes each row's squared distances to the centres, none above the row's entry of `caps` (0 for no limits).
 * `sums` gathers their weighted sum for each centre; the `padded(count)` values after those are scratch.
 */
export function measureTable(
  from: i32,
  to: i32,
  sums: usize,
  table: usize,
  centers: usize,
  caps: usize,
  out: usize,
): void {
  const count = countIn(centers, Centers.count);
  const squares = atF64(sums, count);
  for (let i = from; i < to; i++) {
    measureToCenters(table, i, centers, squares);
    const weight = weightOf(addressIn(table, Table.weights), i);
    const cap = caps == 0 ? Infinity : getF64(caps, i);
    for (let c = 0; c < count; c++) {
      const squared = Math.min(cap, getF64(squares, c));
      setF64(out, i * count + c, squared);
      setF64(sums, c, getF64(sums, c) + weight * squared);
    }
  }
}
