import { complete, completeAsync, type Supervision, type Work } from '../runtime/work.js';
import { checkSupervision, Estimator, type FitOptions, type Fitted } from './estimator.js';
import { readWeights } from './floats.js';
import { readColumn, readRows, type MatrixLike, type Rows } from './rows.js';
import { determination, readScoredPairs, type ScoreOptions } from './scores.js';

export interface RegressionData {
  X: Rows;
  /** One column. */
  y: Rows;
  weights: Float64Array | null;
  /** Unchecked, for members that cross-validate. */
  groups?: unknown;
}

export function readRegressionData(X: Rows, target: unknown, sampleWeight: unknown): RegressionData {
  const match = { owner: 'X', rows: X.rows };
  return { X, y: readColumn('y', target, match), weights: readWeights(sampleWeight, match) };
}

/** An estimator that predicts a number for each row. */
export abstract class Regressor<
  Options extends object = object,
  Learned extends object = object,
> extends Estimator<Options, Learned & Fitted> {
  /** Learns from the rows of X and their targets, afresh. A fit that fails leaves the model as it was. */
  fit(X: MatrixLike, y: ArrayLike<number>, options?: FitOptions): this {
    return this.fitNow(X, y, options);
  }

  /** `fit`, with the event loop kept alive. Leave X and y unchanged until it settles. */
  fitAsync(X: MatrixLike, y: ArrayLike<number>, options?: FitOptions): Promise<this> {
    return this.fitLater(X, y, options);
  }

  predict(X: MatrixLike): Float64Array {
    return complete(this.predicting(X));
  }

  /** `predict`, with the event loop kept alive. */
  async predictAsync(X: MatrixLike, options?: Supervision): Promise<Float64Array> {
    return completeAsync(this.predicting(X), checkSupervision('predictAsync', options));
  }

  /** R² of the predictions for X: 1 is perfect, and 0 is no better than the mean of y. */
  score(X: MatrixLike, y: ArrayLike<number>, options: ScoreOptions = {}): number {
    return determination(readScoredPairs('score', ['y', y], ['X', this.predict(X)], options));
  }

  /** @internal A prediction, as work that an outer estimator can delegate to. */
  predicting(X: unknown): Work<Float64Array> {
    return this.estimate(this.rowsLikeTraining(X), this.state);
  }

  protected *learn(X: unknown, y: unknown, sampleWeight: unknown, groups?: unknown): Work<Learned & Fitted> {
    const data = readRegressionData(readRows('X', X, this.traits), y, sampleWeight);
    return { nFeaturesIn: data.X.cols, ...(yield* this.train({ ...data, groups })) };
  }

  protected abstract train(data: RegressionData): Work<Learned>;

  /** The state is passed in, so that a fit which ends meanwhile does not change an async prediction. */
  protected abstract estimate(X: Rows, state: Learned): Work<Float64Array>;
}
