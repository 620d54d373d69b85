// Scores on the rows fitted and the rows held out, each as its mean over the folds, in a band of their spread.
import { area } from 'd3-shape';
import { describe, isList, isRecord } from '../core/describe.js';
import { toFiniteFloats, toFloats } from '../core/floats.js';
import { readColumn, readRows } from '../core/rows.js';
import { oneOf } from '../core/rules.js';
import { meanOver, rootMeanSquare } from '../core/scores.js';
import { InputError } from '../runtime/errors.js';
import type { LearningCurve, ValidationCurve } from '../select/curves.js';
import { extentOf, padded, type Axis } from './draw/axis.js';
import { drawChart, type Frame } from './draw/chart.js';
import { markerEntry } from './draw/legend.js';
import { lineStyle } from './draw/lines.js';
import { markerOf, markers } from './draw/markers.js';
import { formatNumber } from './draw/numbers.js';
import { colourOf } from './draw/palette.js';
import { element, polyline, px, stroke, type Point } from './draw/svg.js';
import { chartRules, checkLogRange, readOptions, type ChartOptions } from './options.js';
import { nameOfModel } from './read/models.js';

export interface CurvePlotOptions extends ChartOptions {
  /** By default it is logarithmic where that spaces the values more evenly, and they span a factor of 50. */
  xScale?: 'auto' | 'linear' | 'log';
}

interface Summary {
  x: number;
  mean: number;
  spread: number;
}

const SERIES = { trainScores: 'training', testScores: 'cross-validation' };

/** In ascending order of x. A point at which some fold has no finite score is left out. */
function summarize(call: string, name: string, scores: unknown, xs: Float64Array): Summary[] {
  const table = readRows(name, scores);
  const { rows, cols } = table;
  if (rows !== xs.length)
    throw new InputError(`${call}: ${name} needs a row for each of ${xs.length} points, and has ${rows}.`);
  const values = toFloats(table);
  const summaries = Array.from(xs, (x, row) => {
    const mean = meanOver(cols, null, (fold) => values[row * cols + fold]);
    return { x, mean, spread: rootMeanSquare(cols, null, (fold) => values[row * cols + fold] - mean) };
  });
  return summaries.filter(({ mean }) => Number.isFinite(mean)).sort((a, b) => a.x - b.x);
}

function suitsLog(xs: Float64Array): boolean {
  const sorted = xs.toSorted();
  const [least, most] = extentOf(xs);
  const median = (sorted[(xs.length - 1) >> 1] + sorted[xs.length >> 1]) / 2;
  return least > 0 && most >= 50 * least && median - least < (most - least) / 4;
}

function numericAxis(
  call: string,
  label: string,
  xs: Float64Array,
  { xScale = 'auto', xRange }: CurvePlotOptions,
): Axis {
  const log = xScale === 'auto' ? suitsLog(xs) && (!xRange || xRange[0] > 0) : xScale === 'log';
  if (log) checkLogRange(call, xRange ? 'xRange' : label, xRange ?? extentOf(xs));
  return { label, log, range: padded(extentOf(xs), 0.05, log), whole: xs.every(Number.isInteger) };
}

function drawSeries({ x, y }: Frame, summaries: Summary[], series: number): [band: string, line: string] {
  const band = area<Summary>(
    (point) => px(x(point.x)),
    ({ mean, spread }) => px(y(mean - spread)),
    ({ mean, spread }) => px(y(mean + spread)),
  );
  const means = summaries.map((point): Point => [x(point.x), y(point.mean)]);
  return [
    element('path', {
      class: 'spread',
      d: band(summaries) ?? '',
      fill: colourOf(series),
      'fill-opacity': 0.18,
    }),
    stroke(polyline(means), { class: 'mean', ...lineStyle(series) }) + markers(markerOf(series), means),
  ];
}

function drawScores(
  call: string,
  title: string,
  curve: object,
  xs: Float64Array,
  x: Axis,
  options: ChartOptions,
): string {
  const both = Object.keys(SERIES).map((name) => summarize(call, name, Reflect.get(curve, name), xs));
  const ends = both.flat().flatMap(({ mean, spread }) => [mean - spread, mean + spread]);
  const best = formatNumber(extentOf(both[1].map(({ mean }) => mean))[1]);
  return drawChart(
    {
      title,
      description: `Mean scores over the folds, against ${x.label}.${both[1].length > 0 ? ` The best in cross-validation is ${best}.` : ''}`,
      legend: Object.values(SERIES).map((label, series) => markerEntry(label, markerOf(series))),
      x,
      y: { label: 'Score', range: padded(extentOf(ends)) },
      draw: (frame) => {
        const drawn = both.map((summaries, series) => drawSeries(frame, summaries, series));
        return [...drawn.map(([band]) => band), ...drawn.map(([, line]) => line)];
      },
    },
    options,
  );
}

function readCurve(
  call: string,
  maker: string,
  curve: unknown,
  field: string,
  options: CurvePlotOptions,
): CurvePlotOptions {
  if (!isRecord(curve) || !isList(curve[field]))
    throw new InputError(
      `${call} needs what ${maker} returns, with its ${field}, and got ${nameOfModel(curve)}.`,
    );
  return readOptions<CurvePlotOptions>(call, options, {
    ...chartRules(),
    xScale: oneOf('auto', 'linear', 'log'),
  });
}

/**
 * Scores against the number of rows fitted on. Each band is one standard deviation over the folds, either way.
 *
 * @example
 * plotLearningCurve(learningCurve(new Ridge(), X, y));
 */
export function plotLearningCurve(curve: LearningCurve, options: CurvePlotOptions = {}): string {
  const call = 'plotLearningCurve';
  const settings = readCurve(call, 'learningCurve', curve, 'trainSizes', options);
  const sizes = toFiniteFloats(readColumn('trainSizes', curve.trainSizes));
  return drawScores(
    call,
    'Learning curve',
    curve,
    sizes,
    numericAxis(call, 'Training rows', sizes, settings),
    settings,
  );
}

function nameOfValue(value: unknown): string {
  if (typeof value === 'number') return formatNumber(value, 6);
  if (isList(value)) return `[${Array.from(value, nameOfValue).join(', ')}]`;
  if (typeof value === 'function') return value.name || describe(value);
  return isRecord(value) ? nameOfModel(value) : String(value);
}

/**
 * Scores against the value of one option. Values that are not all finite numbers are spaced evenly, in their order.
 *
 * @example
 * plotValidationCurve(validationCurve(new Ridge(), X, y, { paramName: 'alpha', paramRange: [0.01, 0.1, 1, 10] }));
 */
export function plotValidationCurve(curve: ValidationCurve, options: CurvePlotOptions = {}): string {
  const call = 'plotValidationCurve';
  const settings = readCurve(call, 'validationCurve', curve, 'paramRange', options);
  const label = nameOfValue(curve.paramName);
  const values = Array.from(curve.paramRange);
  const isNumeric = values.every(Number.isFinite);
  const xs = Float64Array.from(values, (value, place) => (isNumeric ? (value as number) : place));
  const x: Axis = isNumeric
    ? numericAxis(call, label, xs, settings)
    : { label, range: [-0.5, xs.length - 0.5], names: values.map(nameOfValue) };
  return drawScores(call, 'Validation curve', curve, xs, x, settings);
}
