import { describe, isRecord } from '../core/describe.js';
import { checkOptions } from '../core/options.js';
import type { ColumnType } from '../core/records/cells.js';
import { boolean, either, finite, integer, listOf, oneOf, rule, type Rule } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';

export type DateOrder = 'dmy' | 'mdy' | 'ymd';

type Spellings = ArrayLike<string | number>;

/** Each of these but `target` is worked out from the file, and is asked for only where the file is ambiguous. */
export interface CsvOptions {
  /** The column to return as `y`. Case and outer spaces are ignored. */
  target?: string;
  /** What separates the fields. */
  delimiter?: string;
  decimal?: '.' | ',';
  /** What groups the digits of large numbers. */
  thousands?: '.' | ',' | ' ' | "'";
  /** How to read 03/04/2026. */
  dateOrder?: DateOrder;
  /** `true`: the file has a header. `false`: it has none. A number: the header's line, from 1. A list: the names, for a file with no header. */
  header?: boolean | number | readonly string[];
  /** More ways to spell a missing value; or `{ only }`, to replace the usual ones. An empty cell is always missing. */
  missing?: Spellings | { only: Spellings };
  /** The types of some columns, by name. */
  columns?: Readonly<Record<string, ColumnType>>;
  /** Whether a row may leave out its last fields, which are then missing. */
  shortRows?: boolean;
}

export function checkCsvOptions(given: unknown): CsvOptions {
  const text = rule<string>('a string', (value) => typeof value === 'string');
  const spellings = listOf(either(text, finite()));
  const type = oneOf('number', 'string', 'boolean', 'date');
  const options = checkOptions<CsvOptions>('readCsv', given, {
    target: { rule: text },
    delimiter: {
      rule: rule(
        'a string with no quote or line break',
        (value) => text.accepts(value) && /^[^"\r\n\ufeff]+$/.test(value),
      ),
    },
    decimal: { rule: oneOf('.', ',') },
    thousands: { rule: oneOf('.', ',', ' ', "'") },
    dateOrder: { rule: oneOf('dmy', 'mdy', 'ymd') },
    header: { rule: either(boolean(), either(integer(1), listOf(text) as Rule<readonly string[]>)) },
    missing: {
      rule: either(
        spellings,
        rule<{ only: Spellings }>(
          '{ only } with such a list',
          (value) => isRecord(value) && spellings.accepts(value.only),
        ),
      ),
    },
    columns: {
      rule: rule(
        `an object in which each value is ${type.expects}`,
        (value) => isRecord(value) && Object.values(value).every((item) => type.accepts(item)),
      ),
    },
    shortRows: { rule: boolean() },
  });
  if (options.decimal !== undefined && options.decimal === options.thousands)
    throw new InputError(
      `readCsv: decimal and thousands are both ${describe(options.decimal)}. They must differ.`,
    );
  return options;
}
