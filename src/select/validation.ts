// What the functions that judge an estimator share: their options, and their two ways to run.
import type { Labelled } from '../core/classifier.js';
import { isRecord } from '../core/describe.js';
import { supervisionRules } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { sumOf } from '../core/lists.js';
import { memberWith, type Member } from '../core/member.js';
import { checkOptions, option, resolveOptions, type OptionSpec } from '../core/options.js';
import { anything } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { progress, type Supervision, type Work } from '../runtime/work.js';
import { fitCopy, partsOf, within, type Dataset, type Part, type RowOptions } from './dataset.js';
import { foldOptions, type FoldOptions } from './folds.js';
import type { InputOf } from './pipeline-types.js';
import { scoreOn, scoringOption, type Scoring, type Trained } from './scoring.js';
import type { Folds } from './splitters.js';

/** X, as the model takes it. Where nothing is known of the model, anything goes. */
export type InputTo<Model> = [InputOf<[Model]>] extends [never] ? unknown : InputOf<[Model]>;

export interface ScoringOptions<Model = never, Given extends Label = never> {
  /** Default: null, for the estimator's own `score`. */
  scoring: Scoring<Model & Labelled<Given>, InputTo<Model>, Given>;
}

export interface ValidationOptions<Model = never, Given extends Label = never>
  extends FoldOptions, ScoringOptions<Model, Given>, RowOptions, Supervision {}

/** A call's work, with what follows and stops it: the arguments of `complete` and `completeAsync`. */
export type Call<Result> = [Work<Result>, Supervision];

export function validationOptions(): OptionSpec<FoldOptions & ScoringOptions> {
  return { ...foldOptions(), scoring: scoringOption() };
}

/** Checks a call `(estimator, X, y, options)`, and hands its options to `work`. Lists with an entry a row are not copied. */
export function planCall<Options, Result>(
  call: string,
  [estimator, , y, given = {}]: readonly unknown[],
  spec: OptionSpec<Options>,
  work: (options: Options & RowOptions) => Work<Result>,
): Call<Result> {
  checkOptions(call, { estimator: estimator ?? null }, { estimator: { rule: memberWith() } });
  if (isRecord(y))
    throw new InputError(`${call} takes (estimator, X, y, options). Without a target, pass null as y.`);
  const perRow = option(anything(), null);
  const all = {
    ...spec,
    ...supervisionRules(),
    sampleWeight: perRow,
    ...('cv' in spec && { groups: perRow }),
  };
  const {
    sampleWeight = null,
    groups = null,
    ...rest
  } = checkOptions<Record<string, unknown>>(call, given, all);
  const options = { ...resolveOptions<object>(call, rest, all), sampleWeight, groups } as Options &
    RowOptions &
    Supervision;
  return [work(options), options];
}

export function* trainOn(pattern: Member, part: Part): Work<Trained> {
  return { model: yield* within(part, fitCopy(pattern, part)), seen: part.y };
}

/** The score on `test` of a copy of `pattern` that was fitted on `train`. */
export function* trial(pattern: Member, scoring: Scoring, train: Part, test: Part): Work<number> {
  return yield* within(test, scoreOn(yield* trainOn(pattern, train), scoring, test));
}

/** Calls `visit` for each of `count` things to try on each fold. A fold's rows are taken once, for all of them. */
export function* eachTrial(
  data: Dataset,
  folds: Folds,
  count: number,
  visit: (train: Part, test: Part, index: number, fold: number) => Work<unknown>,
): Work {
  let k = 0;
  for (const fold of folds) {
    const [train, test] = yield* partsOf(data, fold);
    for (let index = 0; index < count; index++) {
      yield* visit(train, test, index, k);
      yield progress(k * count + index + 1, folds.length * count);
    }
    k++;
  }
}

export function meanOf(values: Float64Array): number {
  return sumOf(values) / values.length;
}

export function deviationOf(values: Float64Array): number {
  const mean = meanOf(values);
  return Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)));
}
