import { classWeight, type ClassWeight } from '../core/class-weight.js';
import { option, type OptionSpec } from '../core/options.js';
import { countOf, portion, share, type Portion } from '../core/portion.js';
import { randomState } from '../core/random.js';
import { either, fromZeroTo, integer, nonNegative, oneOf, orNull, type Rule } from '../core/rules.js';

export type MaxFeatures = Portion | 'sqrt' | 'log2' | null;

/** What limits the growth of a tree, alone or in a forest. */
export interface GrowthOptions {
  /** The most splits on the way to a leaf. Default: null, no limit. */
  maxDepth: number | null;
  /** The fewest rows in a node that is split; below 1, a share of all rows. Default: 2. */
  minSamplesSplit: number;
  /** The fewest rows in a leaf; below 1, a share of all rows. Default: 1. */
  minSamplesLeaf: number;
  /** The least share of the total weight in a leaf. Default: 0. */
  minWeightFractionLeaf: number;
  /** How many features each node draws and searches. Default: all, but `'sqrt'` in a forest of classifiers. */
  maxFeatures: MaxFeatures;
  /** The most leaves; the splits that gain most are made first. Default: null, no limit. */
  maxLeafNodes: number | null;
  /** The least by which a split must lower the impurity of the whole tree. Default: 0. */
  minImpurityDecrease: number;
  /** The price of a leaf, in impurity: branches that do not earn it are pruned. Default: 0. */
  ccpAlpha: number;
  /** Seeds the draws of features, which also settle ties between them. Default: 0. */
  randomState: number;
}

export interface ClassCriterion {
  /** The impurity to lower; `'error'` is the weighted share of misclassified rows. Default: `'gini'`. */
  criterion: 'gini' | 'entropy' | 'error';
}

export interface NumberCriterion {
  /** The impurity to lower. */
  criterion: 'squaredError';
}

interface Splitter {
  /** `'random'` tries one random threshold for each feature, in place of all. Default: `'best'`. */
  splitter: 'best' | 'random';
}

export interface DecisionTreeClassifierOptions extends ClassCriterion, Splitter, GrowthOptions {
  /** How much each class counts. Default: null, all alike. */
  classWeight: ClassWeight;
}

export interface DecisionTreeRegressorOptions extends NumberCriterion, Splitter, GrowthOptions {}

/** All that decides how a tree grows. */
export type TreeOptions = (ClassCriterion | NumberCriterion) & Splitter & GrowthOptions;

function countOrShare(least: number): Rule<number> {
  return either(integer(least), share());
}

export function growthOptions(maxFeatures: MaxFeatures): OptionSpec<GrowthOptions> {
  return {
    maxDepth: option(orNull(integer(1)), null),
    minSamplesSplit: option(countOrShare(2), 2),
    minSamplesLeaf: option(countOrShare(1), 1),
    minWeightFractionLeaf: option(fromZeroTo(0.5), 0),
    maxFeatures: option(either(portion(), oneOf('sqrt', 'log2', null)), maxFeatures),
    maxLeafNodes: option(orNull(integer(2)), null),
    minImpurityDecrease: option(nonNegative(), 0),
    ccpAlpha: option(nonNegative(), 0),
    randomState: randomState(),
  };
}

export function classCriterion(): OptionSpec<ClassCriterion> {
  return { criterion: option(oneOf('gini', 'entropy', 'error'), 'gini') };
}

export function numberCriterion(): OptionSpec<NumberCriterion> {
  return { criterion: option(oneOf('squaredError'), 'squaredError') };
}

function splitter(): OptionSpec<Splitter> {
  return { splitter: option(oneOf('best', 'random'), 'best') };
}

export function treeClassifierOptions(): OptionSpec<DecisionTreeClassifierOptions> {
  return { ...classCriterion(), ...splitter(), ...growthOptions(null), classWeight: classWeight() };
}

export function treeRegressorOptions(): OptionSpec<DecisionTreeRegressorOptions> {
  return { ...numberCriterion(), ...splitter(), ...growthOptions(null) };
}

export function featureCount(maxFeatures: MaxFeatures, cols: number): number {
  if (maxFeatures === 'sqrt') return Math.floor(Math.sqrt(cols));
  if (maxFeatures === 'log2') return Math.max(1, Math.floor(Math.log2(cols)));
  return Math.min(cols, countOf(maxFeatures ?? 'all', cols));
}

/** `minSamplesSplit` or `minSamplesLeaf` as a count. All counts above `rows` have the same effect. */
export function leastRows(given: number, rows: number): number {
  return given < 1 ? Math.ceil(given * rows) : Math.min(given, rows + 1);
}
