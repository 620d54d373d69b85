// What a member of an ensemble says of some rows, checked: it may be a user's own estimator.
import { describe } from '../core/describe.js';
import { toFiniteFloats } from '../core/floats.js';
import { placesAmong, type Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import type { Table } from '../core/member-input.js';
import { askMember, has, nameOf, type Member } from '../core/member.js';
import { readColumn, readList, readRows } from '../core/rows.js';
import { InputError } from '../runtime/errors.js';
import { withoutProgress, type Work } from '../runtime/work.js';

export function* numbersFrom(member: Member, X: Table): Work<Float64Array> {
  const answer = yield* withoutProgress(askMember(member, 'predict', X));
  return toFiniteFloats(readColumn(`${nameOf(member)}.predict(X)`, answer, { owner: 'X', rows: X.rows }));
}

/** Each prediction's place in `classes`. */
export function* codesFrom(member: Member, X: Table, classes: readonly Label[]): Work<Int32Array> {
  const name = `${nameOf(member)}.predict(X)`;
  const labels = readList(name, yield* withoutProgress(askMember(member, 'predict', X)), {
    owner: 'X',
    rows: X.rows,
  });
  return placesAmong(
    classes,
    labels,
    (i) =>
      new InputError(
        `${name} at row ${i} is ${describe(labels[i])}, which is not a class of y. Use a classifier as the estimator.`,
      ),
  );
}

/** A column for each of `classes`, which are those that the member saw: its probabilities, or else its vote. */
export function* sharesFrom(member: Member, X: Table, classes: readonly Label[]): Work<Matrix> {
  if (!has(member, 'predictProba')) return yield* votesFrom(member, X, classes);
  const name = `${nameOf(member)}.predictProba(X)`;
  const shares = readRows(name, yield* withoutProgress(askMember(member, 'predictProba', X)));
  if (shares.rows === X.rows && shares.cols === classes.length)
    return new Matrix(X.rows, shares.cols, toFiniteFloats(shares));
  throw new InputError(
    `${name} is ${shares.rows} x ${shares.cols}. It needs a row for each row of X and a column for each class: ${X.rows} x ${classes.length}.`,
  );
}

/** For each row, 1 at the class that the member predicts. */
export function* votesFrom(member: Member, X: Table, classes: readonly Label[]): Work<Matrix> {
  const votes = new Matrix(X.rows, classes.length);
  (yield* codesFrom(member, X, classes)).forEach((code, i) => (votes.data[i * votes.cols + code] = 1));
  return votes;
}
