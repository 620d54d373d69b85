import { counted } from '../core/describe.js';
import { toFiniteFloats } from '../core/floats.js';
import { readColumn } from '../core/rows.js';
import { boolean, integer } from '../core/rules.js';
import { extentOf, padded, type Range } from './draw/axis.js';
import { drawChart, type Frame } from './draw/chart.js';
import { lineEntry, markerEntry } from './draw/legend.js';
import { curve } from './draw/lines.js';
import { circle } from './draw/markers.js';
import { BLUE, ORANGE, RED } from './draw/palette.js';
import { heldOutEntry, scatter } from './draw/scatter.js';
import { polyline, stroke } from './draw/svg.js';
import { chartRules, heldOut, readOptions, type ChartOptions } from './options.js';
import { checkModel, titleFor, type Predictor } from './read/models.js';
import { asTable, readSamples, type Columns, type Samples } from './read/samples.js';

export interface FitPlotOptions extends ChartOptions {
  /** Rows held out of the fit, drawn hollow. */
  test?: { X: Samples | ArrayLike<number>; y: ArrayLike<number> } | null;
  /** The number of pieces that the curve is drawn in. Default: 400. */
  resolution?: number;
  /** Whether to join each row of X, or an even sample of 1,000, to its prediction. Default: false. */
  residuals?: boolean;
}

const CALL = 'plotFit';
const CURVE_STYLE = { stroke: RED, 'stroke-width': 2.5 };
const MOST_RESIDUALS = 1000;

interface Pairs extends Columns {
  xs: Float64Array;
  ys: Float64Array;
}

function readPairs(prefix: string, X: unknown, y: unknown, keys?: string[]): Pairs {
  const samples = readSamples(CALL, `${prefix}X`, asTable(X), 1, keys);
  const ys = toFiniteFloats(readColumn(`${prefix}y`, y, { owner: `${prefix}X`, rows: samples.rows }));
  return { ...samples, xs: samples.columns[0], ys };
}

/** The targets, and as much of the curve as leaves them two thirds of the height: an overfitted one swings far. */
function heightFor([low, high]: Range, [least, most]: Range): Range {
  const reach = (high - low) / 4;
  return padded([Math.min(low, Math.max(least, low - reach)), Math.max(high, Math.min(most, high + reach))]);
}

function drawResiduals(
  { x, y }: Frame,
  { xs, ys }: Pairs,
  predict: (xs: Float64Array) => Float64Array,
): string {
  const stride = Math.ceil(xs.length / MOST_RESIDUALS);
  const rows = [...xs.keys()].filter((row) => row % stride === 0 && !Number.isNaN(xs[row]));
  if (rows.length === 0) return '';
  const predicted = predict(Float64Array.from(rows, (row) => xs[row]));
  const gaps = rows.map((row, i) => polyline([ys[row], predicted[i]].map((end) => [x(xs[row]), y(end)])));
  return stroke(gaps.join(''), { class: 'residuals', 'stroke-opacity': 0.35 });
}

/**
 * The curve that a regressor of one feature predicts, over the rows of X, which may be a flat list.
 *
 * @example
 * const [X, y] = [[[1], [2], [3]], [2, 3, 5]];
 * plotFit(new LinearRegression().fit(X, y), X, y);
 */
export function plotFit(
  model: Predictor,
  X: Samples | ArrayLike<number>,
  y: ArrayLike<number>,
  options: FitPlotOptions = {},
): string {
  const settings = readOptions<FitPlotOptions>(CALL, options, {
    ...chartRules(),
    test: heldOut(),
    resolution: integer(1, 10_000),
    residuals: boolean(),
  });
  const { resolution = 400 } = settings;
  checkModel(CALL, model, 'regressor', 1);
  const train = readPairs('', X, y);
  const test = settings.test && readPairs('test.', settings.test.X, settings.test.y, train.names);
  const sets = test ? [train, test] : [train];
  const predict = (xs: Float64Array): Float64Array =>
    toFiniteFloats(readColumn('The prediction', model.predict(train.alike(xs))));

  const [left, right] = settings.xRange ?? padded(extentOf(...sets.map(({ xs }) => xs)));
  const along = new Float64Array(resolution + 1).map((_, i) => left + (right - left) * (i / resolution));
  const predicted = predict(along);
  const crowd = train.rows + (test?.rows ?? 0);
  const marker = { colour: BLUE, shape: circle };
  return drawChart(
    {
      title: titleFor('Fit', model),
      description: `The predicted curve, over ${counted(crowd, 'point')}.`,
      legend: [
        markerEntry('data', marker),
        ...(test ? [heldOutEntry(ORANGE)] : []),
        lineEntry('prediction', CURVE_STYLE),
      ],
      x: { label: train.names[0] === 'x0' ? 'x' : train.names[0], range: [left, right] },
      y: { label: 'y', range: heightFor(extentOf(...sets.map(({ ys }) => ys)), extentOf(predicted)) },
      draw: (frame) => [
        settings.residuals ? drawResiduals(frame, train, predict) : '',
        scatter(frame, train, [marker], 'points', crowd),
        test ? scatter(frame, test, [{ colour: ORANGE, shape: circle, hollow: true }], 'test', crowd) : '',
        stroke(
          curve(frame, (i) => along[i], predicted),
          { class: 'prediction', ...CURVE_STYLE },
        ),
      ],
    },
    settings,
  );
}
