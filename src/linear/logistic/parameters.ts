import type { FittedClassifier } from '../../core/classifier.js';
import { counted, isList } from '../../core/describe.js';
import { toFiniteFloats } from '../../core/floats.js';
import { outputsFor, sortedClasses, type Label } from '../../core/labels.js';
import { Matrix } from '../../core/matrix.js';
import { checkOptions } from '../../core/options.js';
import { readColumn, readRows, type MatrixLike } from '../../core/rows.js';
import { anything, either, finite, listOf } from '../../core/rules.js';
import { InputError } from '../../runtime/errors.js';
import type { Hyperplanes } from '../linear-classifier.js';

export interface LogisticParameters<Given extends Label> {
  /** A row for each class; for two classes one row, which may be a flat list. */
  coef: MatrixLike | ArrayLike<number>;
  /** One for each row of `coef`. Default: zeros. */
  intercept?: number | ArrayLike<number>;
  /** The labels, sorted. Default: 0, 1, … */
  classes?: readonly Given[];
}

export function readParameters(parameters: unknown): Hyperplanes & FittedClassifier {
  const given = checkOptions<LogisticParameters<Label>>('fromParameters', parameters, {
    coef: { rule: anything() },
    intercept: { rule: either(finite(), listOf(finite())) },
    classes: { rule: sortedClasses() },
  });
  const rows = readRows(
    'coef',
    isList(given.coef) && typeof given.coef[0] === 'number' ? [given.coef] : given.coef,
  );
  const coef = new Matrix(rows.rows, rows.cols, toFiniteFloats(rows));
  const classes = given.classes?.slice() ?? Array.from({ length: Math.max(2, coef.rows) }, (_, k) => k);
  if (coef.rows !== outputsFor(classes)) {
    throw new InputError(
      `coef has ${counted(coef.rows, 'row')}, but ${classes.length} classes need ${outputsFor(classes)}.`,
    );
  }
  const intercepts =
    typeof given.intercept === 'number'
      ? [given.intercept]
      : (given.intercept ?? new Float64Array(coef.rows));
  const intercept = toFiniteFloats(readColumn('intercept', intercepts, { owner: 'coef', rows: coef.rows }));
  return { nFeaturesIn: coef.cols, classes, coef, intercept };
}
