// What the option `scoring` may be, and the score that it gives a fitted model. Higher is always better.
import { Classifier } from '../core/classifier.js';
import { describe, isList } from '../core/describe.js';
import { toFloats } from '../core/floats.js';
import { encodeLabels, placesAmong, type Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import { askMember, has, nameOf, type Member } from '../core/member.js';
import { option, type Option } from '../core/options.js';
import { Regressor } from '../core/regressor.js';
import { readColumn, readList, readRows } from '../core/rows.js';
import { callback, either, oneOf, orNull } from '../core/rules.js';
import type { ScoreOptions } from '../core/scores.js';
import * as metrics from '../metrics/index.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { stepsOf, type Sample } from './dataset.js';

export type ScoringName =
  | 'accuracy'
  | 'balancedAccuracy'
  | `${'f1' | 'precision' | 'recall'}${'' | 'Macro' | 'Micro' | 'Weighted'}`
  | `rocAuc${'' | 'Ovr' | 'Ovo' | 'OvrWeighted' | 'OvoWeighted'}`
  | 'averagePrecision'
  | 'negLogLoss'
  | 'adjustedRandScore'
  | 'r2'
  | 'negMeanSquaredError'
  | 'negRootMeanSquaredError'
  | 'negMeanAbsoluteError';

/** A name, a function of a fitted model and the rows to score it on, or null for the model's own `score`. */
export type Scoring<Model = never, Input = never, Target = never> =
  ScoringName | ((model: Model, X: Input, y: ArrayLike<Target>, options: ScoreOptions) => number) | null;

/** A model that has been fitted, with the labels that it saw, if it does not list them itself. */
export interface Trained {
  model: Member;
  seen: ArrayLike<Label> | null;
}

type Question = 'predict' | 'predictProba' | 'decisionFunction';

/** Typed as numbers, which every metric takes. Each checks for itself what it is really given. */
type Metric = (y: number[], answer: number[], options: ScoreOptions, classes: Label[]) => number;

/** What a scorer asks of a model ('rank' is whichever score it has), and what it makes of the answer. */
type Scorer = [question: Question | 'rank', metric: Metric];

function positiveOf(name: string, classes: Label[], instead: string): Label {
  if (classes.length === 2) return classes[1];
  throw new InputError(
    `scoring '${name}' is for two classes, and y has ${classes.length}. Use '${instead}'.`,
  );
}

function makeScorers(): Map<string, Scorer> {
  const scorers = new Map<string, Scorer>();
  const add = (name: string, metric: Metric, question: Scorer[0] = 'predict'): unknown =>
    scorers.set(name, [question, metric]);
  const negated =
    (loss: typeof metrics.r2Score): Metric =>
    (y, answer, options) =>
      -loss(y, answer, options);

  add('accuracy', (y, answer, options) => metrics.accuracyScore(y, answer, options));
  add('balancedAccuracy', (y, answer, options) =>
    metrics.recallScore(y, answer, { ...options, average: 'macro', zeroDivision: NaN }),
  );
  const rates = { f1: metrics.f1Score, precision: metrics.precisionScore, recall: metrics.recallScore };
  for (const [name, rate] of Object.entries(rates)) {
    add(name, (y, answer, options, classes) =>
      rate(y, answer, { ...options, posLabel: positiveOf(name, classes, `${name}Macro`), zeroDivision: 0 }),
    );
    for (const average of ['macro', 'micro', 'weighted'] as const) {
      const suffix = average[0].toUpperCase() + average.slice(1);
      add(name + suffix, (y, answer, options) => rate(y, answer, { ...options, average, zeroDivision: 0 }));
    }
  }
  for (const suffix of ['', 'Ovr', 'Ovo', 'OvrWeighted', 'OvoWeighted']) {
    const multiClass = suffix.startsWith('Ovo') ? 'ovo' : 'ovr';
    const average = suffix.endsWith('Weighted') ? 'weighted' : 'macro';
    const area: Metric = (y, answer, options, labels) =>
      metrics.rocAucScore(y, answer, { ...options, labels, multiClass, average });
    add(`rocAuc${suffix}`, area, 'rank');
  }
  const averagePrecision: Metric = (y, answer, options, labels) => {
    const posLabel = positiveOf('averagePrecision', labels, 'rocAuc');
    const { precision, recall } = metrics.precisionRecallCurve(y, answer, { ...options, labels, posLabel });
    return recall.reduce((sum, level, k) => sum + (level - (recall.at(k + 1) ?? 0)) * precision[k], 0);
  };
  add('averagePrecision', averagePrecision, 'rank');
  add(
    'negLogLoss',
    (y, answer, options, labels) => -metrics.logLoss(y, answer, { ...options, labels }),
    'predictProba',
  );
  add('adjustedRandScore', (y, answer) => metrics.adjustedRandScore(y, answer));
  add('r2', (y, answer, options) => {
    if (y.length > 1) return metrics.r2Score(y, answer, options);
    throw new InputError(`R² is undefined for one row. Use larger folds, or scoring 'negMeanSquaredError'.`);
  });
  add('negMeanSquaredError', negated(metrics.meanSquaredError));
  add('negRootMeanSquaredError', negated(metrics.rootMeanSquaredError));
  add('negMeanAbsoluteError', negated(metrics.meanAbsoluteError));
  return scorers;
}

let madeScorers: Map<string, Scorer> | undefined;

function scorers(): Map<string, Scorer> {
  return (madeScorers ??= makeScorers());
}

export function scoringOption<Given extends Scoring>(): Option<Given> {
  return option(orNull(either(oneOf(...scorers().keys()), callback())), null) as Option<Given>;
}

/** The named scorer that stands for a model's `score`, so that predicting can pause; null where `score` is its own. */
function usualScoring(model: object, classes: Label[] | null): ScoringName | null {
  const steps = stepsOf(model);
  const { score } = model as { score?: unknown };
  if (steps) return usualScoring(steps.at(-1) as object, classes);
  if (score === undefined) return classes ? 'accuracy' : 'r2';
  if (score === Classifier.prototype.score) return 'accuracy';
  return score === Regressor.prototype.score ? 'r2' : null;
}

/** A model's probabilities or decisions. A class that its fold lacked has probability 0. */
export function* columnsFrom(
  { model, seen }: Trained,
  question: Question,
  { X, classes }: Sample,
): Work<Matrix> {
  const name = `${nameOf(model)}.${question}(X)`;
  const answer = yield* askMember(model, question, X);
  const table = isList(answer) && !isList(answer[0]) ? readColumn(name, answer) : readRows(name, answer);
  const given = new Matrix(table.rows, table.cols, toFloats(table));
  const known = (model as { classes?: Label[] }).classes ?? (seen && encodeLabels('y', seen).classes);
  if (!classes || !known || known.length === classes.length) return given;
  const lack = (): InputError =>
    new InputError(`${name} has no score for a class that its fit never saw. Merge rare classes.`);
  if (question !== 'predictProba' || given.cols !== known.length) throw lack();
  const places = placesAmong(classes, known, lack);
  const full = new Matrix(given.rows, classes.length);
  given.data.forEach(
    (share, at) => (full.data[Math.floor(at / given.cols) * full.cols + places[at % given.cols]] = share),
  );
  return full;
}

export function* scoreOn(trained: Trained, scoring: Scoring, sample: Sample): Work<number> {
  const { model } = trained;
  const { X, y, weights } = sample;
  const options = weights ? { sampleWeight: weights } : {};
  const chosen = scoring ?? usualScoring(model, sample.classes);
  let score: unknown;
  if (typeof chosen === 'function') {
    score = chosen(model as never, X as never, y as never, options);
  } else if (chosen === null) {
    score = (model as unknown as { score(...args: unknown[]): unknown }).score(X, y, options);
  } else {
    const [asked, metric] = scorers().get(chosen) as Scorer;
    const actual = readList('y', y);
    const classes = sample.classes ?? [];
    // Decisions still rank where probabilities have rounded to 0 or 1, but only probabilities compare many classes.
    const decides = has(model, 'decisionFunction') && (classes.length === 2 || !has(model, 'predictProba'));
    const question = asked !== 'rank' ? asked : decides ? 'decisionFunction' : 'predictProba';
    const answer = yield* question === 'predict'
      ? askMember(model, question, X)
      : columnsFrom(trained, question, sample);
    score = metric(actual as number[], answer as number[], options, classes);
  }
  yield;
  if (typeof score === 'number' && !Number.isNaN(score)) return score;
  throw new InputError(`The score is ${describe(score)}. A scoring function must return a number.`);
}
