import type { CsrMatrix } from '../core/csr-matrix.js';
import type { Fitted } from '../core/estimator.js';
import type { Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import { UNSEEN } from '../core/records/vocabulary.js';
import type { MatrixLike } from '../core/rows.js';
import { boolean, oneOf } from '../core/rules.js';
import { CapacityError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import type { FittedColumns } from './cell-transformer.js';
import { Encoder, encoderOptions, type Decoded, type EncoderOptions } from './encoder.js';
import { countLevels, nameLevels, poolOf, type Levels } from './levels.js';
import { fillOutput } from './output.js';

export interface OneHotEncoderOptions<Sparse extends boolean = boolean> extends EncoderOptions {
  /** Leaves out the first level of every column, or of those with two. Default: null. */
  drop: 'first' | 'ifBinary' | null;
  /** An unseen category gives zeros ('ignore', the default), joins the infrequent ones, or is refused. */
  handleUnknown: 'ignore' | 'infrequentIfExist' | 'error';
  /** Whether `transform` gives a CsrMatrix. Default: false. */
  sparseOutput: Sparse;
}

/** More dense columns than this from one column are identifiers or text, and would fill the memory with zeros. */
const MOST_DENSE_LEVELS = 5000;

/**
 * Gives each category a column, which holds 1 in the rows that have it and 0 elsewhere. It takes rows or records.
 *
 * @example
 * new OneHotEncoder().fitTransform([['red'], ['blue']]); // 0 1; 1 0
 */
export class OneHotEncoder<Sparse extends boolean = false> extends Encoder<
  OneHotEncoderOptions,
  Sparse extends true ? CsrMatrix : Matrix
> {
  static override readonly type = 'OneHotEncoder';

  constructor(options: Partial<OneHotEncoderOptions<Sparse>> = {}) {
    super(options, {
      ...encoderOptions(),
      drop: option(oneOf('first', 'ifBinary', null), null),
      handleUnknown: option(oneOf('ignore', 'infrequentIfExist', 'error'), 'ignore'),
      sparseOutput: option(boolean(), false),
    });
  }

  /** The category of each column's largest entry. Zeros give the one that `drop` left out, or else `null`. */
  inverseTransform(X: MatrixLike): Decoded[] {
    const { columns } = this.state;
    return this.decode(X, this.#widths(columns), (values, j) => {
      let best = -1;
      for (let k = 0; k < values.length; k++) if (values[k] > (best < 0 ? 0 : values[best])) best = k;
      return best + this.#skipped(columns[j]);
    });
  }

  protected settle(levels: Levels, place: string): Levels {
    const { sparseOutput, maxCategories } = this.options;
    if (sparseOutput || maxCategories !== null || levels.frequent <= MOST_DENSE_LEVELS) return levels;
    throw new CapacityError(
      `X at ${place} has ${levels.frequent} categories, and the limit is ${MOST_DENSE_LEVELS}. Set maxCategories, or sparseOutput: true.`,
    );
  }

  protected convert(
    X: unknown,
    state: FittedColumns<Levels> & Fitted,
  ): Work<Sparse extends true ? CsrMatrix : Matrix> {
    const { sparseOutput, handleUnknown } = this.options;
    return fillOutput(
      this.tableLike(X, state),
      this.#widths(state.columns),
      sparseOutput,
      (j, column, output) => {
        const levels = state.columns[j];
        const skipped = this.#skipped(levels);
        const unseen = handleUnknown === 'ignore' ? UNSEEN : poolOf(levels);
        const found = this.read(column, levels);
        for (let i = 0; i < found.length; i++) {
          const level = found[i] === UNSEEN ? unseen : found[i];
          if (level >= skipped) output.put(i, level - skipped, 1);
        }
      },
    ) as Work<never>;
  }

  protected nameColumns(namesIn: string[]): string[] {
    return this.state.columns.flatMap((levels, j) =>
      nameLevels(namesIn[j], levels).slice(this.#skipped(levels)),
    );
  }

  #skipped(levels: Levels): number {
    const { drop } = this.options;
    return Number(drop === 'first' || (drop === 'ifBinary' && countLevels(levels) === 2));
  }

  #widths(columns: Levels[]): number[] {
    return columns.map((levels) => Math.max(0, countLevels(levels) - this.#skipped(levels)));
  }
}
