// The compressed-sparse-row layout: row i has the values data[k] in the columns indices[k], for k from
// indptr[i] up to indptr[i + 1].
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { describe, isList } from './describe.js';
import { badEntry, placeIn } from './entries.js';

/** Checked: the values are finite, and each row's columns are in range and strictly ascending. */
export interface SparseParts {
  readonly rows: number;
  readonly cols: number;
  readonly data: Float64Array;
  readonly indices: Int32Array;
  readonly indptr: Int32Array;
}

const MOST_INDEX = 2 ** 31 - 1;

function isIndex(value: unknown, end: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < end;
}

/** Whether a row of typed arrays has nothing to refuse or sort. The general check costs three times as much. */
function isTidy(data: Float64Array, indices: Int32Array, start: number, end: number, cols: number): boolean {
  let previous = -1;
  for (let k = start; k < end; k++) {
    const col = indices[k];
    if (col <= previous || data[k] - data[k] !== 0) return false;
    previous = col;
  }
  return previous < cols;
}

/** Arrays that are already in the right form are kept. Unsorted columns are sorted, and repeated ones added up. */
export function checkSparse(
  name: string,
  { rows, cols, data, indices, indptr }: Record<string, unknown>,
): SparseParts {
  if (
    !isIndex(rows, MOST_INDEX) ||
    !isIndex(cols, MOST_INDEX) ||
    !isList(data) ||
    !isList(indices) ||
    !isList(indptr)
  ) {
    throw new InputError(
      `${name} needs whole numbers as rows and cols, and lists as data, indices and indptr.`,
    );
  }
  if (indices.length !== data.length)
    throw new InputError(
      `${name} has ${data.length} values in data but ${indices.length} in indices. They must match.`,
    );
  if (indptr.length !== rows + 1 || indptr[0] !== 0 || indptr[rows] !== data.length) {
    throw new InputError(
      `${name} has ${rows} rows, so indptr needs ${rows + 1} entries that run from 0 to ${data.length}, the length of data.`,
    );
  }
  const isTyped = data instanceof Float64Array && indices instanceof Int32Array;
  let isSorted = true;
  for (let i = 0, k = 0; i < rows; i++) {
    const end = indptr[i + 1];
    if (!isIndex(end, data.length + 1) || end < k)
      throw new InputError(
        `${name}: indptr[${i + 1}] is ${describe(end)}, but indptr must be whole numbers that never fall.`,
      );
    if (isTyped && isTidy(data, indices, k, end, cols)) k = end;
    for (let previous = -1; k < end; k++) {
      const col = indices[k];
      if (!isIndex(col, cols))
        throw new InputError(
          `${name} at row ${i} names column ${describe(col)}, but its columns are 0 to ${cols - 1}.`,
        );
      if (!Number.isFinite(data[k])) throw badEntry(placeIn(name, i, col), data[k]);
      isSorted &&= col > previous;
      previous = col;
    }
  }
  const ints = (list: ArrayLike<unknown>): Int32Array =>
    list instanceof Int32Array ? list : new Int32Array(list as number[]);
  const parts = {
    rows,
    cols,
    data: data instanceof Float64Array ? data : new Float64Array(data as number[]),
    indices: ints(indices),
    indptr: ints(indptr),
  };
  return isSorted ? parts : checkSparse(name, sorted(parts));
}

function sorted({ rows, cols, data, indices, indptr }: SparseParts): Record<string, unknown> {
  const tidy = { rows, cols, data: [] as number[], indices: [] as number[], indptr: [0] };
  for (let i = 0; i < rows; i++) {
    const entries = Array.from({ length: indptr[i + 1] - indptr[i] }, (_, k) => indptr[i] + k);
    for (const k of entries.sort((a, b) => indices[a] - indices[b])) {
      if (tidy.indices.length > tidy.indptr[i] && tidy.indices.at(-1) === indices[k]) {
        tidy.data[tidy.data.length - 1] += data[k];
      } else {
        tidy.indices.push(indices[k]);
        tidy.data.push(data[k]);
      }
    }
    tidy.indptr.push(tidy.data.length);
  }
  return tidy;
}

/** Writes rows [from, to) in full into `out`, starting at index `at`. */
export function scatterRows(
  { cols, data, indices, indptr }: SparseParts,
  from: number,
  to: number,
  out: Float64Array,
  at: number,
): void {
  out.fill(0, at, at + (to - from) * cols);
  for (let i = from; i < to; i++, at += cols) {
    for (let k = indptr[i]; k < indptr[i + 1]; k++) out[at + indices[k]] = data[k];
  }
}

/** Stored values that long work goes through between two chances to pause. */
const SPARSE_BATCH = 100_000;

/** Calls `visit` with each row, and pauses after every batch of values. */
export function* eachSparseRow({ rows, indptr }: SparseParts, visit: (row: number) => void): Work {
  for (let row = 0; row < rows;) {
    for (const end = indptr[row] + row + SPARSE_BATCH; row < rows && indptr[row] + row < end; row++)
      visit(row);
    yield;
  }
}

/** The same entries, stored column by column. */
export function* transposeSparse(table: SparseParts): Work<SparseParts> {
  const { rows, cols, data, indices, indptr } = table;
  const starts = new Int32Array(cols + 1);
  yield* eachSparseRow(table, (i) => {
    for (let k = indptr[i]; k < indptr[i + 1]; k++) starts[indices[k] + 1]++;
  });
  for (let j = 0; j < cols; j++) starts[j + 1] += starts[j];
  const next = starts.slice(0, cols);
  const values = new Float64Array(data.length);
  const owners = new Int32Array(data.length);
  yield* eachSparseRow(table, (i) => {
    for (let k = indptr[i]; k < indptr[i + 1]; k++) {
      const place = next[indices[k]]++;
      values[place] = data[k];
      owners[place] = i;
    }
  });
  return { rows: cols, cols: rows, data: values, indices: owners, indptr: starts };
}

export function copySparse({ rows, cols, data, indices, indptr }: SparseParts): SparseParts {
  return { rows, cols, data: data.slice(), indices: indices.slice(), indptr: indptr.slice() };
}

/** Rows [from, to), whose values and columns are views of the table's. */
export function sliceRows(
  { cols, data, indices, indptr }: SparseParts,
  from: number,
  to: number,
): SparseParts {
  const [start, end] = [indptr[from], indptr[to]];
  return {
    rows: to - from,
    cols,
    data: data.subarray(start, end),
    indices: indices.subarray(start, end),
    indptr: indptr.subarray(from, to + 1).map((at) => at - start),
  };
}
