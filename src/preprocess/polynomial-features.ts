import { inBatches } from '../core/batches.js';
import type { StateRules, Traits } from '../core/estimator.js';
import { Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import type { Rows } from '../core/rows.js';
import { boolean, integer } from '../core/rules.js';
import { batchRows } from '../core/transfer.js';
import { MatrixTransformer, type TransformationData } from '../core/transformer.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { countMonomials, expandRow, listMonomials, nameMonomials } from './monomials.js';
import { overflow } from './overflow.js';

export interface PolynomialFeaturesOptions {
  /** The most factors in a product. Default: 2. */
  degree: number;
  /** Whether to keep only products of different columns. Default: false. */
  interactionOnly: boolean;
  /** Whether the first column is all ones. Default: true. */
  includeBias: boolean;
}

const TRAITS: Traits = { weights: false };

/**
 * Every product of the columns up to a degree, with which a linear model can fit curves.
 *
 * @example
 * new PolynomialFeatures().fitTransform([[2, 3]]); // 1 2 3 4 6 9, for 1, a, b, a², a b, b²
 */
export class PolynomialFeatures extends MatrixTransformer<PolynomialFeaturesOptions> {
  static override readonly type = 'PolynomialFeatures';

  constructor(options: Partial<PolynomialFeaturesOptions> = {}) {
    super(options, {
      degree: option(integer(0), 2),
      interactionOnly: option(boolean(), false),
      includeBias: option(boolean(), true),
    });
    if (this.options.degree === 0 && !this.options.includeBias)
      throw new InputError(
        'PolynomialFeatures of degree 0 without includeBias has no columns. Raise degree.',
      );
  }

  /** @internal */
  override get traits(): Traits {
    return TRAITS;
  }

  get nOutputFeatures(): number {
    return countMonomials(this.nFeaturesIn, this.options) - this.#skipped;
  }

  /** Row k holds the power of each column of X in column k of the result. */
  get powers(): Matrix {
    const cols = this.nFeaturesIn;
    const { factors, parents } = listMonomials(cols, this.options);
    const { data } = new Matrix(factors.length, cols);
    for (let k = 1; k < factors.length; k++) {
      data.copyWithin(k * cols, parents[k] * cols, (parents[k] + 1) * cols);
      data[k * cols + factors[k]]++;
    }
    return new Matrix(this.nOutputFeatures, cols, data.slice(this.#skipped * cols));
  }

  /** The products left out at the start: the constant, or none. */
  get #skipped(): number {
    return this.options.includeBias ? 0 : 1;
  }

  /** There is nothing to learn but the number of columns, and that X can be expanded. */
  protected *train({ X }: TransformationData): Work<object> {
    countMonomials(X.cols, this.options);
    yield* inBatches(X, batchRows(X), () => undefined);
    return {};
  }

  protected *apply(X: Rows): Work<Matrix> {
    const monomials = listMonomials(X.cols, this.options);
    const skipped = this.#skipped;
    const expanded = new Matrix(X.rows, monomials.factors.length - skipped);
    const { data, cols: width } = expanded;
    const height = batchRows({ rows: X.rows, cols: Math.max(width, X.cols) });
    yield* inBatches(X, height, (values, from) => {
      for (let row = from, at = 0; at < values.length; row++, at += X.cols) {
        if (skipped === 0) data[row * width] = 1;
        if (!expandRow(values, at, monomials, data, row * width - skipped))
          throw overflow(`A product of the values in row ${row} of X`);
      }
    });
    return expanded;
  }

  protected nameColumns(namesIn: string[]): string[] {
    return nameMonomials(listMonomials(namesIn.length, this.options), namesIn).slice(this.#skipped);
  }

  protected stateRules({ nFeaturesIn }: { nFeaturesIn: number }): StateRules<object> {
    countMonomials(nFeaturesIn, this.options);
    return {};
  }
}
