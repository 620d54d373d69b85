// Scores on the rows fitted and the rows held out, as the amount of data or one option varies.
import { upTo } from '../core/lists.js';
import { encodeLabels, type Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import type { Member } from '../core/member.js';
import { isList } from '../core/describe.js';
import { option, required } from '../core/options.js';
import { isShare } from '../core/portion.js';
import { Random } from '../core/random.js';
import { boolean, integer, rule, string } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { complete, completeAsync, progress, type Work } from '../runtime/work.js';
import { eachContestant } from './contest.js';
import { partsOf, readDataset, within, type Dataset, type Part } from './dataset.js';
import { classSizes } from './deal.js';
import { foldsOf } from './folds.js';
import { allCandidates, checkGrid, tuned, type Grid } from './grid.js';
import { scoreOn, type Scoring } from './scoring.js';
import { takeItems } from './take.js';
import {
  planCall,
  trainOn,
  validationOptions,
  type Call,
  type InputTo,
  type ValidationOptions,
} from './validation.js';

/** A row for each point of the curve, and a column for each fold. */
export interface CurveScores {
  trainScores: Matrix;
  testScores: Matrix;
}

function emptyCurve(points: number, folds: number): CurveScores {
  return { trainScores: new Matrix(points, folds), testScores: new Matrix(points, folds) };
}

function* mark(
  curve: CurveScores,
  scoring: Scoring,
  ...[pattern, train, test, point, fold]: [Member, Part, Part, number, number]
): Work {
  const trained = yield* trainOn(pattern, train);
  curve.trainScores.set(point, fold, yield* within(train, scoreOn(trained, scoring, train)));
  curve.testScores.set(point, fold, yield* within(test, scoreOn(trained, scoring, test)));
}

export interface LearningCurve extends CurveScores {
  /** The rows fitted on at each point, ascending. */
  trainSizes: Int32Array;
}

export interface LearningCurveOptions<Model = never, Given extends Label = never> extends ValidationOptions<
  Model,
  Given
> {
  /** Counts above 1, or shares up to 1 of the fewest rows that a fold trains on. Default: five from 0.1 to 1. */
  trainSizes: ArrayLike<number>;
  /** Whether each size takes rows at random, with classes in proportion, rather than the first. Default: true. */
  shuffle: boolean;
}

/** An order of `rows` in which every beginning has each class, and in proportion, as far as it can. */
function mixed({ y, classes }: Dataset, rows: Int32Array, random: Random): Int32Array {
  const order = random.shuffle(rows.slice());
  if (!classes || !y) return order;
  const labels = encodeLabels('y', takeItems(y, order));
  const sizes = classSizes(labels);
  const met = sizes.map(() => 0);
  const turns = Float64Array.from(labels.codes, (code) => met[code]++ / sizes[code]);
  return takeItems(
    order,
    upTo(order.length).sort((a, b) => turns[a] - turns[b] || a - b),
  );
}

function learning(args: readonly [Member, ...unknown[]]): Call<LearningCurve> {
  const [estimator, X, y] = args;
  const sizes = rule<ArrayLike<number>>(
    'a list of counts, or of shares up to 1',
    (value) =>
      isList(value) &&
      value.length > 0 &&
      Array.from(value).every((size) => isShare(size) || integer(1).accepts(size)),
  );
  const spec = {
    ...validationOptions(),
    trainSizes: option(sizes, [0.1, 0.325, 0.55, 0.775, 1]),
    shuffle: option(boolean(), true),
  };
  return planCall('learningCurve', args, spec, function* (options) {
    const data = yield* readDataset([estimator], X, y, options);
    const folds = foldsOf(data, options);
    let most = Infinity;
    for (const { train } of folds) most = Math.min(most, train.length);
    const counts = Array.from(options.trainSizes, (size) =>
      size > 1 ? size : Math.max(1, Math.floor(size * most)),
    );
    if (counts.some((count) => count > most))
      throw new InputError(
        `learningCurve: trainSizes may be ${most} at most, the fewest rows that a fold trains on.`,
      );
    const trainSizes = Int32Array.from(new Set(counts)).sort();
    const curve = emptyCurve(trainSizes.length, folds.length);
    const random = new Random(options.randomState);
    let fold = 0;
    for (const { train, test } of folds) {
      const order = options.shuffle ? mixed(data, train, random) : train;
      for (const [point, size] of trainSizes.entries()) {
        const parts = yield* partsOf(data, { train: order.slice(0, size).sort(), test });
        yield* mark(curve, options.scoring, estimator, ...parts, point, fold);
        yield progress(fold * trainSizes.length + point + 1, folds.length * trainSizes.length);
      }
      fold++;
    }
    return { trainSizes, ...curve };
  });
}

type LearningArguments<Model, Given extends Label> = [
  estimator: Model,
  X: InputTo<Model>,
  y?: ArrayLike<Given> | null,
  options?: Partial<LearningCurveOptions<Model, Given>>,
];

/**
 * Scores against the number of rows fitted on. Curves that meet low down mean high bias; a gap, high variance.
 *
 * @example
 * const { trainSizes, trainScores, testScores } = learningCurve(new Ridge(), X, y);
 */
export function learningCurve<Model extends Member, Given extends Label>(
  ...args: LearningArguments<Model, Given>
): LearningCurve {
  return complete(...learning(args));
}

/** `learningCurve`, with the event loop kept alive. */
export async function learningCurveAsync<Model extends Member, Given extends Label>(
  ...args: LearningArguments<Model, Given>
): Promise<LearningCurve> {
  return completeAsync(...learning(args));
}

export interface Varied<Value = unknown> {
  /** An option; that of an inner estimator by its path, such as `'Ridge.alpha'`. */
  paramName: string;
  paramRange: readonly Value[];
}

export interface ValidationCurve<Value = unknown> extends CurveScores, Varied<Value> {}

function validating<Value>(args: readonly [Member, ...unknown[]]): Call<ValidationCurve<Value>> {
  const [estimator, X, y] = args;
  const usage = 'validationCurve needs both of { paramName, paramRange }.';
  const spec = {
    ...validationOptions(),
    paramName: required(string(), usage),
    paramRange: required(rule<Value[]>('a list', isList), usage),
  };
  return planCall('validationCurve', args, spec, function* (options) {
    const { paramName, paramRange, scoring } = options;
    const grid = paramName
      .split('.')
      .reduceRight<unknown>((inner, name) => ({ [name]: inner }), paramRange) as Grid;
    checkGrid(estimator, grid, false);
    const models = allCandidates([grid]).map((candidate) => tuned(estimator, ...candidate));
    const data = yield* readDataset(models, X, y, options);
    const folds = foldsOf(data, options);
    const curve = emptyCurve(models.length, folds.length);
    yield* eachContestant(data, folds, { models, scoring }, (...trial) => mark(curve, scoring, ...trial));
    return { paramName, paramRange, ...curve };
  });
}

type ValidationArguments<Model, Given extends Label, Value> = [
  estimator: Model,
  X: InputTo<Model>,
  y: ArrayLike<Given> | null,
  options: Partial<ValidationOptions<Model, Given>> & { paramName: string; paramRange: ArrayLike<Value> },
];

/**
 * Scores against the value of one option.
 *
 * @example
 * validationCurve(new Ridge(), X, y, { paramName: 'alpha', paramRange: [0.1, 1, 10] });
 */
export function validationCurve<Model extends Member, Given extends Label, Value>(
  ...args: ValidationArguments<Model, Given, Value>
): ValidationCurve<Value> {
  return complete(...validating<Value>(args));
}

/** `validationCurve`, with the event loop kept alive. */
export async function validationCurveAsync<Model extends Member, Given extends Label, Value>(
  ...args: ValidationArguments<Model, Given, Value>
): Promise<ValidationCurve<Value>> {
  return completeAsync(...validating<Value>(args));
}
