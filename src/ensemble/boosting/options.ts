import { option, type OptionSpec } from '../../core/options.js';
import { portion, share, type Portion } from '../../core/portion.js';
import { randomState } from '../../core/random.js';
import { boolean, either, integer, listOf, nonNegative, oneOf, orNull, positive } from '../../core/rules.js';
import { InputError } from '../../runtime/errors.js';

export interface BoostingOptions {
  /** What each tree's values are multiplied by. Default: 0.1. */
  learningRate: number;
  /** The most rounds. Each adds a tree, or one for each class where there are more than two. Default: 100. */
  maxIter: number;
  /** The most leaves in a tree. Default: 31. */
  maxLeafNodes: number | null;
  /** The most splits from a root to a leaf. Default: null. */
  maxDepth: number | null;
  /** The fewest rows in a leaf. Default: 20. */
  minSamplesLeaf: number;
  /** The penalty λ on the squares of the leaves' values. Default: 0. */
  l2Regularization: number;
  /** How many features, drawn afresh for each split, it may choose from. A share is rounded up. Default: 'all'. */
  maxFeatures: Portion;
  /** The most bins for a feature, besides the one for missing values. Default: 255. */
  maxBins: number;
  /** The columns whose values are categories: their indices, or a boolean for each column. Default: null. */
  categoricalFeatures: ArrayLike<number> | ArrayLike<boolean> | null;
  /** For each column, 1 where predictions may only rise with it, −1 where they may only fall, or 0. Default: null. */
  monotonicCst: ArrayLike<number> | null;
  /** The sets of columns that may meet on a path from a root. Those not listed make one more set. Default: null. */
  interactionCst: 'pairwise' | 'noInteractions' | ArrayLike<ArrayLike<number>> | null;
  /** Whether to stop once the loss stops falling. Default: 'auto', which does so above 10,000 rows. */
  earlyStopping: boolean | 'auto';
  /** The share of rows held out to decide when to stop; null decides by the training loss. Default: 0.1. */
  validationFraction: number | null;
  /** Stop after this many rounds that bring no improvement. Default: 10. */
  nIterNoChange: number;
  /** The least fall in the loss that counts as an improvement. Default: 1e-7. */
  tol: number;
  /** Seeds the rows held out, the rows that bins are found from, and `maxFeatures`. Default: 0. */
  randomState: number;
}

export function boostingOptions(): OptionSpec<BoostingOptions> {
  const columns = listOf(integer(0));
  return {
    learningRate: option(positive(), 0.1),
    maxIter: option(integer(1, 1_000_000), 100),
    maxLeafNodes: option(orNull(integer(2)), 31),
    maxDepth: option(orNull(integer(1)), null),
    minSamplesLeaf: option(integer(1), 20),
    l2Regularization: option(nonNegative(), 0),
    maxFeatures: option(portion(), 'all'),
    maxBins: option(integer(2, 255), 255),
    categoricalFeatures: option(orNull(either(columns, listOf(boolean()))), null),
    monotonicCst: option(orNull(listOf(integer(-1, 1))), null),
    interactionCst: option(either(listOf(columns), oneOf('pairwise', 'noInteractions', null)), null),
    earlyStopping: option(either(boolean(), oneOf('auto')), 'auto'),
    validationFraction: option(orNull(share()), 0.1),
    nIterNoChange: option(integer(1), 10),
    tol: option(nonNegative(), 1e-7),
    randomState: randomState(),
  };
}

/** The entries of an option that has one for each column of X. */
export function byColumn<Entry>(name: string, list: ArrayLike<Entry>, cols: number): Entry[] {
  if (list.length === cols) return Array.from(list);
  throw new InputError(
    `${name} needs an entry for each of the ${cols} columns of X, and has ${list.length}.`,
  );
}

/** The columns of X that an option names. */
export function namedColumns(name: string, list: ArrayLike<number>, cols: number): Set<number> {
  const stray = Array.from(list).find((col) => col >= cols);
  if (stray === undefined) return new Set(Array.from(list));
  throw new InputError(`${name} names column ${stray}, but the columns of X are 0 to ${cols - 1}.`);
}
