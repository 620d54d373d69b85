// Tables of categories, passed through the classifier's base and read a batch at a time.
import { isRecord } from '../core/describe.js';
import { Matrix } from '../core/matrix.js';
import { badCell } from '../core/records/cells.js';
import { readTable, type CellTable, type Layout } from '../core/records/table.js';
import { readRows, type Rows } from '../core/rows.js';
import { batchRows } from '../core/transfer.js';
import { progress, type Work } from '../runtime/work.js';

/** Rows whose cells are in `table`. They are not numbers, so `copy` refuses. */
export interface CellRows extends Rows {
  readonly table: CellTable;
}

/** Batches are this many times the usual height, since each of their columns is a list to be made. */
const TALLER = 8;

/** Zero is a category like any other, so each batch of a sparse table is written out in full. */
function sparseCells(X: Rows, like?: Layout): CellTable {
  const batch = (from: number, to: number): CellTable => {
    const values = new Matrix(to - from, X.cols);
    X.copy(from, to, values.data, 0);
    return readTable('X', values, like);
  };
  return { ...batch(0, 1), rows: X.rows, columns: (from = 0, to = X.rows) => batch(from, to).columns() };
}

export function readCells(X: unknown, like?: Layout): CellRows {
  const table =
    isRecord(X) && 'indptr' in X
      ? sparseCells(readRows('X', X, { sparse: true }), like)
      : readTable('X', X, like);
  const refuse: Rows['refuse'] = (row, col) =>
    badCell(table.place(row, col), table.columns(row, row + 1)[col][0]);
  return {
    rows: table.rows,
    cols: table.cols,
    table,
    refuse,
    copy(from): never {
      throw refuse(from, 0);
    },
  };
}

/** Shows `visit` each column of each batch. It returns the place of a value that is no cell, to be refused, or −1. */
export function* eachColumn(
  X: CellRows,
  visit: (cells: unknown[], col: number, from: number) => number,
): Work {
  const { rows, cols } = X;
  for (let from = 0, height = batchRows({ rows, cols: cols / TALLER }); from < rows; from += height) {
    if (from > 0) yield progress(from, rows);
    X.table.columns(from, Math.min(rows, from + height)).forEach((cells, col) => {
      const bad = visit(cells, col, from);
      if (bad >= 0) throw X.refuse(from + bad, col);
    });
  }
}
