// What an estimator may hand to those inside it, and in what form.
import type { Work } from '../runtime/work.js';
import { inBatches } from './batches.js';
import { CsrMatrix } from './csr-matrix.js';
import { Estimator, type Traits } from './estimator.js';
import { Matrix } from './matrix.js';
import { takesWeights, type Member } from './member.js';
import { readRows, type Rows } from './rows.js';
import { batchRows } from './transfer.js';

export type Table = Matrix | CsrMatrix;

/** What a member takes. A user's own estimator is given anything, and checks it itself. */
export function traitsOf(member: Member): Traits {
  return member instanceof Estimator
    ? member.traits
    : { weights: takesWeights(member), missing: true, sparse: true };
}

/** X in the form that members read fastest, so that nested lists are converted only once. */
export function* tableOf(X: Rows): Work<Table> {
  if (X.sparse) return new CsrMatrix(X.sparse);
  const table = new Matrix(X.rows, X.cols);
  yield* inBatches(X, batchRows(X), (values, from) => {
    table.data.set(values, from * X.cols);
  });
  return table;
}

/** The inverse of `tableOf`. */
export function rowsOf(table: Table): Rows {
  return readRows('X', table, { missing: true, sparse: true });
}
