import { InputError } from '../runtime/errors.js';
import { complete, completeAsync, type Supervision, type Work } from '../runtime/work.js';
import { describe } from './describe.js';
import { checkSupervision, Estimator, type FitOptions, type Fitted, type StateRules } from './estimator.js';
import { readWeights } from './floats.js';
import { checkLabels, encodeLabels, sortedClasses, type EncodedLabels, type Label } from './labels.js';
import { readList, type MatrixLike, type Rows } from './rows.js';
import { meanOver, readScoreWeights, type ScoreOptions } from './scores.js';

export interface ClassificationData extends EncodedLabels {
  X: Rows;
  weights: Float64Array | null;
  /** Unchecked, for members that cross-validate. */
  groups?: unknown;
}

export interface FittedClassifier extends Fitted {
  classes: Label[];
}

/**
 * Carries the type of a model's labels; there is no such property at run time. `fit` returns the model
 * intersected with this, which narrows every method typed through `this`, so no class needs code for it.
 */
export interface Labelled<Given extends Label> {
  readonly '~label': Given;
}

/** A few fractions may be classes, such as half stars. Many are measurements. */
const MOST_FRACTIONAL_CLASSES = 20;

function labelsOf(codes: Int32Array, classes: Label[]): Label[] {
  const labels = new Array<Label>(codes.length);
  for (let i = 0; i < codes.length; i++) labels[i] = classes[codes[i]];
  return labels;
}

/** An estimator that predicts a label for each row, of the type that it was fitted on. */
export abstract class Classifier<
  Known extends Label = Label,
  Options extends object = object,
  Learned extends object = object,
  Input = MatrixLike,
> extends Estimator<Options, Learned & FittedClassifier> {
  declare readonly '~label': Known;

  /** The labels seen by `fit`, sorted. */
  get classes(): this['~label'][] {
    return this.state.classes.slice() as this['~label'][];
  }

  /** Learns from the rows of X and their labels, afresh. A fit that fails leaves the model as it was. */
  fit<Given extends this['~label']>(
    X: Input,
    y: ArrayLike<Given>,
    options?: FitOptions,
  ): this & Labelled<Given> {
    return this.fitNow(X, y, options) as this & Labelled<Given>;
  }

  /** `fit`, with the event loop kept alive. Leave X and y unchanged until it settles. */
  fitAsync<Given extends this['~label']>(
    X: Input,
    y: ArrayLike<Given>,
    options?: FitOptions,
  ): Promise<this & Labelled<Given>> {
    return this.fitLater(X, y, options) as Promise<this & Labelled<Given>>;
  }

  predict(X: Input): this['~label'][] {
    return complete(this.predicting(X));
  }

  /** `predict`, with the event loop kept alive. */
  async predictAsync(X: Input, options?: Supervision): Promise<this['~label'][]> {
    return completeAsync(this.predicting(X), checkSupervision('predictAsync', options));
  }

  /** The share of rows whose label is predicted correctly. */
  score(X: Input, y: ArrayLike<Label>, options: ScoreOptions = {}): number {
    const predicted = this.predict(X);
    const match = { owner: 'X', rows: predicted.length };
    checkLabels('y', readList('y', y, match), predicted[0]);
    return meanOver(match.rows, readScoreWeights('score', options, match), (i) =>
      Number(predicted[i] === y[i]),
    );
  }

  /** @internal A prediction, as work that an outer estimator can delegate to. */
  *predicting(X: unknown): Work<this['~label'][]> {
    const { state } = this;
    const codes = yield* this.classify(this.rowsLikeTraining(X), state);
    return labelsOf(codes, state.classes) as this['~label'][];
  }

  protected *learn(
    input: unknown,
    y: unknown,
    sampleWeight: unknown,
    groups?: unknown,
  ): Work<Learned & FittedClassifier> {
    const X = this.readInput(input);
    const match = { owner: 'X', rows: X.rows };
    const { classes, codes } = encodeLabels('y', readList('y', y, match));
    if (classes.length < 2) {
      throw new InputError(
        `y has only one class, ${describe(classes[0])}. ${this.type} needs rows from at least two.`,
      );
    }
    if (
      classes.length > MOST_FRACTIONAL_CLASSES &&
      classes.some((label) => typeof label === 'number' && label % 1 !== 0)
    ) {
      throw new InputError(
        `y has ${classes.length} different numbers, with fractions, and ${this.type} predicts classes. Use a regressor, or make the labels strings.`,
      );
    }
    const learned = yield* this.train({
      X,
      classes,
      codes,
      weights: readWeights(sampleWeight, match),
      groups,
    });
    return { nFeaturesIn: X.cols, classes, ...learned };
  }

  protected stateRules(
    state: Learned & FittedClassifier,
  ): StateRules<Omit<Learned & FittedClassifier, keyof Fitted>> {
    const rules: object = { classes: sortedClasses(), ...this.learnedRules(state) };
    return rules as StateRules<Omit<Learned & FittedClassifier, keyof Fitted>>;
  }

  protected abstract train(data: ClassificationData): Work<Learned>;

  /** Each row's place in `classes`. */
  protected abstract classify(X: Rows, state: Learned & FittedClassifier): Work<Int32Array>;

  protected abstract learnedRules(state: Learned & FittedClassifier): StateRules<Learned>;
}
