import { counted } from '../core/describe.js';
import type { Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import { askMember, nameOf, type Member } from '../core/member.js';
import { option } from '../core/options.js';
import { takeLogs } from '../core/probabilistic.js';
import { readList } from '../core/rows.js';
import { oneOf } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { complete, completeAsync, type Supervision, type Work } from '../runtime/work.js';
import { readDataset, within, type RowOptions } from './dataset.js';
import { foldOptions, foldsOf, type FoldOptions } from './folds.js';
import type { PredictionOf } from './pipeline-types.js';
import { columnsFrom } from './scoring.js';
import type { Folds } from './splitters.js';
import {
  eachTrial,
  planCall,
  trainOn,
  trial,
  validationOptions,
  type Call,
  type InputTo,
  type ValidationOptions,
} from './validation.js';

type ScoreArguments<Model, Given extends Label> = [
  estimator: Model,
  X: InputTo<Model>,
  y?: ArrayLike<Given> | null,
  options?: Partial<ValidationOptions<Model, Given>>,
];

function scoring(args: readonly [Member, ...unknown[]]): Call<Float64Array> {
  const [estimator, X, y] = args;
  return planCall('crossValScore', args, validationOptions(), function* (options) {
    const data = yield* readDataset([estimator], X, y, options);
    const folds = foldsOf(data, options);
    const scores = new Float64Array(folds.length);
    yield* eachTrial(data, folds, 1, function* (train, test, _, fold) {
      scores[fold] = yield* trial(estimator, options.scoring, train, test);
    });
    return scores;
  });
}

/**
 * The score on each fold of a copy of the estimator that was fitted on the other rows.
 *
 * @example
 * crossValScore(new LogisticRegression(), X, y, { cv: 10, scoring: 'f1Macro' });
 */
export function crossValScore<Model extends Member, Given extends Label>(
  ...args: ScoreArguments<Model, Given>
): Float64Array {
  return complete(...scoring(args));
}

/** `crossValScore`, with the event loop kept alive. */
export async function crossValScoreAsync<Model extends Member, Given extends Label>(
  ...args: ScoreArguments<Model, Given>
): Promise<Float64Array> {
  return completeAsync(...scoring(args));
}

type Method = 'predict' | 'predictProba' | 'predictLogProba' | 'decisionFunction';

export interface CrossValPredictOptions<Chosen extends Method = Method>
  extends FoldOptions, RowOptions, Supervision {
  /** Default: `'predict'`. The others give a Matrix, with columns in the order of the sorted classes. */
  method: Chosen;
}

type PredictArguments<Model, Given, Chosen extends Method> = [
  estimator: Model,
  X: InputTo<Model>,
  y?: ArrayLike<Given> | null,
  options?: Partial<CrossValPredictOptions<Chosen>>,
];

type Answer<Model, Given, Chosen> = Chosen extends 'predict' ? PredictionOf<Model, Given> : Matrix;

function requirePartition(folds: Folds, rows: number): void {
  const tests = new Int32Array(rows);
  for (const { test } of folds) for (let i = 0; i < test.length; i++) tests[test[i]]++;
  const row = tests.findIndex((count) => count !== 1);
  if (row < 0) return;
  throw new InputError(
    `crossValPredict needs folds that test each row once, but row ${row} is tested ${counted(tests[row], 'time')}. Use KFold or its like.`,
  );
}

function predicting<Result>(args: readonly [Member, ...unknown[]]): Call<Result> {
  const [estimator, X, y] = args;
  const method = option(
    oneOf<Method>('predict', 'predictProba', 'predictLogProba', 'decisionFunction'),
    'predict',
  );
  return planCall<FoldOptions & { method: Method }, Result>(
    'crossValPredict',
    args,
    { ...foldOptions(), method },
    function* (options) {
      const data = yield* readDataset([estimator], X, y, options);
      const folds = foldsOf(data, options);
      requirePartition(folds, data.rows);
      const question = options.method === 'predictLogProba' ? 'predictProba' : options.method;
      let all: unknown[] | undefined;
      let width = 1;
      yield* eachTrial(data, folds, 1, function* (train, test): Work {
        const trained = yield* trainOn(estimator, train);
        const { places } = test;
        const answer = yield* within(
          test,
          question === 'predict'
            ? askMember(trained.model, question, test.X)
            : columnsFrom(trained, question, test),
        );
        const isTable = answer instanceof Matrix;
        if (isTable && !all) width = answer.cols;
        const values = readList(`${nameOf(estimator)}.${question}(X)`, isTable ? answer.data : answer, {
          owner: 'X',
          rows: places.length * width,
        });
        all ??= new (values.constructor as ArrayConstructor)<unknown>(data.rows * width);
        for (let i = 0; i < places.length; i++)
          for (let j = 0; j < width; j++) all[places[i] * width + j] = values[i * width + j];
      });
      if (question === 'predict') return all as Result;
      const table = new Matrix(data.rows, width, all as number[]);
      return (options.method === question ? table : takeLogs(table)) as Result;
    },
  );
}

/**
 * For each row, the answer of a copy of the estimator that was fitted without that row's fold.
 *
 * @example
 * confusionMatrix(y, crossValPredict(new LogisticRegression(), X, y));
 */
export function crossValPredict<Model extends Member, Given extends Label, Chosen extends Method = 'predict'>(
  ...args: PredictArguments<Model, Given, Chosen>
): Answer<Model, Given, Chosen> {
  return complete(...predicting<Answer<Model, Given, Chosen>>(args));
}

/** `crossValPredict`, with the event loop kept alive. */
export async function crossValPredictAsync<
  Model extends Member,
  Given extends Label,
  Chosen extends Method = 'predict',
>(...args: PredictArguments<Model, Given, Chosen>): Promise<Answer<Model, Given, Chosen>> {
  return completeAsync(...predicting<Answer<Model, Given, Chosen>>(args));
}
