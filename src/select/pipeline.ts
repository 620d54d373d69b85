import type { Labelled } from '../core/classifier.js';
import { isList, isRecord } from '../core/describe.js';
import { Estimator, type Fitted, type StateRules, type Traits } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import type { Matrix } from '../core/matrix.js';
import {
  fittedCopiesOf,
  cloneMember,
  fitMember,
  fitTransformMember,
  has,
  nameOf,
  takesWeights,
  type Member,
} from '../core/member.js';
import { traitsOf } from '../core/member-input.js';
import { required } from '../core/options.js';
import type { MatrixLike } from '../core/rows.js';
import { rule } from '../core/rules.js';
import type { ScoreOptions } from '../core/scores.js';
import { readFeatureNames } from '../core/transformer.js';
import { withoutProgress, complete, completeAsync, type Supervision, type Work } from '../runtime/work.js';
import { ask, call, checkSteps, handOver, lastOf, prepare, widthOf } from './chain.js';
import { checkGroupedFit, type GroupedFitOptions } from './grouped-fit.js';
import { nameCoef, nameImportances } from './named.js';
import { offer, offerAnswers, passOnRefusal, type Offered } from '../core/offer.js';
import type { InputOf, Last, OutputOf, PredictionOf, TargetOf } from './pipeline-types.js';

export interface PipelineOptions<Steps extends readonly Member[] = readonly Member[]> {
  /** Transformers, and last any estimator. They serve as patterns: the pipeline fits copies of them. */
  steps: Steps;
}

interface FittedSteps extends Fitted {
  steps: Member[];
}

/**
 * Transformers and a final estimator, chained into one estimator. Each step is fitted on what the one before it
 * makes, and later input takes the same path. A pipeline has the methods that its last step has.
 *
 * @example
 * new Pipeline([new StandardScaler(), new LogisticRegression()]).fit(X, y).predict(X);
 */
export class Pipeline<const Steps extends readonly Member[] = readonly Member[]> extends Estimator<
  PipelineOptions<Steps>,
  FittedSteps
> {
  static override readonly type = 'Pipeline';

  declare readonly '~label': TargetOf<Last<Steps>>;
  /** The last step's classes. */
  declare readonly classes: Last<Steps> extends Labelled<Label> ? this['~label'][] : Label[] | undefined;
  declare predict: Offered<
    Last<Steps>,
    'predict',
    (X: InputOf<Steps>) => PredictionOf<Last<Steps>, this['~label']>
  >;
  declare predictAsync: Offered<
    Last<Steps>,
    'predict',
    (X: InputOf<Steps>, options?: Supervision) => Promise<PredictionOf<Last<Steps>, this['~label']>>
  >;
  declare predictProba: Offered<Last<Steps>, 'predictProba', (X: InputOf<Steps>) => Matrix>;
  declare predictLogProba: Offered<Last<Steps>, 'predictLogProba', (X: InputOf<Steps>) => Matrix>;
  declare decisionFunction: Offered<Last<Steps>, 'decisionFunction', (X: InputOf<Steps>) => Matrix>;
  declare score: Offered<
    Last<Steps>,
    'score',
    (X: InputOf<Steps>, y: ArrayLike<Label>, options?: ScoreOptions) => number
  >;
  declare transform: Offered<Last<Steps>, 'transform', (X: InputOf<Steps>) => OutputOf<Last<Steps>>>;
  declare transformAsync: Offered<
    Last<Steps>,
    'transform',
    (X: InputOf<Steps>, options?: Supervision) => Promise<OutputOf<Last<Steps>>>
  >;
  declare fitTransform: Offered<
    Last<Steps>,
    'transform',
    (X: InputOf<Steps>, y?: ArrayLike<unknown> | null, options?: GroupedFitOptions) => OutputOf<Last<Steps>>
  >;
  /** Present when every step has one. */
  declare inverseTransform: Offered<Steps[number], 'inverseTransform', (X: MatrixLike) => Matrix>;

  constructor(steps: Steps);
  // The form that `clone` and `load` use. As one signature, the two would leave `load` with `never` for Steps.
  constructor(options: PipelineOptions<Steps>);
  constructor(steps: Steps | PipelineOptions<Steps>) {
    const list = rule<Steps>(
      'a list of one or more estimators',
      (value) => isList(value) && value.length > 0,
    );
    const given = isRecord(steps) && !has(steps, 'fit') ? steps : { steps };
    super(given as PipelineOptions<Steps>, {
      steps: required(list, 'Pipeline needs its steps: new Pipeline([transformer, …, estimator]).'),
    });
    checkSteps(this.options.steps);
    this.#offerMethods(this.options.steps);
  }

  /** @internal A model that would ignore weights must not pass for one that takes them, whatever comes before it. */
  override get traits(): Traits {
    const { steps } = this.options;
    const weighed = has(lastOf(steps), 'predict') ? steps.slice(-1) : steps;
    return { ...traitsOf(steps[0]), weights: weighed.some(takesWeights) };
  }

  /** The fitted steps; before `fit`, those given. */
  get steps(): Steps {
    return (this.isFitted ? Object.freeze([...this.state.steps]) : this.options.steps) as Steps;
  }

  /** Fits a copy of each step in turn. Weights and groups go to the steps that take them. A fit that fails changes nothing. */
  fit<Given extends this['~label']>(
    X: InputOf<Steps>,
    y?: ArrayLike<Given> | null,
    options?: GroupedFitOptions,
  ): this & Labelled<Given> {
    const checked = checkGroupedFit('fit', options);
    return complete(this.fitting(X, y, checked.sampleWeight, checked.groups), checked) as this &
      Labelled<Given>;
  }

  /** `fit`, with the event loop kept alive. Leave X and y unchanged until it settles. */
  async fitAsync<Given extends this['~label']>(
    X: InputOf<Steps>,
    y?: ArrayLike<Given> | null,
    options?: GroupedFitOptions,
  ): Promise<this & Labelled<Given>> {
    const checked = checkGroupedFit('fitAsync', options);
    return completeAsync(this.fitting(X, y, checked.sampleWeight, checked.groups), checked) as Promise<
      this & Labelled<Given>
    >;
  }

  /** The names of the columns that the last transformer makes: those to which a final model's coefficients belong. */
  featureNamesOut(namesIn?: readonly string[]): string[] {
    const steps = this.#flatSteps();
    return this.#namesAfter(has(lastOf(steps), 'transform') ? steps : steps.slice(0, -1), namesIn);
  }

  /** The last step's coefficients, by name. With more than two classes, say for which; with two, they favour the second. */
  namedCoef(label?: Label): Record<string, number> {
    const steps = this.#flatSteps();
    return nameCoef(lastOf(steps), this.#namesAfter(steps.slice(0, -1)), label);
  }

  /** The last step's `featureImportances`, by name, the largest first. */
  namedImportances(): Record<string, number> {
    const steps = this.#flatSteps();
    return nameImportances(lastOf(steps), this.#namesAfter(steps.slice(0, -1)));
  }

  /** @internal */
  override fitting(X: unknown, y: unknown, sampleWeight: unknown, groups?: unknown): Work<this> {
    return this.options.steps.some(takesWeights)
      ? this.commit(this.learn(X, y, sampleWeight, groups))
      : super.fitting(X, y, sampleWeight, groups);
  }

  /** @internal */
  override asSteps(): string {
    const spell = (step: Member): string =>
      step instanceof Estimator ? step.asSteps() : `new ${nameOf(step)}(…)`;
    return this.options.steps.map(spell).join(', ');
  }

  protected *learn(X: unknown, y: unknown, sampleWeight: unknown, groups?: unknown): Work<FittedSteps> {
    const steps = this.options.steps.map((step) => cloneMember(step));
    const weights = (sampleWeight ?? null) as ArrayLike<number> | null;
    const weightsFor = (step: Member): ArrayLike<number> | null => (takesWeights(step) ? weights : null);
    let input = X;
    for (const [i, step] of steps.slice(0, -1).entries())
      input = handOver(
        steps,
        i,
        yield* withoutProgress(fitTransformMember(step, input, y, weightsFor(step), groups)),
      );
    yield* fitMember(lastOf(steps), input, y, weightsFor(lastOf(steps)), groups);
    return { nFeaturesIn: widthOf(steps[0], X), steps };
  }

  protected stateRules(): StateRules<Omit<FittedSteps, keyof Fitted>> {
    return { steps: fittedCopiesOf(this.options.steps) };
  }

  /** The fitted steps, with those of any pipeline among them in its place. */
  #flatSteps(): Member[] {
    return this.state.steps.flatMap((step) => (#flatSteps in step ? step.#flatSteps() : step));
  }

  #namesAfter(transformers: Member[], namesIn?: readonly string[]): string[] {
    if (transformers.length === 0) return readFeatureNames(namesIn, this.nFeaturesIn);
    return transformers.reduce<unknown>(
      (names, step) => call(step, 'featureNamesOut', names),
      namesIn,
    ) as string[];
  }

  #offerMethods(steps: readonly Member[]): void {
    const last = lastOf(steps);
    offerAnswers(
      this,
      last,
      () => lastOf(this.state.steps),
      (question, X) => ask(this.state.steps, question, X),
    );
    for (const method of ['predictLogProba', 'score'].filter((name) => has(last, name)))
      offer(this, {
        [method]: (X: unknown, ...rest: unknown[]): unknown =>
          call(lastOf(this.state.steps), method, complete(prepare(this.state.steps, X)), ...rest),
      });
    if (has(last, 'transform'))
      offer(this, {
        fitTransform: (X: unknown, y: unknown, options?: GroupedFitOptions): unknown =>
          call(this.fit(X as never, y as never, options), 'transform', X),
      });
    passOnRefusal(this, last);
    if (steps.every((step) => has(step, 'inverseTransform'))) {
      offer(this, {
        inverseTransform: (X: unknown): unknown =>
          this.state.steps.reduceRight((rows, step) => call(step, 'inverseTransform', rows), X),
      });
    }
  }
}
