// What a cell of a table may hold, when it is missing, and how it is read as each type.
import { InputError } from '../../runtime/errors.js';
import { describe } from '../describe.js';
import type { Label } from '../labels.js';

/** One value of a record. `null`, `undefined`, NaN, blank text and an invalid Date are missing. */
export type Cell = number | string | boolean | Date | null | undefined;

export type ColumnType = 'number' | 'string' | 'boolean' | 'date';

// A leading zero marks a code, such as a postcode, rather than a quantity.
const CODE = /^\s*0\d/;
const NUMERAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;
const TRUTH = /^\s*(?:(true|yes|on|1)|false|no|off|0)\s*$/i;
const ISO_DATE =
  /^\s*(\d{4}-\d\d-(\d\d))(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d)?:?(\d\d)?)?\s*$/;

export function isMissing(cell: unknown): boolean {
  if (typeof cell === 'string') return !(cell.charCodeAt(0) > 32) && cell.trim() === '';
  return cell === null || cell === undefined || Number.isNaN(cell instanceof Date ? cell.getTime() : cell);
}

/** A finite number, from a number or its digits. Like each reader here: NaN if missing, `undefined` if unreadable. */
export function numberOf(cell: unknown): number | undefined {
  if (typeof cell === 'number') return Math.abs(cell) === Infinity ? undefined : cell;
  if (isMissing(cell)) return NaN;
  const readable = typeof cell === 'string' ? NUMERAL.test(cell) : typeof cell === 'bigint';
  return readable ? numberOf(Number(cell)) : undefined;
}

/** 1 or 0, from a boolean or from what a form or a database makes of one. */
export function truthOf(cell: unknown): number | undefined {
  if (typeof cell === 'boolean') return Number(cell);
  if (isMissing(cell)) return NaN;
  const match = (typeof cell === 'string' || typeof cell === 'number') && TRUTH.exec(String(cell));
  return match ? Number(Boolean(match[1])) : undefined;
}

/** Milliseconds since 1970, from a Date or ISO 8601 text. Text that names no zone is in UTC. */
export function timeOf(cell: unknown): number | undefined {
  if (cell instanceof Date) return cell.getTime();
  if (isMissing(cell)) return NaN;
  const match = typeof cell === 'string' && ISO_DATE.exec(cell);
  if (!match) return undefined;
  const [, date, day, clock = '00:00', zone = 'Z', minutes = '00'] = match as (string | undefined)[];
  const time = Date.parse(`${date as string}T${clock}${zone === 'Z' ? zone : `${zone}:${minutes}`}`);
  // Some engines read 30 February as a day in March.
  const exists = Number(day) < 29 || new Date(date as string).getUTCDate() === Number(day);
  return exists && !Number.isNaN(time) ? time : undefined;
}

/** A cell as a category: `null` if missing, `undefined` if it cannot be one. A Date is its ISO text. */
export function categoryOf(cell: unknown): Label | null | undefined {
  if (isMissing(cell)) return null;
  if (typeof cell === 'string' || typeof cell === 'boolean' || Number.isFinite(cell)) return cell as Label;
  if (cell instanceof Date) return cell.toISOString();
  return typeof cell === 'bigint' ? String(cell) : undefined;
}

/** The type that a cell has, or that its text spells. `null` if missing, `undefined` if it is no cell. */
export function typeOfCell(cell: unknown): ColumnType | null | undefined {
  if (isMissing(cell)) return null;
  if (typeof cell === 'number' || typeof cell === 'bigint') return 'number';
  if (typeof cell === 'boolean') return 'boolean';
  if (typeof cell !== 'string') return cell instanceof Date ? 'date' : undefined;
  if (NUMERAL.test(cell) && !CODE.test(cell)) return 'number';
  if (/^(true|false)$/i.test(cell)) return 'boolean';
  return timeOf(cell) === undefined ? 'string' : 'date';
}

/** The error for a cell that cannot be read as `type`, or, without one, as anything. */
export function badCell(place: string, cell: unknown, type: ColumnType = 'string'): InputError {
  const needed = {
    number: 'a finite number',
    string: 'a finite number, a string, a boolean or a Date',
    boolean: 'true or false',
    date: 'a Date or ISO text such as 2026-03-31',
  }[type];
  return new InputError(
    `${place} is ${describe(cell)}, where ${needed} is needed. Correct it, or pass null for a missing value.`,
  );
}
