// Columns of numbers, and dates as several of them: imputed by their mean, and standardised.
import { readRows } from '../core/rows.js';
import { valueAt, valuesOf, type Column } from '../core/records/column.js';
import { floats } from '../core/rules.js';
import { summarizeColumns } from '../preprocess/column-summary.js';
import { overflow } from '../preprocess/overflow.js';
import { isUnit, unitOf } from '../preprocess/scaler.js';
import { meanOver } from '../core/scores.js';
import type { Work } from '../runtime/work.js';
import type { Output } from './output.js';

export interface Treatment {
  /** Whether numbers and the parts of dates are standardised. Default: true. */
  scale: boolean;
  /** Whether a missing number or date becomes the mean. False leaves NaN, for trees. Default: true. */
  impute: boolean;
}

/** A number has one part. A date has the first four of `DATE_PARTS`, and as many more as its times of day need. */
export interface Measure {
  kind: 'number' | 'date';
  mean: Float64Array;
  unit: Float64Array;
}

const DATE_PARTS = ['year', 'month', 'day', 'weekday', 'hour', 'minute', 'second'];

/** In UTC. Monday is 1, and Sunday 7. */
function partsOf(time: number): number[] {
  const date = new Date(time);
  return [
    date.getUTCFullYear(),
    date.getUTCMonth() + 1,
    date.getUTCDate(),
    ((date.getUTCDay() + 6) % 7) + 1,
    date.getUTCHours(),
    date.getUTCMinutes(),
    date.getUTCSeconds(),
  ];
}

function* splitDates(times: Float64Array, weights: Float64Array | null): Work<Float64Array> {
  const needed = (period: number): boolean =>
    times.some((time, i) => weights?.[i] !== 0 && Math.abs(time % period) > 0);
  const cols = 4 + [86_400_000, 3_600_000, 60_000].filter(needed).length;
  const data = new Float64Array(times.length * cols);
  for (let i = 0; i < times.length; i++) {
    if (i % 4096 === 0) yield;
    const parts = partsOf(times[i]);
    for (let k = 0; k < cols; k++) data[i * cols + k] = parts[k];
  }
  return data;
}

export function* measure(
  kind: Measure['kind'],
  column: Column,
  weights: Float64Array | null,
  { impute }: Treatment,
): Work<Measure> {
  const values = valuesOf(column, kind);
  const rows = values.length;
  const data = kind === 'date' ? yield* splitDates(values, weights) : values;
  const table = readRows('X', { rows, cols: data.length / rows, data }, { missing: true });
  const { origin, offset, deviation } = yield* summarizeColumns(table, weights, { spreads: true });
  const mean = origin.map((start, k) => start + offset[k]);
  // The spread is that of the column once its gaps are filled.
  const present =
    impute && values.includes(NaN) ? meanOver(rows, weights, (i) => Number(!Number.isNaN(values[i]))) : 1;
  return {
    kind,
    mean,
    unit: deviation.map((spread, k) => unitOf(spread * Math.sqrt(present), Number.EPSILON * mean[k])),
  };
}

export function writeMeasured(
  { kind, mean, unit }: Measure,
  column: Column,
  output: Output,
  { scale, impute }: Treatment,
): void {
  for (let i = 0; i < column.cells.length; i++) {
    const read = valueAt(column, i, kind);
    const parts = kind === 'date' ? partsOf(read) : null;
    for (let k = 0; k < mean.length; k++) {
      let value = parts ? parts[k] : read;
      if (impute && Number.isNaN(value)) value = mean[k];
      if (scale) value = (value - mean[k]) / unit[k];
      if (Math.abs(value) === Infinity) throw overflow(`The result for ${column.place(i)}`);
      output.put(i, k, value);
    }
  }
}

export function nameMeasured(key: string, { mean }: Measure): string[] {
  return DATE_PARTS.slice(0, mean.length).map((part) => `${key}_${part}`);
}

export function isMeasure({ kind, mean, unit }: Record<string, unknown>): boolean {
  const counts = kind === 'date' ? [4, 5, 6, 7] : kind === 'number' ? [1] : [];
  return counts.some((count) => floats(count).accepts(mean) && floats(count, isUnit).accepts(unit));
}
