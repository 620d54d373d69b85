// Exact distances from rows to centres.
import { measureRow } from '../distance/block';
import { Measure } from '../distance/measure';
import { isBelow } from '../machine/distance';
import { lesser } from '../machine/integer';
import { SCREENS } from '../machine/levels';
import { atF64, atI32, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { addressIn, countIn } from '../words';
import { Centers, fetchRows, LISTED_ROWS, storedRow, Table } from './records';
import { drawnIn, Grid, levelWords, Screened, screenRows } from './screen';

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
 * Writes each row's distances to the centres. With `caps`, a row may be left out where no centre is nearer than its
 * cap; the caps of the other rows are negated. `listed` is scratch, as for `assignRows`.
 */
export function measureTable(
  from: i32,
  to: i32,
  listed: usize,
  table: usize,
  centers: usize,
  caps: usize,
  out: usize,
): void {
  const centerCount = countIn(centers, Centers.count);
  const scratch = atF64(listed, LISTED_ROWS);
  for (let first = from; first < to; first += LISTED_ROWS) {
    let count = lesser(LISTED_ROWS, to - first);
    for (let k = 0; k < count; k++) setI32(listed, k, first + k);
    if (SCREENS && caps != 0 && addressIn(table, Table.grid) != 0) {
      count = keepUncapped(table, centers, caps, listed, count);
      fetchRows(table, listed, count);
    }
    for (let k = 0; k < count; k++) {
      const i = getI32(listed, k);
      measureToCenters(table, i, centers, scratch);
      for (let c = 0; c < centerCount; c++) setF64(out, i * centerCount + c, Math.sqrt(getF64(scratch, c)));
      if (caps != 0) setF64(caps, i, -getF64(caps, i));
    }
  }
}

/** Keeps the listed rows that may have a centre within their caps, and returns their number. */
function keepUncapped(table: usize, centers: usize, caps: usize, listed: usize, count: i32): i32 {
  const scratch = atF64(listed, LISTED_ROWS);
  const sketches = addressIn(centers, Centers.sketches);
  const words = levelWords(countIn(table, Table.cols));
  const scale = getF64(addressIn(table, Table.grid), Grid.scale);
  const slack = getF64(addressIn(table, Table.grid), Grid.slack);
  let kept = 0;
  for (let first = 0; first < count; first += 8) {
    const lanes = lesser(8, count - first);
    screenRows(table, centers, atI32(listed, first), lanes, scratch);
    for (let lane = 0; lane < lanes; lane++) {
      const i = getI32(listed, first + lane);
      const mayGain = isBelow(getF64(scratch, Screened.best + lane) - slack, scale * getF64(caps, i));
      setI32(listed, kept, i);
      kept += mayGain | drawnIn(sketches, words, scratch, lane);
    }
  }
  return kept;
}
