// Numbers as people and spreadsheets write them: 1,234.5 and 1.234,5; (12) and 12- for a loss; $5, 5% and 5 kg.

export type DecimalMark = '.' | ',';

export interface Numeral {
  /** Its value under each decimal mark; NaN under one that cannot read it. */
  readonly '.': number;
  readonly ',': number;
  /** A currency, a per cent sign or a word; or ''. */
  readonly unit: string;
  readonly unitIsWord: boolean;
  /** True where reading it as a number would lose something: a leading zero, or the last of many digits. */
  readonly isCode: boolean;
}

const LONGEST = 400;
const DECORATED =
  /^(\()?([+-]?) ?((?:[A-Z]{1,2})?\p{Sc})? ?([+-]?)([.,]?\d(?:[\d.,' ]*\d)?[.,]?)(e[+-]?\d{1,4})?(-?)(?: ?(%|\p{Sc})| ([\p{L}°][\p{L}\d°/]{0,9}))?(\))?$/iu;
const DIGITS = {
  '.': /^(\d*|[1-9]\d{0,2}([,' ])(?:\d\d\d?\2)*\d{3})(?:\.(\d*))?$/,
  ',': /^(\d*|[1-9]\d{0,2}([.' ])(?:\d\d\d?\2)*\d{3})(?:,(\d*))?$/,
};

export function readNumeral(written: string): Numeral | undefined {
  if (written.length > LONGEST) return undefined;
  const text = written.normalize('NFKC').replace(/[−–]/g, '-').replaceAll('’', "'");
  const infinite = /^([+-]?)(?:inf|infinity|∞)$/i.exec(text);
  if (infinite) {
    const value = Number(`${infinite[1]}Infinity`);
    return { '.': value, ',': value, unit: '', unitIsWord: false, isCode: false };
  }
  const match = DECORATED.exec(text) as (string | undefined)[] | null;
  if (!match) return undefined;
  const [
    ,
    open = '',
    sign = '',
    currency,
    innerSign = '',
    digits = '',
    power = 'e0',
    lastSign = '',
    symbol,
    word,
    close = '',
  ] = match;
  const signs = open + sign + innerSign + lastSign;
  if (signs.length > 1 || open.length !== close.length || (currency && (symbol ?? word))) return undefined;
  // Shifting the exponent rounds once: 1.1% is exactly 0.011.
  const exponent = Number(power.slice(1)) - (symbol === '%' ? 2 : 0);
  const valueUnder = (mark: DecimalMark): number => {
    const parts = DIGITS[mark].exec(digits) as (string | undefined)[] | null;
    if (!parts) return NaN;
    const size = Number(`${parts[1]?.replace(/\D/g, '') ?? ''}.${parts[3] ?? ''}e${exponent}`);
    return signs === '' || signs === '+' ? size : -size;
  };
  const [point, comma] = [valueUnder('.'), valueUnder(',')];
  if (Number.isNaN(point) && Number.isNaN(comma)) return undefined;
  const isCode = /^\d+$/.test(text) && (/^0\d/.test(text) || !Number.isSafeInteger(point));
  return {
    '.': point,
    ',': comma,
    unit: currency ?? symbol ?? word ?? '',
    unitIsWord: word !== undefined,
    isCode,
  };
}

const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/**
 * Reads the numbers that programs write, -12.5 and the like, many times faster than `readNumeral`, and keeps what
 * they show of the decimal mark.
 */
export class PlainNumbers {
  /** The character code of the mark, once one is met. */
  #mark = 0;
  #certain = false;

  /** The mark in use, if any. Where `certain` is false, each number with one could also be read as thousands. */
  get mark(): { symbol: DecimalMark; certain: boolean } | undefined {
    return this.#mark === 0 ? undefined : { symbol: this.#mark === 46 ? '.' : ',', certain: this.#certain };
  }

  /** NaN for anything else. */
  read(field: string): number {
    const { length } = field;
    let at = field.charCodeAt(0) === 32 ? 1 : 0;
    const negative = field.charCodeAt(at) === 45;
    if (negative) at++;
    const start = at;
    let digits = 0;
    let markAt = -1;
    for (; at < length; at++) {
      const code = field.charCodeAt(at);
      if (code >= 48 && code <= 57) digits = 10 * digits + (code - 48);
      else if (markAt < 0 && (code === this.#mark || (this.#mark === 0 && (code === 46 || code === 44))))
        markAt = at;
      else if (markAt >= 0 && (code | 32) === 101 && /^e[+-]?\d{1,4}$/i.test(field.slice(at))) break;
      else return NaN;
    }
    const whole = (markAt < 0 ? length : markAt) - start;
    const startsWithZero = field.charCodeAt(start) === 48;
    if (whole === 0 || (startsWithZero && whole > 1)) return NaN;
    if (markAt < 0) return whole > 15 ? NaN : negative ? -digits : digits;
    const decimals = at - markAt - 1;
    this.#mark = field.charCodeAt(markAt);
    this.#certain ||= decimals !== 3 || whole > 3 || startsWithZero || at < length;
    if (whole + decimals > 15 || at < length)
      return Number(this.#mark === 46 ? field : field.replace(',', '.'));
    // Both are exact, so the one division rounds correctly.
    return (negative ? -digits : digits) / POWERS_OF_TEN[decimals];
  }
}
