import { InputError } from '../runtime/errors.js';
import { complete, completeAsync, type Supervision, type Work } from '../runtime/work.js';
import { counted, describe } from './describe.js';
import { checkSupervision, Estimator, type FitOptions, type Fitted } from './estimator.js';
import { readWeights } from './floats.js';
import type { Matrix } from './matrix.js';
import { readRows, type MatrixLike, type Rows } from './rows.js';

/** The given names of `count` columns, checked, or x0, x1, … */
export function readFeatureNames(given: unknown, count: number): string[] {
  if (given === undefined) return Array.from({ length: count }, (_, j) => `x${j}`);
  if (Array.isArray(given) && given.length === count && given.every((name) => typeof name === 'string'))
    return given.slice();
  throw new InputError(
    `featureNamesOut needs a list of ${counted(count, 'string')}, one for each column of X, and got ${describe(given)}.`,
  );
}

/** Where y is ignored, options in its place would be ignored with it, and the weights lost. */
export function refuseOptionsAsTarget(call: string, y: unknown): void {
  if (typeof y === 'object' && y !== null && !('length' in y))
    throw new InputError(
      `y is ${describe(y)}, where a list is needed. Pass options as ${call}(X, null, options).`,
    );
}

/** An estimator that turns each row of its input, of whatever form, into a row of numbers. */
export abstract class Transformer<
  Options extends object = object,
  Learned extends object = object,
  Input = MatrixLike,
  Output = Matrix,
> extends Estimator<Options, Learned & Fitted> {
  /** Learns from the rows of X, afresh; y is ignored unless it is needed. A fit that fails leaves the model as it was. */
  fit(X: Input, y?: ArrayLike<unknown> | null, options?: FitOptions): this {
    return this.fitNow(X, y, options);
  }

  /** `fit`, with the event loop kept alive. Leave X and y unchanged until it settles. */
  fitAsync(X: Input, y?: ArrayLike<unknown> | null, options?: FitOptions): Promise<this> {
    return this.fitLater(X, y, options);
  }

  transform(X: Input): Output {
    return complete(this.transforming(X));
  }

  /** `transform`, with the event loop kept alive. */
  async transformAsync(X: Input, options?: Supervision): Promise<Output> {
    return completeAsync(this.transforming(X), checkSupervision('transformAsync', options));
  }

  /** `fit`, then `transform` of the same rows. */
  fitTransform(X: Input, y?: ArrayLike<unknown> | null, options?: FitOptions): Output {
    return this.fit(X, y, options).transform(X);
  }

  /** The names of the columns that `transform` makes, from those of X: by default x0, x1, … */
  featureNamesOut(namesIn?: readonly string[]): string[] {
    return this.nameColumns(readFeatureNames(namesIn, this.nFeaturesIn));
  }

  /** @internal `transform`, as work that an outer estimator can delegate to. */
  transforming(X: unknown): Work<Output> {
    return this.convert(X, this.state);
  }

  protected learn(X: unknown, y: unknown, sampleWeight: unknown): Work<Learned & Fitted> {
    refuseOptionsAsTarget('fit', y);
    return this.study(X, y, sampleWeight);
  }

  /** Checks the input and works out the fitted state. */
  protected abstract study(X: unknown, y: unknown, sampleWeight: unknown): Work<Learned & Fitted>;

  /** Checks the input and transforms it. */
  protected abstract convert(X: unknown, state: Learned & Fitted): Work<Output>;

  protected abstract nameColumns(namesIn: string[]): string[];
}

export interface TransformationData {
  X: Rows;
  /** As given, unchecked. */
  y: unknown;
  weights: Float64Array | null;
}

/** A transformer of tables of numbers. */
export abstract class MatrixTransformer<
  Options extends object = object,
  Learned extends object = object,
> extends Transformer<Options, Learned> {
  protected *study(input: unknown, y: unknown, sampleWeight: unknown): Work<Learned & Fitted> {
    const X = readRows('X', input, this.traits);
    const weights = readWeights(sampleWeight, { owner: 'X', rows: X.rows });
    return { nFeaturesIn: X.cols, ...(yield* this.train({ X, y, weights })) };
  }

  protected convert(X: unknown, state: Learned & Fitted): Work<Matrix> {
    return this.apply(this.rowsLikeTraining(X), state);
  }

  protected abstract train(data: TransformationData): Work<Learned>;

  protected abstract apply(X: Rows, state: Learned): Work<Matrix>;
}
