import type { Fitted } from '../core/estimator.js';
import type { Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import { MISSING } from '../core/records/vocabulary.js';
import type { MatrixLike } from '../core/rows.js';
import { oneOf, rule } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import type { FittedColumns } from './cell-transformer.js';
import { Encoder, encoderOptions, type Decoded, type EncoderOptions } from './encoder.js';
import { countLevels, type Levels } from './levels.js';
import { fillOutput } from './output.js';

export interface OrdinalEncoderOptions extends EncoderOptions {
  /** An unseen category gives `unknownValue` ('useEncodedValue', the default), or is refused. */
  handleUnknown: 'useEncodedValue' | 'error';
  /** Default: NaN. */
  unknownValue: number;
  /** What a missing value gives. Default: NaN. */
  encodedMissingValue: number;
}

/**
 * Replaces each category by its place among those of its column: 0, 1, 2, … It takes rows or records.
 *
 * @example
 * new OrdinalEncoder({ categories: [['S', 'M', 'L']] }).fitTransform([['L'], ['S']]); // 2; 0
 */
export class OrdinalEncoder extends Encoder<OrdinalEncoderOptions, Matrix> {
  static override readonly type = 'OrdinalEncoder';

  constructor(options: Partial<OrdinalEncoderOptions> = {}) {
    const code = rule<number>(
      'a whole number or NaN',
      (value) => Number.isInteger(value) || Number.isNaN(value),
    );
    super(options, {
      ...encoderOptions(),
      handleUnknown: option(oneOf('useEncodedValue', 'error'), 'useEncodedValue'),
      unknownValue: option(code, NaN),
      encodedMissingValue: option(code, NaN),
    });
  }

  /** The category of each code. An unknown or missing one gives `null`. */
  inverseTransform(X: MatrixLike): Decoded[] {
    const { unknownValue, encodedMissingValue } = this.options;
    const none = [NaN, unknownValue, encodedMissingValue];
    return this.decode(
      X,
      this.state.columns.map(() => 1),
      ([code]) => (none.includes(code) ? -1 : code < 0 ? NaN : code),
    );
  }

  protected settle(found: Levels): Levels {
    const levels = { ...found, missing: false };
    for (const name of ['unknownValue', 'encodedMissingValue'] as const) {
      const code = this.options[name];
      if (code >= 0 && code < countLevels(levels))
        throw new InputError(`${name} is ${code}, which is the code of a category. Use another, such as -1.`);
    }
    return levels;
  }

  protected convert(X: unknown, state: FittedColumns<Levels> & Fitted): Work<Matrix> {
    const { unknownValue, encodedMissingValue } = this.options;
    return fillOutput(
      this.tableLike(X, state),
      state.columns.map(() => 1),
      false,
      (j, column, output) => {
        const found = this.read(column, state.columns[j]);
        for (let i = 0; i < found.length; i++)
          output.put(
            i,
            0,
            found[i] >= 0 ? found[i] : found[i] === MISSING ? encodedMissingValue : unknownValue,
          );
      },
    ) as Work<Matrix>;
  }

  protected nameColumns(namesIn: string[]): string[] {
    return namesIn;
  }
}
