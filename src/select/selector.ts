import { inBatches } from '../core/batches.js';
import type { CsrMatrix } from '../core/csr-matrix.js';
import type { FitOptions } from '../core/estimator.js';
import { Matrix } from '../core/matrix.js';
import type { Table } from '../core/member-input.js';
import { checkOptions } from '../core/options.js';
import { boolean, rule, type Rule } from '../core/rules.js';
import { copyColumns, takeSparseColumns } from '../core/take-columns.js';
import { batchRows } from '../core/transfer.js';
import { Transformer } from '../core/transformer.js';
import type { Supervision, Work } from '../runtime/work.js';

export interface Support {
  /** The columns kept, ascending. */
  support: Int32Array;
}

export function supportAmong(cols: number): Rule<Int32Array> {
  return rule(
    `one or more ascending columns below ${cols}`,
    (value) =>
      value instanceof Int32Array &&
      value.length > 0 &&
      value.every((col, j) => col < cols && col > (j > 0 ? value[j - 1] : -1)),
  );
}

type Dense = Transformer;

/** A transformer that keeps some columns as they are. A CsrMatrix stays sparse. */
export abstract class Selector<Options extends object, Learned extends Support> extends Transformer<
  Options,
  Learned
> {
  declare transform: ((X: CsrMatrix) => CsrMatrix) & Dense['transform'];
  declare transformAsync: ((X: CsrMatrix, options?: Supervision) => Promise<CsrMatrix>) &
    Dense['transformAsync'];
  declare fitTransform: ((X: CsrMatrix, y?: ArrayLike<unknown> | null, options?: FitOptions) => CsrMatrix) &
    Dense['fitTransform'];

  /** Whether each column is kept; or, with `{ indices: true }`, the columns kept. */
  getSupport(options?: { indices?: false }): boolean[];
  getSupport(options: { indices: true }): Int32Array;
  getSupport(options: { indices?: boolean } = {}): boolean[] | Int32Array {
    const { support, nFeaturesIn } = this.state;
    if (checkOptions<typeof options>('getSupport', options, { indices: { rule: boolean() } }).indices)
      return support.slice();
    const mask = new Array<boolean>(nFeaturesIn).fill(false);
    for (const col of support) mask[col] = true;
    return mask;
  }

  protected *convert(input: unknown, { support }: Learned): Work<Matrix> {
    const X = this.rowsLikeTraining(input);
    if (X.sparse) return takeSparseColumns(X.sparse, support) as Table as Matrix;
    const kept = new Matrix(X.rows, support.length);
    yield* inBatches(X, batchRows(X), (values, from) => {
      copyColumns(values, X.cols, support, kept.data, from * kept.cols);
    });
    return kept;
  }

  protected nameColumns(namesIn: string[]): string[] {
    return Array.from(this.state.support, (col) => namesIn[col]);
  }
}
