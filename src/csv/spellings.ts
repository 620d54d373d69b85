// How people write a missing value, and true and false.
import { isRecord } from '../core/describe.js';
import { readDateParts } from './dates.js';
import { readNumeral } from './numbers.js';
import type { CsvOptions } from './options.js';

/** These mean nothing else, in any column. */
const GAP = /^(?:NA|NaN|nan|NaT|NULL|null|[Nn]\/[Aa]|#N\/?A|<NA>|\\N|\?)$/;
/** These may be categories, and are gaps only among numbers, dates or booleans. */
const GAP_AMONG_VALUES = /^(?:n\.?a\.?|nan|null|none|nil|undefined|[-–—]+|\.+|#[a-z/0]+[!?])$/i;
/** As spreadsheets write them in English, German, French, Spanish, Italian, Portuguese and Dutch. */
const TRUTH = /^(?:(true|wahr|vrai|verdadero|vero|verdadeiro|waar)|false|falsch|faux|falso|onwaar)$/i;

export const isUsualGap = (text: string): boolean => GAP.test(text);

export function readTruth(text: string): boolean | undefined {
  const match = TRUTH.exec(text);
  return match ? Boolean(match[1]) : undefined;
}

/** Whether a field is a number or a date, rather than a word. */
export function looksLikeValue(field: string): boolean {
  const text = field.trim();
  return /\d/.test(text) && (readNumeral(text)?.unitIsWord === false || readDateParts(text) !== undefined);
}

export interface Gaps {
  inText(text: string): boolean;
  amongValues(text: string): boolean;
  /** Numbers that stand for a missing value, however they are written. */
  readonly numbers: readonly number[];
  /** False where the caller has named NA as missing, whatever stands beside it. */
  readonly keepsCodes: boolean;
}

export function gapsFrom(missing: CsvOptions['missing'] = []): Gaps {
  const replaces = isRecord(missing);
  const given = Array.from('only' in missing ? missing.only : missing, (item) => String(item).trim());
  const own = new Set(['', ...given]);
  const inText = (text: string): boolean => own.has(text) || (!replaces && GAP.test(text));
  return {
    inText,
    keepsCodes: !own.has('NA'),
    amongValues: (text) => inText(text) || (!replaces && GAP_AMONG_VALUES.test(text)),
    numbers: given
      .filter((text) => /\d/.test(text))
      .map(Number)
      .filter(Number.isFinite),
  };
}
