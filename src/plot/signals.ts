import { counted } from '../core/describe.js';
import { toFiniteFloats } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import { readRows, type MatrixLike } from '../core/rows.js';
import { positive } from '../core/rules.js';
import { readFeatureNames } from '../core/transformer.js';
import { CapacityError } from '../runtime/errors.js';
import { extentOf, padded, scaleOf } from './draw/axis.js';
import { drawChart } from './draw/chart.js';
import { curve } from './draw/lines.js';
import { colourOf } from './draw/palette.js';
import { px, stroke } from './draw/svg.js';
import { chartRules, names, namesOr, readOptions, type ChartOptions } from './options.js';
import { asTable } from './read/samples.js';

export interface SignalsPlotOptions extends ChartOptions {
  /** A name for each column. Default: x0, x1, … */
  featureNames?: ArrayLike<string>;
  /** Rows a second, which puts the axis in seconds. */
  sampleRate?: number;
}

const CALL = 'plotSignals';
const MOST_SIGNALS = 64;

/**
 * Each column as a signal, one above another and each scaled to fill its lane. Rows are instants.
 *
 * @example
 * plotSignals(new FastICA().fitTransform(recordings), { sampleRate: 8000 });
 */
export function plotSignals(
  signals: MatrixLike | ArrayLike<number>,
  options: SignalsPlotOptions = {},
): string {
  const settings = readOptions<SignalsPlotOptions>(CALL, options, {
    ...chartRules(),
    featureNames: names(),
    sampleRate: positive(),
  });
  const table = readRows('signals', asTable(signals), { missing: true });
  const { rows, cols } = table;
  if (cols > MOST_SIGNALS)
    throw new CapacityError(
      `${CALL} draws ${MOST_SIGNALS} signals at most, and got ${cols} columns. Rows are instants: transpose the table, or pass fewer.`,
    );
  const matrix = new Matrix(rows, cols, toFiniteFloats(table));
  const labels = namesOr(CALL, 'featureNames', settings.featureNames, readFeatureNames(undefined, cols));
  const { sampleRate } = settings;
  const timeAt = (row: number): number => row / (sampleRate ?? 1);
  return drawChart(
    {
      title: 'Signals',
      description: `${counted(cols, 'signal')} of ${counted(rows, 'instant')}.`,
      x: {
        label: sampleRate ? 'Time (s)' : 'Instant',
        range: padded([0, timeAt(rows - 1)], 0),
        whole: !sampleRate,
      },
      y: { label: '', range: [-0.5, cols - 0.5], names: labels.toReversed() },
      grid: 'x',
      areaHeight: cols * Math.max(28, Math.min(120, 360 / cols)),
      draw: ({ x, y, area }) =>
        labels.map((_, j) => {
          const values = matrix.column(j);
          const [bottom, top] = [cols - j - 1.5, cols - j - 0.5].map(y);
          const lane = scaleOf({ range: padded(extentOf(values), 0.15) }, bottom, top);
          return (
            (j > 0 ? stroke(`M${area.left},${px(top)}h${area.width}`, { 'stroke-opacity': 0.2 }) : '') +
            stroke(curve({ x, y: lane }, timeAt, values), {
              class: 'signal',
              stroke: colourOf(j),
              'stroke-width': 1.3,
            })
          );
        }),
    },
    settings,
  );
}
