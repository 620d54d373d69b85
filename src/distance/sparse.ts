// Sparse points in a workspace, for the cosine.
import { Measure } from '../../assembly/distance/measure.js';
import { Sparse } from '../../assembly/sparse/products.js';
import { CsrMatrix } from '../core/csr-matrix.js';
import { checkValues } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { copySparse, eachSparseRow, sliceRows, transposeSparse, type SparseParts } from '../core/sparse.js';
import { loadSparse } from '../core/transfer.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { normalize } from './metric.js';
import { Kept, type Searcher } from './searcher.js';

/** Rows [from, to) of any table, sparse and of length 1. */
function unitRows(table: Rows, from: number, to: number): SparseParts {
  const { cols, sparse } = table;
  let part: SparseParts;
  if (sparse) {
    part = copySparse(sliceRows(sparse, from, to));
  } else {
    const dense = new Matrix(to - from, cols);
    table.copy(from, to, dense.data, 0);
    checkValues(table, dense.data, from);
    part = CsrMatrix.from(dense);
  }
  for (let i = 0; i < part.rows; i++) normalize(part.data, part.indptr[i], part.indptr[i + 1]);
  return part;
}

/** The bytes of a table with its record. */
function bytesOf(values: number, rows: number): number {
  return 8 * Math.ceil(3 + 1.5 * values + (rows + 1) / 2);
}

function store(ws: Workspace, record: number, { data, indices, indptr }: SparseParts): void {
  const values = record + 24;
  const columns = values + data.byteLength;
  const starts = columns + indices.byteLength;
  const { heap, ints } = ws;
  ints[record / 4 + Sparse.data] = values;
  ints[record / 4 + Sparse.indices] = columns;
  ints[record / 4 + Sparse.indptr] = starts;
  heap.set(data, values / 8);
  ints.set(indices, columns / 4);
  ints.set(indptr, starts / 4);
}

export class SparsePoints {
  readonly #points: SparseParts;
  readonly #tables = new Kept();

  constructor(points: SparseParts) {
    this.#points = points;
  }

  /** @internal */
  *open(ws: Workspace): Work<Searcher> {
    const { rows, cols, data, indices, indptr } = this.#points;
    const columnsAt = bytesOf(data.length, rows);
    const panels = yield* this.#tables.enter(
      ws,
      columnsAt + bytesOf(data.length, cols),
      function* (address): Work {
        const unit = { rows, cols, data: data.slice(), indices, indptr };
        yield* eachSparseRow(unit, (i) => {
          normalize(unit.data, indptr[i], indptr[i + 1]);
        });
        store(ws, address, unit);
        store(ws, address + columnsAt, yield* transposeSparse(unit));
      },
    );
    return {
      points: { measure: Measure.squares, cols, count: rows, panels },
      load: (queries, from, to) => loadSparse(ws, unitRows(queries, from, to)),
      run: (search, count) =>
        ws
          .using(distanceKit)
          .eachWithScratch('sparseQueries', { count, cost: 20 * rows }, rows, search, panels + columnsAt),
    };
  }
}
