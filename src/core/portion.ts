import { isRecord } from './describe.js';
import { integer, rule, type Rule } from './rules.js';

/**
 * How many of something: a whole number above 1 is a count, and a number below 1 a share. JavaScript cannot
 * tell 1 from 1.0, so those two are spelled `{ count: 1 }` and `'all'`.
 */
export type Portion = number | 'all' | { readonly count: number };

export function isShare(value: unknown): value is number {
  return typeof value === 'number' && value > 0 && value < 1;
}

export function share(): Rule<number> {
  return rule('a share between 0 and 1', isShare);
}

export function portion(): Rule<Portion> {
  return rule(
    `a count above 1, a share between 0 and 1, 'all' or { count: 1 } (a bare 1 could mean either)`,
    (value) =>
      value === 'all' ||
      isShare(value) ||
      integer(2).accepts(value) ||
      (isRecord(value) && Object.keys(value).length === 1 && integer(1).accepts(value.count)),
  );
}

/** A share is rounded down, but not to 0. A count may exceed `total`. */
export function countOf(given: Portion, total: number): number {
  if (given === 'all') return total;
  if (typeof given === 'object') return given.count;
  return given < 1 ? Math.max(1, Math.floor(given * total)) : given;
}
