import { rowWeights } from '../../core/class-weight.js';
import type { FittedClassifier } from '../../core/classifier.js';
import { describe } from '../../core/describe.js';
import { placesAmong } from '../../core/labels.js';
import { sumOf } from '../../core/lists.js';
import type { Matrix } from '../../core/matrix.js';
import { readList } from '../../core/rows.js';
import { meanOver, readScoreWeights, type ScoreOptions } from '../../core/scores.js';
import { InputError } from '../../runtime/errors.js';
import type { Hyperplanes } from '../linear-classifier.js';
import { logProbabilities, logSigmoid } from '../links.js';
import type { LogisticRegressionOptions } from './fit.js';

/** J of a fitted model, from its scores for some rows and their labels. */
export function logisticCost(
  scores: Matrix,
  y: unknown,
  given: ScoreOptions,
  { classes, coef }: Hyperplanes & FittedClassifier,
  options: LogisticRegressionOptions,
): number {
  const { C, penalty, multiClass, classWeight } = options;
  const match = { owner: 'X', rows: scores.rows };
  const labels = readList('y', y, match);
  const codes = placesAmong(
    classes,
    labels,
    (i) =>
      new InputError(`y at row ${i} is ${describe(labels[i])}, which is not one of the model's classes.`),
  );
  const weights = rowWeights(classWeight, {
    classes,
    codes,
    weights: readScoreWeights('cost', given, match),
  });

  const logs = multiClass === 'ovr' && scores.cols > 1 ? null : logProbabilities(scores, multiClass);
  const lossOfRow = (i: number): number =>
    logs
      ? -logs.get(i, codes[i])
      : scores.row(i).reduce((sum, z, k) => sum - logSigmoid(k === codes[i] ? z : -z), 0);
  const size = coef.data.reduce(
    (sum, value) => sum + (penalty === 'l1' ? Math.abs(value) : value ** 2 / 2),
    0,
  );
  const totalWeight = weights ? sumOf(weights) : codes.length;
  return meanOver(codes.length, weights, lossOfRow) + (penalty === null ? 0 : size / (C * totalWeight));
}
