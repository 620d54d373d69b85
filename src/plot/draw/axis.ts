import { scaleLinear, scaleLog } from 'd3-scale';
import { formatExponent, formatNumber, formatTicks } from './numbers.js';

export type Range = readonly [low: number, high: number];

/** The part of a D3 scale that plots use. It is spelled out so that the published types need nothing of D3's. */
export interface Scale {
  (value: number): number;
  domain(): number[];
  range(): number[];
  invert(position: number): number;
}

export interface Axis {
  label: string;
  range: Range;
  log?: boolean;
  /** Whether only whole numbers deserve a tick. */
  whole?: boolean;
  /** The names of 0, 1, 2 and so on, in place of numbers. */
  names?: readonly string[];
}

export interface Tick {
  value: number;
  label: string;
}

/** The width of a range must be a number too. */
export const LARGEST = 8e307;
const SMALLEST = 1e-300;

/** The least and greatest of the finite values; 0 and 1 if there is none. */
export function extentOf(...lists: ArrayLike<number>[]): Range {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      if (list[i] < low && list[i] > -Infinity) low = list[i];
      if (list[i] > high && list[i] < Infinity) high = list[i];
    }
  }
  return low <= high ? [low, high] : [0, 1];
}

/** Whether there are enough numbers between the two to draw with. */
export function isWide([low, high]: Range): boolean {
  return high - low > Math.max(SMALLEST, 1e-14 * Math.abs(low));
}

/** A range with that share of its width added at each end. One without width is given some. */
export function padded([low, high]: Range, share = 0.05, log = false): Range {
  if (log) {
    const factor = Math.exp(isWide([low, high]) ? share * (Math.log(high) - Math.log(low)) : 1);
    return [Math.max(low / factor, SMALLEST), Math.min(Math.max(high * factor, 10 * SMALLEST), LARGEST)];
  }
  const [from, to] = [low, high].map((end) => Math.max(-LARGEST, Math.min(LARGEST, end)));
  const forConstant = Math.abs(from) > 1e3 * SMALLEST ? Math.abs(from) / 10 : 1;
  const room = isWide([from, to]) ? share * (to - from) : forConstant;
  return [Math.max(from - room, -LARGEST), Math.min(to + room, LARGEST)];
}

export function scaleOf({ range, log }: Pick<Axis, 'range' | 'log'>, from: number, to: number): Scale {
  return (log ? scaleLog(range, [from, to]) : scaleLinear(range, [from, to])).unknown(NaN);
}

/** Powers of ten, or 1, 2 and 5 times those where there is room. */
function logTicks([low, high]: Range, count: number): number[] {
  const [first, last] = [Math.log10(low), Math.log10(high)];
  const multiples = 3 * (last - first) <= count + 1 ? [1, 2, 5] : [1];
  return scaleLinear([Math.floor(first), Math.ceil(last)], [0, 1])
    .ticks(Math.min(count + 1, Math.ceil(last) - Math.floor(first)))
    .flatMap((power) => multiples.map((multiple) => Number(`${multiple}e${power}`)))
    .filter((value) => value >= low && value <= high);
}

/** About `count` ticks. */
export function ticksOf({ range, log, whole, names }: Axis, count: number): Tick[] {
  if (names) {
    const stride = Math.ceil(names.length / (2 * count));
    return names
      .map((label, value) => ({ value, label }))
      .filter(({ value }) => value % stride === 0 && value >= range[0] && value <= range[1]);
  }
  const powers = log ? logTicks(range, count) : [];
  const format = powers.some((value) => value > 1e5 || value < 1e-4) ? formatExponent : formatNumber;
  if (powers.length > 1) return powers.map((value) => ({ value, label: format(value) }));
  const even = scaleLinear(range, [0, 1]).ticks(count);
  const values = whole ? even.filter(Number.isInteger) : even;
  return formatTicks(values).map((label, i) => ({ value: values[i], label }));
}
