// The matrix that a transformer of cells fills, entry by entry: dense, or sparse without ever being dense.
import { CsrMatrix } from '../core/csr-matrix.js';
import { sumOf } from '../core/lists.js';
import { Matrix } from '../core/matrix.js';
import { blocksOf, type Column } from '../core/records/column.js';
import type { CellTable } from '../core/records/table.js';
import type { Work } from '../runtime/work.js';

export interface Output {
  /** Sets an entry, counted from the corner of the part being filled. Within a row, go from left to right. */
  put(row: number, col: number, value: number): void;
}

class Filling implements Output {
  top = 0;
  left = 0;
  readonly #dense: Matrix | null;
  /** Row, column and value of each sparse entry, for the rows from `top` on. */
  #pending: number[] = [];
  readonly #data: number[] = [];
  readonly #indices: number[] = [];
  readonly #indptr = [0];

  constructor(
    private readonly rows: number,
    private readonly cols: number,
    sparse: boolean,
  ) {
    this.#dense = sparse ? null : new Matrix(rows, cols);
  }

  put(row: number, col: number, value: number): void {
    if (this.#dense) this.#dense.data[(this.top + row) * this.cols + this.left + col] = value;
    else if (value !== 0) this.#pending.push(row, this.left + col, value);
  }

  /** Ends the rows before `top`. */
  moveTo(top: number): void {
    if (!this.#dense) {
      const pending = this.#pending;
      const byRow = Array.from({ length: top - this.top }, (): number[] => []);
      for (let at = 0; at < pending.length; at += 3) byRow[pending[at]].push(at);
      for (const entries of byRow) {
        for (const at of entries) {
          this.#indices.push(pending[at + 1]);
          this.#data.push(pending[at + 2]);
        }
        this.#indptr.push(this.#data.length);
      }
      this.#pending = [];
    }
    [this.top, this.left] = [top, 0];
  }

  finish(): Matrix | CsrMatrix {
    const { rows, cols } = this;
    return (
      this.#dense ??
      new CsrMatrix({ rows, cols, data: this.#data, indices: this.#indices, indptr: this.#indptr })
    );
  }
}

/** Lets `write` turn each column j of the table into `widths[j]` columns of the result. */
export function* fillOutput(
  table: CellTable,
  widths: number[],
  sparse: boolean,
  write: (j: number, column: Column, output: Output) => Work | undefined,
): Work<Matrix | CsrMatrix> {
  const output = new Filling(table.rows, sumOf(widths), sparse);
  for (const columns of blocksOf(table)) {
    if (output.top > 0) yield;
    for (let j = 0; j < widths.length; output.left += widths[j++]) {
      const work = write(j, columns[j], output);
      if (work) yield* work;
    }
    output.moveTo(output.top + columns[0].cells.length);
  }
  return output.finish();
}
