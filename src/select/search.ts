import type { Labelled } from '../core/classifier.js';
import { isRecord } from '../core/describe.js';
import { Estimator, type Fitted, type StateRules, type Traits } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import type { Matrix } from '../core/matrix.js';
import type { MatrixLike } from '../core/rows.js';
import { traitsOf } from '../core/member-input.js';
import { askMember, fittedCopyOf, has, memberWith, type Member } from '../core/member.js';
import { offer, offerAnswers, passOnRefusal, type Offered } from '../core/offer.js';
import { checkOptions, option, required, snapshot, type Option, type OptionSpec } from '../core/options.js';
import { anything, boolean, integer, oneOf, rule } from '../core/rules.js';
import type { ScoreOptions } from '../core/scores.js';
import { NotFittedError } from '../runtime/errors.js';
import {
  complete,
  completeAsync,
  warning,
  withoutProgress,
  type Supervision,
  type Work,
} from '../runtime/work.js';
import { call, widthOf } from './chain.js';
import { eachContestant } from './contest.js';
import { fitCopy, readDataset, readSample } from './dataset.js';
import { foldsOf, ignoresGroups, type FoldOptions } from './folds.js';
import { checkGrid, tuned, type Candidate, type Grid, type Params } from './grid.js';
import { checkGroupedFit, type GroupedFitOptions } from './grouped-fit.js';
import type { OutputOf, PredictionOf, TargetOf } from './pipeline-types.js';
import { scoreOn } from './scoring.js';
import {
  deviationOf,
  meanOf,
  trial,
  validationOptions,
  type InputTo,
  type ScoringOptions,
} from './validation.js';

export interface SearchOptions<Base extends Member = Member>
  extends FoldOptions, ScoringOptions<Base, TargetOf<Base> & Label> {
  /** The pattern of every candidate. */
  estimator: Base;
  /** Whether the best candidate is then fitted on all the rows. Default: true. */
  refit: boolean;
}

interface Outcome<Chosen = Params> {
  params: Chosen;
  /** One for each fold; NaN from the fold on which the candidate failed. */
  testScores: Float64Array;
  /** Why the candidate failed, or null. */
  error: string | null;
}

export interface SearchResult<Chosen = Params> extends Outcome<Chosen> {
  meanTestScore: number;
  stdTestScore: number;
  /** 1 for the best; null for a candidate that failed. */
  rankTestScore: number | null;
}

interface Found extends Fitted {
  outcomes: Outcome[];
  bestIndex: number;
  best: Member | null;
}

/** One value of each list or distribution in a grid. */
export type ParamsOf<Given> = Given extends readonly (infer One)[]
  ? ParamsOf<One>
  : { [Name in keyof Given]: ValueOf<Given[Name]> };

type ValueOf<Axis> = Axis extends (...args: never[]) => infer Value
  ? Value
  : Axis extends ArrayLike<infer Value>
    ? Value
    : Axis extends { distribution: string }
      ? number
      : ParamsOf<Axis>;

/** A method that makes `Answer` of rows, where the estimator has one called `Name`. */
type Asked<Base, Name extends string, Answer> = Offered<Base, Name, (X: InputTo<Base>) => Answer>;
type AskedAsync<Base, Name extends string, Answer> = Offered<
  Base,
  Name,
  (X: InputTo<Base>, options?: Supervision) => Promise<Answer>
>;

export function searchOptions<Base extends Member>(usage: string): OptionSpec<SearchOptions<Base>> {
  const spec = {
    estimator: required(memberWith<Base>(), usage),
    ...validationOptions(),
    refit: option(boolean(), true),
  };
  return spec as OptionSpec<SearchOptions<Base>>;
}

export function gridOption<Given>(usage: string): Option<Given> {
  const grids = (value: unknown): boolean => [value].flat().length > 0 && [value].flat().every(isRecord);
  return required(
    rule('an object that lists values for each option, or a list of such objects', grids),
    usage,
  );
}

/** Tries candidates by cross-validation, and then stands for the best, whose methods it has. */
export abstract class Search<
  Base extends Member,
  Options extends SearchOptions<Base>,
  Chosen,
> extends Estimator<Options, Found> {
  declare readonly '~label': TargetOf<Base>;
  declare readonly classes: Base extends { classes: Label[] } ? this['~label'][] : Label[] | undefined;
  declare predict: Asked<Base, 'predict', PredictionOf<Base, this['~label']>>;
  declare predictAsync: AskedAsync<Base, 'predict', PredictionOf<Base, this['~label']>>;
  declare predictProba: Asked<Base, 'predictProba', Matrix>;
  declare predictLogProba: Asked<Base, 'predictLogProba', Matrix>;
  declare decisionFunction: Asked<Base, 'decisionFunction', Matrix>;
  declare transform: Asked<Base, 'transform', OutputOf<Base>>;
  declare transformAsync: AskedAsync<Base, 'transform', OutputOf<Base>>;
  declare inverseTransform: Offered<Base, 'inverseTransform', (X: MatrixLike) => Matrix>;
  declare featureNamesOut: Offered<Base, 'featureNamesOut', (namesIn?: readonly string[]) => string[]>;

  protected readonly grids: Grid[];

  protected constructor(given: Partial<Options>, spec: OptionSpec<Options>, gridName: keyof Options) {
    super(given, spec);
    const { estimator } = this.options;
    this.grids = [this.options[gridName]].flat() as Grid[];
    for (const grid of this.grids) checkGrid(estimator, grid, gridName !== 'paramGrid');
    this.#offerMethodsOf(estimator);
    passOnRefusal(this, estimator);
  }

  /** @internal */
  override get traits(): Traits {
    return traitsOf(this.options.estimator);
  }

  /** Every candidate, in the order in which they were tried. */
  get results(): SearchResult<Chosen>[] {
    const { outcomes } = this.state;
    const means = outcomes.map(({ testScores }) => meanOf(testScores));
    const ranks = new Map<number, number>();
    const scored = Float64Array.from(means.filter((mean) => !Number.isNaN(mean)));
    scored.sort().forEach((mean, i) => ranks.set(mean, scored.length - i));
    return outcomes.map(({ params, testScores, error }, i) => ({
      params: snapshot(params) as Chosen,
      meanTestScore: means[i],
      stdTestScore: deviationOf(testScores),
      rankTestScore: ranks.get(means[i]) ?? null,
      testScores: testScores.slice(),
      error,
    }));
  }

  /** The best candidate's place in `results`. A tie goes to the first. */
  get bestIndex(): number {
    return this.state.bestIndex;
  }

  get bestParams(): Chosen {
    return snapshot(this.state.outcomes[this.bestIndex].params) as Chosen;
  }

  /** The best candidate's mean score over the folds. */
  get bestScore(): number {
    return meanOf(this.state.outcomes[this.bestIndex].testScores);
  }

  /** The best candidate, fitted on all the rows. */
  get bestEstimator(): Base & Labelled<this['~label'] & Label> {
    const { best } = this.state;
    if (best) return best as Base & Labelled<this['~label'] & Label>;
    throw new NotFittedError(`With refit: false, ${this.type} keeps no model. Leave refit out.`);
  }

  /** Scores every candidate on every fold. A fit that fails leaves the search as it was. */
  fit<Given extends this['~label']>(
    X: InputTo<Base>,
    y?: ArrayLike<Given> | null,
    options?: GroupedFitOptions,
  ): this & Labelled<Given & Label> {
    const checked = checkGroupedFit('fit', options);
    return complete(this.commit(this.learn(X, y, checked.sampleWeight, checked.groups)), checked) as this &
      Labelled<Given & Label>;
  }

  /** `fit`, with the event loop kept alive. Leave X and y unchanged until it settles. */
  async fitAsync<Given extends this['~label']>(
    X: InputTo<Base>,
    y?: ArrayLike<Given> | null,
    options?: GroupedFitOptions,
  ): Promise<this & Labelled<Given & Label>> {
    const checked = checkGroupedFit('fitAsync', options);
    return completeAsync(
      this.commit(this.learn(X, y, checked.sampleWeight, checked.groups)),
      checked,
    ) as Promise<this & Labelled<Given & Label>>;
  }

  /** The best estimator's score, by `scoring`. */
  score(X: InputTo<Base>, y?: ArrayLike<Label> | null, options: ScoreOptions = {}): number {
    const model = this.bestEstimator;
    const { scoring } = this.options;
    const { sampleWeight } = checkOptions<ScoreOptions>('score', options, {
      sampleWeight: { rule: anything() },
    });
    const sample = complete(readSample(model, X, y, { sampleWeight, scoring }));
    return complete(scoreOn({ model, seen: null }, scoring, sample));
  }

  /** @internal Groups that come from an outer estimator give way to a splitter that has no use for them. */
  override fitting(X: unknown, y: unknown, sampleWeight: unknown, groups?: unknown): Work<this> {
    return this.commit(this.learn(X, y, sampleWeight, ignoresGroups(this.options.cv) ? null : groups));
  }

  /** @internal */
  override adopt(state: unknown): this {
    super.adopt(state);
    if (this.state.best) this.#offerMethodsOf(this.state.best);
    return this;
  }

  protected abstract candidates(): Candidate[];

  protected *learn(X: unknown, y: unknown, sampleWeight: unknown, groups?: unknown): Work<Found> {
    const { estimator, scoring, refit } = this.options;
    const candidates = this.candidates();
    const errors = new Map<number, unknown>();
    const [models, places]: [Member[], number[]] = [[], []];
    for (const [i, candidate] of candidates.entries()) {
      try {
        models.push(tuned(estimator, ...candidate));
        places.push(i);
      } catch (error) {
        errors.set(i, error);
      }
      yield;
    }
    if (models.length === 0) throw errors.get(0);

    const data = yield* readDataset(models, X, y, { sampleWeight, groups, scoring });
    const folds = foldsOf(data, this.options);
    const scores = candidates.map(() => new Float64Array(folds.length).fill(NaN));
    yield* eachContestant(data, folds, { models, scoring }, function* (model, train, test, index, fold) {
      const i = places[index];
      try {
        if (!errors.has(i)) scores[i][fold] = yield* trial(model, scoring, train, test);
      } catch (error) {
        errors.set(i, error);
      }
    });
    const finishers = places.filter((i) => !errors.has(i));
    if (finishers.length === 0) throw errors.get(places[0]);
    const outcomes = candidates.map(([, params], i) => ({
      params,
      testScores: scores[i],
      error: errors.has(i) ? String(errors.get(i)) : null,
    }));
    if (errors.size > 0) {
      const [first] = errors.values();
      yield warning(
        'candidate-failed',
        `${errors.size} of the ${outcomes.length} candidates of ${this.type} failed; see its results. ${String(first)}`,
      );
    }

    const bestIndex = finishers.reduce((best, i) => (meanOf(scores[i]) > meanOf(scores[best]) ? i : best));
    const best = refit ? yield* withoutProgress(fitCopy(models[places.indexOf(bestIndex)], data)) : null;
    if (best) this.#offerMethodsOf(best);
    return { nFeaturesIn: widthOf(best ?? ({} as Member), X), outcomes, bestIndex, best };
  }

  protected stateRules({ outcomes }: Found): StateRules<Omit<Found, keyof Fitted>> {
    const isOutcome = (value: unknown): boolean =>
      isRecord(value) &&
      isRecord(value.params) &&
      value.testScores instanceof Float64Array &&
      value.testScores.length > 0 &&
      (value.testScores.some(Number.isNaN) ? typeof value.error === 'string' : value.error === null);
    const { estimator, refit } = this.options;
    return {
      outcomes: rule('a list of results', (value) => Array.isArray(value) && value.every(isOutcome)),
      bestIndex: rule(
        'the place of a result with scores',
        (i) => integer(0).accepts(i) && outcomes.at(i)?.error === null,
      ),
      best: refit ? fittedCopyOf(estimator) : oneOf(null),
    };
  }

  #offerMethodsOf(model: Member): void {
    offerAnswers(
      this,
      model,
      () => this.bestEstimator,
      (question, X) => askMember(this.bestEstimator, question, X),
    );
    for (const method of ['predictLogProba', 'inverseTransform', 'featureNamesOut'])
      if (has(model, method))
        offer(this, { [method]: (input: unknown): unknown => call(this.bestEstimator, method, input) });
  }
}
