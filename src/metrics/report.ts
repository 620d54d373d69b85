import type { Label } from '../core/labels.js';
import { option } from '../core/options.js';
import { boolean, integer, listOf, orNull, string } from '../core/rules.js';
import type { ScoreOptions } from '../core/scores.js';
import { InputError } from '../runtime/errors.js';
import { compare, labelsOption, metricOptions, type Labels } from './labelled.js';
import {
  countClasses,
  meanRate,
  pooled,
  rateOf,
  warnIfUndefined,
  zeroDivisionOption,
  type Counts,
  type ZeroDivision,
} from './rates.js';

export interface ReportOptions<AsData extends boolean = boolean> extends ScoreOptions {
  /** The classes to show, in this order. Default: all that occur, sorted. */
  labels: Labels | null;
  /** What the text calls them. Default: their labels. */
  targetNames: ArrayLike<string> | null;
  /** Decimal places in the text. Default: 2. */
  digits: number;
  /** Whether to return the figures as an object, and not as text. Default: false. */
  outputDict: AsData;
  /** The value of 0 / 0: 0, 1 or NaN. The default, `'warn'`, is 0 with a warning. */
  zeroDivision: ZeroDivision;
}

export interface ReportLine {
  precision: number;
  recall: number;
  f1Score: number;
  /** The rows that belong to the class or classes, or their weight. */
  support: number;
}

export interface Report {
  classes: (ReportLine & { label: Label })[];
  /** Over all rows, also those of classes that are not shown. */
  accuracy: number;
  microAvg: ReportLine;
  macroAvg: ReportLine;
  weightedAvg: ReportLine;
}

/** With every class shown, the three micro averages all equal the accuracy, which takes their place. */
function format(report: Report, names: string[], digits: number, isComplete: boolean): string {
  const width = names.reduce((most, name) => Math.max(most, name.length), 'weighted avg'.length);
  const row = (name: string, cells: string[]): string =>
    `${name.padStart(width)} ${cells.map((cell) => ` ${cell.padStart(9)}`).join('')}\n`;
  const cells = ({ precision, recall, f1Score, support }: ReportLine): string[] => [
    ...[precision, recall, f1Score].map((rate) => rate.toFixed(digits)),
    support.toFixed(Number.isInteger(support) ? 0 : digits),
  ];
  const micro = cells(report.microAvg);
  return [
    row('', ['precision', 'recall', 'f1-score', 'support']),
    report.classes.map((line, k) => row(names[k], cells(line))).join(''),
    (isComplete ? row('accuracy', micro.fill('', 0, 2)) : row('micro avg', micro)) +
      row('macro avg', cells(report.macroAvg)) +
      row('weighted avg', cells(report.weightedAvg)),
  ].join('\n');
}

/** Precision, recall, F1 and support for each class, with their averages: a table to print, or with `outputDict` an object. */
export function classificationReport<AsData extends boolean = false>(
  yTrue: Labels,
  yPred: Labels,
  options?: Partial<ReportOptions<AsData>>,
): AsData extends true ? Report : string;
export function classificationReport(
  yTrue: Labels,
  yPred: Labels,
  options: Partial<ReportOptions> = {},
): Report | string {
  const settings = metricOptions<ReportOptions>('classificationReport', options, {
    labels: labelsOption(),
    targetNames: option(orNull(listOf(string())), null),
    digits: option(integer(0, 20), 2),
    outputDict: option(boolean(), false),
    zeroDivision: zeroDivisionOption(),
  });
  const { targetNames, zeroDivision } = settings;
  const comparison = compare(yTrue, yPred, settings.labels, settings.sampleWeight);
  const all = countClasses(comparison);
  const shown = all.slice(0, comparison.shown);
  if (targetNames && targetNames.length !== shown.length) {
    throw new InputError(
      `targetNames has ${targetNames.length} names for ${shown.length} classes. Give one for each, or choose the classes with labels.`,
    );
  }
  warnIfUndefined(['precision', 'recall'], shown, zeroDivision);
  const lineOf = (counts: Counts[], bySupport = false): ReportLine => ({
    precision: meanRate('precision', counts, bySupport, zeroDivision),
    recall: meanRate('recall', counts, bySupport, zeroDivision),
    f1Score: meanRate('f1Score', counts, bySupport, zeroDivision),
    support: pooled(counts).support,
  });
  const report = {
    classes: shown.map((counts) => ({ label: counts.label, ...lineOf([counts]) })),
    accuracy: rateOf('recall', pooled(all), 0),
    microAvg: lineOf([pooled(shown)]),
    macroAvg: lineOf(shown),
    weightedAvg: lineOf(shown, true),
  };
  if (settings.outputDict) return report;
  const names = Array.from(targetNames ?? shown.map(({ label }) => String(label)));
  return format(report, names, settings.digits, shown.length === all.length);
}
