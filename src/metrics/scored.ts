// Reading true labels beside a model's scores or probabilities.
import { counted } from '../core/describe.js';
import { readWeights, toFiniteFloats } from '../core/floats.js';
import { checkLabels, encodeLabels, sortedClasses, type Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import { readList, readRowsOrColumn, type MatrixLike } from '../core/rows.js';
import type { ScoreOptions } from '../core/scores.js';
import { InputError } from '../runtime/errors.js';
import { listed, recode, type Labels } from './labelled.js';

/** A score of the positive class for each row, or a column for each class, as `predictProba` gives. */
export type Scores = ArrayLike<number> | MatrixLike;

export interface ScoredOptions extends ScoreOptions {
  /** The classes of the columns, sorted: the model's `classes`. Needed only where yTrue lacks one. */
  labels: Labels | null;
}

export interface Scored {
  classes: Label[];
  codes: Int32Array;
  /** One column, or one for each class. */
  scores: Matrix;
  weights: Float64Array | null;
}

export function readScored(
  yTrue: unknown,
  name: string,
  input: unknown,
  { labels, sampleWeight }: ScoredOptions,
): Scored {
  const truth = encodeLabels('yTrue', readList('yTrue', yTrue));
  const match = { owner: 'yTrue', rows: truth.codes.length };
  const table = readRowsOrColumn(name, input);
  if (table.rows !== match.rows)
    throw new InputError(
      `yTrue has ${counted(match.rows, 'row')}, but ${name} has ${table.rows}. They must match.`,
    );
  const classes = labels ? Array.from(labels) : truth.classes;
  checkLabels('labels', classes, truth.classes[0]);
  if (labels && !sortedClasses().accepts(classes))
    throw new InputError(
      `labels must be ${sortedClasses().expects}, like the columns of predictProba. Pass the model's classes.`,
    );
  if (table.cols > 1 && table.cols !== classes.length) {
    throw new InputError(
      `${name} has ${table.cols} columns, but the classes are ${listed(classes)}. Pass the model's classes as labels.`,
    );
  }
  return {
    classes,
    codes: recode(truth, classes),
    scores: new Matrix(table.rows, table.cols, toFiniteFloats(table)),
    weights: readWeights(sampleWeight, match),
  };
}

export function requireColumnEach(name: string, { classes, scores }: Scored): void {
  if (classes.length <= 2 || scores.cols > 1) return;
  throw new InputError(
    `${name} has one value a row, but there are ${classes.length} classes (${listed(classes)}). Pass a column for each, as predictProba gives.`,
  );
}
