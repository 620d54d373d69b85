import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { tableOf, traitsOf, type Table } from '../core/member-input.js';
import { memberWith, type Member } from '../core/member.js';
import { option, required, type OptionSpec } from '../core/options.js';
import { isShare } from '../core/portion.js';
import { readRows, type MatrixLike } from '../core/rows.js';
import { either, finite, integer, oneOf, orNull, rule } from '../core/rules.js';
import { takeColumns } from '../core/take-columns.js';
import { InputError } from '../runtime/errors.js';
import { complete, completeAsync, progress, withoutProgress, type Work } from '../runtime/work.js';
import { readDataset, type Part } from './dataset.js';
import { rowOrder } from './deal.js';
import { foldsOf, ignoresGroups, type FoldOptions } from './folds.js';
import { checkGroupedFit, type GroupedFitOptions } from './grouped-fit.js';
import type { Scoring } from './scoring.js';
import { Selector, supportAmong, type Support } from './selector.js';
import { eachTrial, trial, validationOptions } from './validation.js';

export interface SequentialOptions<Base extends Member = Member> extends FoldOptions {
  /** The model whose cross-validated score judges each set of columns. */
  estimator: Base;
  /** A count, or a share below 1. Default: `'auto'`, which is half, or else what `tol` decides. */
  nFeaturesToSelect: number | 'auto';
  /** With `'auto'`, stop at a step that raises the score by less than this. Default: null. */
  tol: number | null;
  /** Add columns to none, or drop them from all. Default: `'forward'`. */
  direction: 'forward' | 'backward';
  /** Default: null, for the estimator's own `score`. */
  scoring: Scoring<Base, Table, Label>;
}

/**
 * Chooses columns greedily: each step adds, or drops, the one that leaves the best cross-validated score.
 *
 * @example
 * new SequentialFeatureSelector({ estimator: new Ridge(), nFeaturesToSelect: 3 }).fit(X, y).getSupport();
 */
export class SequentialFeatureSelector<Base extends Member = Member> extends Selector<
  SequentialOptions<Base>,
  Support
> {
  static override readonly type = 'SequentialFeatureSelector';

  constructor(options: Partial<SequentialOptions<Base>> & { estimator: Base }) {
    const size = either(integer(1), rule<number>('a share between 0 and 1', isShare));
    const spec = {
      estimator: required(memberWith<Base>(), 'SequentialFeatureSelector needs { estimator }.'),
      nFeaturesToSelect: option(either(size, oneOf('auto')), 'auto'),
      tol: option(orNull(finite()), null),
      direction: option(oneOf('forward', 'backward'), 'forward'),
      ...validationOptions(),
    };
    super(options, spec as OptionSpec<SequentialOptions<Base>>);
  }

  /** @internal */
  override get traits(): Traits {
    return traitsOf(this.options.estimator);
  }

  /** The number of columns kept. */
  get nFeaturesToSelect(): number {
    return this.state.support.length;
  }

  override fit(X: MatrixLike, y?: ArrayLike<unknown> | null, options?: GroupedFitOptions): this {
    const checked = checkGroupedFit('fit', options);
    return complete(this.commit(this.learn(X, y, checked.sampleWeight, checked.groups)), checked);
  }

  override async fitAsync(
    X: MatrixLike,
    y?: ArrayLike<unknown> | null,
    options?: GroupedFitOptions,
  ): Promise<this> {
    const checked = checkGroupedFit('fitAsync', options);
    return completeAsync(this.commit(this.learn(X, y, checked.sampleWeight, checked.groups)), checked);
  }

  /** @internal Groups that come from an outer estimator give way to a splitter that has no use for them. */
  override fitting(X: unknown, y: unknown, sampleWeight: unknown, groups?: unknown): Work<this> {
    return super.fitting(X, y, sampleWeight, ignoresGroups(this.options.cv) ? null : groups);
  }

  protected override learn(
    X: unknown,
    y: unknown,
    sampleWeight: unknown,
    groups?: unknown,
  ): Work<Support & Fitted> {
    return this.study(X, y, sampleWeight, groups);
  }

  protected *study(
    input: unknown,
    y: unknown,
    sampleWeight: unknown,
    groups?: unknown,
  ): Work<Support & Fitted> {
    const { estimator, scoring, direction, nFeaturesToSelect: asked, tol } = this.options;
    const X = yield* tableOf(readRows('X', input, this.traits));
    const { cols } = X;
    const data = yield* readDataset([estimator], X, y, { sampleWeight, groups, scoring });
    if (data.isPairwise)
      throw new InputError('A precomputed X has no features to choose among. Pass the rows themselves.');
    const folds = foldsOf(data, this.options);
    const isForward = direction === 'forward';
    const leastGain = asked === 'auto' ? tol : null;
    const size = asked === 'auto' ? 0.5 : asked;
    const wanted =
      leastGain !== null ? (isForward ? cols : 1) : size < 1 ? Math.max(1, Math.floor(size * cols)) : size;
    if (wanted > cols)
      throw new InputError(`nFeaturesToSelect is ${wanted}, but X has only ${cols} columns.`);

    const all = rowOrder(cols);
    const moved = new Set<number>();
    const supportWith = (next: number): Int32Array =>
      all.filter((col) => (moved.has(col) || col === next) === isForward);
    const steps = isForward ? wanted : cols - wanted;
    for (let reached = -Infinity; moved.size < steps;) {
      const open = all.filter((col) => !moved.has(col));
      const means = new Float64Array(open.length);
      yield* withoutProgress(
        eachTrial(data, folds, open.length, function* (train, test, index) {
          const support = supportWith(open[index]);
          const narrowed = (part: Part): Part => ({ ...part, X: takeColumns(part.X as Table, support) });
          means[index] += (yield* trial(estimator, scoring, narrowed(train), narrowed(test))) / folds.length;
        }),
      );
      // Columns that add nothing tie, but for rounding.
      const best = means.reduce(
        (top, mean, index) => (mean - 1e-12 * Math.abs(mean) > means[top] ? index : top),
        0,
      );
      if (leastGain !== null && means[best] - reached < leastGain) break;
      reached = means[best];
      moved.add(open[best]);
      yield progress(moved.size, steps);
    }
    return { nFeaturesIn: cols, support: supportWith(-1) };
  }

  protected stateRules({ nFeaturesIn }: Fitted): StateRules<Support> {
    return { support: supportAmong(nFeaturesIn) };
  }
}
