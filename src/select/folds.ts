// What the option `cv` may be, and the folds that it stands for.
import { isList, isRecord } from '../core/describe.js';
import { has } from '../core/member.js';
import { option, type OptionSpec } from '../core/options.js';
import { randomState } from '../core/random.js';
import { readRows } from '../core/rows.js';
import { integer, rule } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { GroupKFold, KFold, Splitter, StratifiedKFold, type Fold, type Folds } from './splitters.js';
import type { Dataset } from './dataset.js';

type GivenFolds = Iterable<Fold<ArrayLike<number>>>;

/** A number of folds, a splitter (your own needs only `split`), or a list of folds. */
export type CrossValidation =
  number | { split(X: never, y: never, groups: never): GivenFolds } | readonly Fold<ArrayLike<number>>[];

export interface FoldOptions {
  /** A number of folds shuffles; it keeps `groups` together, or else stratifies for a classifier. Default: 5. */
  cv: CrossValidation;
  /** Seeds that shuffle. Default: 0. */
  randomState: number;
}

export function foldOptions(): OptionSpec<FoldOptions> {
  const cv = rule<CrossValidation>(
    'a number of folds (2 or more), a splitter such as new KFold(), or a list of { train, test }',
    (value) => integer(2).accepts(value) || Array.isArray(value) || (isRecord(value) && has(value, 'split')),
  );
  return { cv: option(cv, 5), randomState: randomState() };
}

export function ignoresGroups(cv: CrossValidation): cv is Splitter {
  return cv instanceof Splitter && !(cv instanceof GroupKFold);
}

function checkedFolds(given: GivenFolds, rows: number): Fold[] {
  const row = integer(0, rows - 1);
  const folds = Array.from(given, (fold: Partial<Fold<unknown>> | null, k) => {
    const [train, test] = [fold?.train, fold?.test].map((list) => {
      if (isList(list) && list.length > 0 && Array.from(list).every((entry) => row.accepts(entry)))
        return Int32Array.from(list as number[]);
      throw new InputError(
        `cv: fold ${k} must be { train, test }, each a list of one or more rows of X, from 0 to ${rows - 1}.`,
      );
    });
    return { train, test };
  });
  if (folds.length > 0) return folds;
  throw new InputError('cv gave no folds. It must give at least one.');
}

export function foldsOf(
  { given, rows, y, groups, classes, isPairwise }: Dataset,
  { cv, randomState }: FoldOptions,
): Folds {
  if (isPairwise && readRows('X', given).cols !== rows)
    throw new InputError(`A precomputed X must be square: a column for each of its ${rows} rows.`);
  if (groups && ignoresGroups(cv))
    throw new InputError(`${cv.type} would ignore groups. Use GroupKFold, or a number of folds.`);
  if (typeof cv === 'number') {
    cv = groups
      ? new GroupKFold({ nSplits: cv })
      : new (classes ? StratifiedKFold : KFold)({ nSplits: cv, randomState });
  }
  const folds = 'split' in cv ? cv.split(given as never, y as never, groups as never) : cv;
  return cv instanceof Splitter && 'length' in folds ? (folds as Folds) : checkedFolds(folds, rows);
}
