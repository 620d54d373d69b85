import { counted, describe, isRecord } from '../core/describe.js';
import { encodeLabels } from '../core/labels.js';
import { sumOf } from '../core/lists.js';
import { option, resolveOptions } from '../core/options.js';
import { share } from '../core/portion.js';
import { Random, randomState } from '../core/random.js';
import { readList } from '../core/rows.js';
import { boolean, either, integer, orNull } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { classSizes, deal, rowOrder, separate } from './deal.js';
import { selectable, type Part, type Samples } from './take.js';

export interface TrainTestSplitOptions {
  /** A share below 1, rounded up, or a count. Default: what `trainSize` leaves, or else 0.25. */
  testSize: number | null;
  /** A share below 1, rounded down, or a count. Default: what `testSize` leaves. */
  trainSize: number | null;
  /** Whether each class of y has the same share of both parts. Default: false. */
  stratify: boolean;
  /** Without shuffling, the first rows train and the next ones test. Default: true. */
  shuffle: boolean;
  /** Default: 0. */
  randomState: number;
}

export interface Split<X, Y> {
  XTrain: Part<X>;
  XTest: Part<X>;
  yTrain: Part<Y>;
  yTest: Part<Y>;
}

type Sizes = [train: number, test: number];

/** 0.07 · 100 comes to just over 7, and must not round up to 8. */
const SLACK = 4 * Number.EPSILON;

function sizesOf(rows: number, { trainSize, testSize }: TrainTestSplitOptions): Sizes {
  const asked = testSize ?? (trainSize === null ? 0.25 : null);
  const train = trainSize !== null && trainSize < 1 ? Math.floor(trainSize * rows * (1 + SLACK)) : trainSize;
  const test = asked !== null && asked < 1 ? Math.ceil(asked * rows * (1 - SLACK)) : asked;
  const sizes: Sizes = [train ?? rows - (test ?? 0), test ?? rows - (train ?? 0)];
  if (Math.min(...sizes) > 0 && sizes[0] + sizes[1] <= rows) return sizes;
  throw new InputError(
    `trainTestSplit cannot take ${Math.max(0, sizes[0])} to train and ${Math.max(0, sizes[1])} to test from ${counted(rows, 'row')}. ` +
      'Choose testSize and trainSize so that each part has a row, and none is in both.',
  );
}

/** Shares `total` in proportion to `sizes`, by largest remainder, with ties drawn by lot. */
function apportion(total: number, sizes: number[], random: Random): number[] {
  const all = sumOf(sizes);
  const quotas = sizes.map((size) => Math.floor((total * size) / all));
  const left = quotas.reduce((rest, quota) => rest - quota, total);
  const remainder = (k: number): number => (total * sizes[k]) % all;
  const claims = random.shuffle([...sizes.keys()]).sort((a, b) => remainder(b) - remainder(a));
  for (const k of claims.slice(0, left)) quotas[k]++;
  return quotas;
}

function stratified(order: Int32Array, y: unknown, [train, test]: Sizes, random: Random): Int32Array[] {
  const labels = encodeLabels('y', readList('y', y));
  const sizes = classSizes(labels);
  if (sizes.includes(1)) {
    throw new InputError(
      `Only one row of y is ${describe(labels.classes[sizes.indexOf(1)])}, and stratify needs two of each class. Merge rare classes, or leave stratify out.`,
    );
  }
  const forTraining = apportion(train, sizes, random);
  const forTesting = apportion(
    test,
    sizes.map((size, k) => size - forTraining[k]),
    random,
  );
  const quotas = [forTraining, forTesting, sizes];
  const parts = deal(order, labels, (code, part) => quotas[part][code]);
  // A class whose quota filled early would otherwise crowd one end of each part.
  return [0, 1].map((part) => random.shuffle(separate(order, parts, part)[0]));
}

/**
 * Deals the rows of X and y into a part to train on and a part to test on, each in the form given.
 *
 * @example
 * const { XTrain, XTest, yTrain, yTest } = trainTestSplit(X, y, { testSize: 0.2, stratify: true });
 */
export function trainTestSplit<X extends Samples, Y extends Samples>(
  X: X,
  y: Y,
  options: Partial<TrainTestSplitOptions> = {},
): Split<X, Y> {
  if (isRecord(y) && !('rows' in y))
    throw new InputError('trainTestSplit takes X, then y, then its options.');
  const size = option(orNull(either(share(), integer(1))), null);
  const settings = resolveOptions<TrainTestSplitOptions>('trainTestSplit', options, {
    testSize: size,
    trainSize: size,
    stratify: option(boolean(), false),
    shuffle: option(boolean(), true),
    randomState: randomState(),
  });
  if (settings.stratify && !settings.shuffle)
    throw new InputError(
      'trainTestSplit cannot stratify without shuffling. Leave one of the two options out.',
    );
  const [features, targets] = [selectable('X', X), selectable('y', y)];
  if (targets.rows !== features.rows)
    throw new InputError(
      `X has ${counted(features.rows, 'row')}, but y has ${targets.rows}. They must match.`,
    );

  const sizes = sizesOf(features.rows, settings);
  const random = new Random(settings.randomState);
  const order = rowOrder(features.rows, settings.shuffle ? random : null);
  const [train, test] = settings.stratify
    ? stratified(order, y, sizes, random)
    : [order.subarray(0, sizes[0]), order.subarray(sizes[0], sizes[0] + sizes[1])];
  return {
    XTrain: features.take(train),
    XTest: features.take(test),
    yTrain: targets.take(train),
    yTest: targets.take(test),
  } as Split<X, Y>;
}
