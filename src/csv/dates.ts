// Dates as people and spreadsheets write them. Each becomes ISO text, which the record schema reads.
import { timeOf } from '../core/records/cells.js';
import type { DateOrder } from './options.js';

/** Milliseconds since 1970 under each order; NaN under one that cannot read it. */
export type DateReadings = Readonly<Record<DateOrder, number>>;

const LONGEST = 64;
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const CLOCK =
  /(?:T|,? )(\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?:([ap])\.?m\.?)? ?(?:Z|UTC|GMT)? ?([+-]\d\d(?::?\d\d)?)?$/i;
const NUMERIC = /^(\d{4}|\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d?)$/;
const DAY_FIRST =
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ /-]?(?<month>[a-z]{3,9})\.?,?[ /-]?(?<year>\d{4}|\d\d)$/i;
const MONTH_FIRST = /^(?<month>[a-z]{3,9})\.?[ /-](?<day>\d\d?)(?:st|nd|rd|th)?,?[ /-](?<year>\d{4})$/i;

const twoDigits = (value: string | number): string => String(value).padStart(2, '0');
const inAnyOrder = (time: number): DateReadings => ({ dmy: time, mdy: time, ymd: time });

/** The time of day in ISO form. */
function isoClock([, hour, rest, half, zone = '']: (string | undefined)[]): string {
  const hours = half === undefined ? Number(hour) : (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0);
  return `T${twoDigits(hours)}${rest?.replace(',', '.') ?? ''}${zone}`;
}

/** `undefined` for text that is no date in any order. */
export function readDateParts(written: string): DateReadings | undefined {
  if (written.length > LONGEST) return undefined;
  const iso = timeOf(written);
  if (iso !== undefined) return inAnyOrder(iso);
  const text = written.normalize('NFKC').replace(WEEKDAY, '');
  const clock = CLOCK.exec(text);
  const date = text.slice(0, clock?.index);
  const time = (year: string, month: string | number, day: string): number => {
    // Two-digit years run from 1969 to 2068, as in POSIX.
    const century = year.length === 2 ? (Number(year) < 69 ? '20' : '19') : '';
    return (
      timeOf(`${century}${year}-${twoDigits(month)}-${twoDigits(day)}${clock ? isoClock(clock) : ''}`) ?? NaN
    );
  };
  const readings = numericDate(date, time) ?? namedMonth(date, time);
  return readings && Object.values(readings).some(Number.isFinite) ? readings : undefined;
}

type Time = (year: string, month: string | number, day: string) => number;

function numericDate(date: string, time: Time): DateReadings | undefined {
  const match = NUMERIC.exec(date);
  if (!match) return undefined;
  const [, first, separator, second, third] = match;
  if (first.length === 4) return inAnyOrder(time(first, second, third));
  // 1.2.10 is a version.
  if (separator === '.' && third.length < 4 && date.length < 8) return undefined;
  const dmy = time(third, second, first);
  // Nobody who writes dots puts the month first, unless the day shows it.
  const mdy = separator === '.' && !Number.isNaN(dmy) ? dmy : time(third, first, second);
  return { dmy, mdy, ymd: time(first, second, third) };
}

function namedMonth(date: string, time: Time): DateReadings | undefined {
  const parts = (DAY_FIRST.exec(date) ?? MONTH_FIRST.exec(date))?.groups;
  if (!parts) return undefined;
  const month = 1 + MONTHS.findIndex((name) => name.startsWith(parts.month.toLowerCase()));
  return inAnyOrder(time(parts.year, month, parts.day));
}
