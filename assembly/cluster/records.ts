// The rows that k-means works on, dense or sparse, and a set of centres.
import { lesser } from '../machine/integer';
import { atF64, getI32, setI32 } from '../machine/memory';
import { touch } from '../touch';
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
  /** These two are those of screen.ts, or 0 where rows are not screened. */
  levels,
  grid,
}

/** The fields of the record that describes the centres. */
export enum Centers {
  count,
  panels,
  /** Their squared lengths, for a sparse table. */
  norms,
  /** Their sketches, where rows are screened. */
  sketches,
}

export function storedRow(table: usize, i: i32): i32 {
  const sample = addressIn(table, Table.sample);
  return sample == 0 ? i : getI32(sample, i);
}

/** The rows that a kernel lists before it works on them. A list takes that many f64 of scratch. */
export const LISTED_ROWS = 128;
/** Past these first values of a row, the processor fetches ahead by itself. */
const FETCHED_VALUES = 64;

/** Listed rows lie far apart. Here their cache misses overlap, where the work on them would wait for each. */
export function fetchRows(table: usize, listed: usize, count: i32): void {
  if (addressIn(table, Table.indptr) != 0) return;
  const cols = countIn(table, Table.cols);
  let seen = 0;
  for (let k = 0; k < count; k++) {
    const row = atF64(addressIn(table, Table.values), storedRow(table, getI32(listed, k)) * cols);
    seen ^= touch(row, lesser(cols, FETCHED_VALUES));
  }
  setI32(listed, count, seen);
}
