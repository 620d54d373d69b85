// What an estimator may hand to those inside it, and in what form.
import type { Work } from '../runtime/work.js';
import { toMatrix } from './batches.js';
import { CsrMatrix } from './csr-matrix.js';
import { Estimator, type Traits } from './estimator.js';
import { Matrix } from './matrix.js';
import { takesWeights, type Member } from './member.js';
import { readRows, type Rows } from './rows.js';

export type Table = Matrix | CsrMatrix;

/** What a member takes. A user's own estimator is given anything, and checks it itself. */
export function traitsOf(member: Member): Traits {
  return member instanceof Estimator
    ? member.traits
    : { weights: takesWeights(member), missing: true, sparse: true };
}

/** X in the form that members read fastest, so that nested lists are converted only once. */
export function* tableOf(X: Rows): Work<Table> {
  return X.sparse ? new CsrMatrix(X.sparse) : yield* toMatrix(X);
}

/** The inverse of `tableOf`. */
export function rowsOf(table: Table): Rows {
  return readRows('X', table, { missing: true, sparse: true });
}
