import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import { toFloats } from '../core/floats.js';
import { tableOf, type Table } from '../core/member-input.js';
import { option } from '../core/options.js';
import { readColumn, readList, readRows, type Rows } from '../core/rows.js';
import { callback, either, floats, integer, oneOf, orNull } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { warning, type Work } from '../runtime/work.js';
import { rowOrder } from './deal.js';
import { Selector, supportAmong, type Support } from './selector.js';
import { chi2, fClassif, fRegression, type FeatureScores } from './univariate.js';

/** Gives a score for each column of X, the higher the better. */
type ScoreFunction = (X: Table, y: never) => ArrayLike<number>;

export interface SelectKBestOptions {
  /** Default: `'auto'`, which is `'fRegression'` where y is plainly a quantity, and otherwise `'fClassif'`. */
  scoreFunc: 'auto' | 'fClassif' | 'fRegression' | 'chi2' | ScoreFunction;
  /** How many columns to keep. Default: 10. */
  k: number | 'all';
}

type Ranking = Support & FeatureScores;

const TRAITS: Traits = { weights: false, sparse: true };

/** Numbers are no labels if they have fractions, or if over 20 of them and over half are distinct. */
function isQuantity(y: ArrayLike<unknown>): boolean {
  if (typeof y[0] !== 'number') return false;
  const values = new Set(y as number[]);
  return [...values].some((value) => !Number.isInteger(value)) || values.size > Math.max(20, y.length / 2);
}

function* scoresOf(scoreFunc: SelectKBestOptions['scoreFunc'], X: Rows, y: unknown): Work<FeatureScores> {
  if (scoreFunc === 'auto') scoreFunc = isQuantity(readList('y', y)) ? 'fRegression' : 'fClassif';
  if (typeof scoreFunc === 'string') return yield* { fClassif, fRegression, chi2 }[scoreFunc](X, y);
  const scores = readColumn('scoreFunc(X, y)', scoreFunc(yield* tableOf(X), y as never));
  if (scores.rows === X.cols) return { scores: toFloats(scores), pValues: null };
  throw new InputError(
    `scoreFunc must return a score for each of the ${X.cols} columns, and gave ${scores.rows}.`,
  );
}

/**
 * Keeps the k columns that, each on its own, tell most of y. In a pipeline it chooses afresh inside each fold.
 *
 * @example
 * new SelectKBest({ scoreFunc: 'chi2', k: 100 }).fitTransform(counts, labels);
 */
export class SelectKBest extends Selector<SelectKBestOptions, Ranking> {
  static override readonly type = 'SelectKBest';

  constructor(options: Partial<SelectKBestOptions> = {}) {
    super(options, {
      scoreFunc: option(
        either(oneOf('auto', 'fClassif', 'fRegression', 'chi2'), callback<ScoreFunction>()),
        'auto',
      ),
      k: option(either(integer(1), oneOf('all')), 10),
    });
  }

  /** @internal */
  override get traits(): Traits {
    return TRAITS;
  }

  get scores(): Float64Array {
    return this.state.scores.slice();
  }

  /** Null for a score function of your own. */
  get pValues(): Float64Array | null {
    return this.state.pValues?.slice() ?? null;
  }

  protected *study(input: unknown, y: unknown): Work<Ranking & Fitted> {
    const X = readRows('X', input, TRAITS);
    const k = this.options.k === 'all' ? X.cols : this.options.k;
    const { scores, pValues } = yield* scoresOf(this.options.scoreFunc, X, y);
    if (k > X.cols)
      yield warning(
        'too-few-columns',
        `SelectKBest keeps every column: k is ${k}, and X has ${X.cols}. Lower k.`,
      );
    const merits = scores.map((score) => (Number.isNaN(score) ? -Infinity : score));
    // A tie goes to the later column, as in scikit-learn.
    const ranked = rowOrder(X.cols).sort((a, b) => merits[b] - merits[a] || b - a);
    return { nFeaturesIn: X.cols, support: ranked.slice(0, k).sort(), scores, pValues };
  }

  protected stateRules({ nFeaturesIn }: Fitted): StateRules<Ranking> {
    const each = floats(nFeaturesIn, () => true);
    return { support: supportAmong(nFeaturesIn), scores: each, pValues: orNull(each) };
  }
}
