// Precision, recall and F1 from the counts of each class, and their averages.
import type { Label } from '../core/labels.js';
import { option, type Option } from '../core/options.js';
import { rule } from '../core/rules.js';
import { listed, warn, type Comparison } from './labelled.js';

export type Rate = 'precision' | 'recall' | 'f1Score';

/** What a rate is where it would be 0 / 0. `'warn'` is 0, with a warning; NaN leaves the class out of averages. */
export type ZeroDivision = 'warn' | number;

export function zeroDivisionOption(): Option<ZeroDivision> {
  const choices: unknown[] = ['warn', 0, 1, NaN];
  return option(
    rule<ZeroDivision>(`'warn', 0, 1 or NaN`, (value) => choices.includes(value)),
    'warn',
  );
}

/** The weight of the rows that are of a class, that are predicted as it, and that are both. */
export interface Counts {
  label: Label;
  support: number;
  predicted: number;
  hits: number;
}

export function noCounts(label: Label): Counts {
  return { label, support: 0, predicted: 0, hits: 0 };
}

export function countClasses({ classes, actual, predicted, weights }: Comparison): Counts[] {
  const counts = classes.map(noCounts);
  for (let i = 0; i < actual.length; i++) {
    const weight = weights ? weights[i] : 1;
    counts[actual[i]].support += weight;
    counts[predicted[i]].predicted += weight;
    if (actual[i] === predicted[i]) counts[actual[i]].hits += weight;
  }
  return counts;
}

/** The counts of several classes, as if they were one. */
export function pooled(counts: Counts[]): Counts {
  const pool = noCounts(counts[0].label);
  for (const { support, predicted, hits } of counts) {
    pool.support += support;
    pool.predicted += predicted;
    pool.hits += hits;
  }
  return pool;
}

function divisor(rate: Rate, { support, predicted }: Counts): number {
  if (rate === 'f1Score') return support / 2 + predicted / 2;
  return rate === 'precision' ? predicted : support;
}

export function rateOf(rate: Rate, counts: Counts, zeroDivision: ZeroDivision): number {
  const whole = divisor(rate, counts);
  if (whole > 0) return counts.hits / whole;
  return zeroDivision === 'warn' ? 0 : zeroDivision;
}

/** The mean of the classes' rates: plain, or by their support where they have any. */
export function meanRate(
  rate: Rate,
  counts: Counts[],
  bySupport: boolean,
  zeroDivision: ZeroDivision,
): number {
  const defined = counts.filter((each) => !Number.isNaN(rateOf(rate, each, zeroDivision)));
  const isWeighted = bySupport && defined.some(({ support }) => support > 0);
  let [sum, total] = [0, 0];
  for (const each of defined) {
    const weight = isWeighted ? each.support : 1;
    sum += weight * rateOf(rate, each, zeroDivision);
    total += weight;
  }
  return sum / total;
}

export function warnIfUndefined(rates: Rate[], counts: Counts[], zeroDivision: ZeroDivision): void {
  if (zeroDivision !== 'warn') return;
  const lacking = counts.filter((each) => rates.some((rate) => divisor(rate, each) === 0));
  if (lacking.length === 0) return;
  warn(
    'undefined-metric',
    `No row is predicted as, or none belongs to, ${listed(lacking.map(({ label }) => label))}, so a score of 0 / 0 counts as 0. Set zeroDivision to choose its value.`,
  );
}
