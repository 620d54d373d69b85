import { counted, isList, isRecord } from '../core/describe.js';
import { toFloats } from '../core/floats.js';
import { readColumn } from '../core/rows.js';
import { oneOf } from '../core/rules.js';
import type { LearningRateRun } from '../linear/sweep-learning-rates.js';
import { InputError } from '../runtime/errors.js';
import { extentOf, padded, type Axis } from './draw/axis.js';
import { drawChart, type Frame } from './draw/chart.js';
import { lineEntry } from './draw/legend.js';
import { curve, lineStyle } from './draw/lines.js';
import { circle, markers } from './draw/markers.js';
import { formatNumber } from './draw/numbers.js';
import { colourOf } from './draw/palette.js';
import { stroke, type Point } from './draw/svg.js';
import { chartRules, checkLogRange, readOptions, type ChartOptions } from './options.js';
import { checkFitted, finalOf, nameOfModel, titleFor } from './read/models.js';

export interface CostHistoryOptions extends ChartOptions {
  /** By default it is logarithmic where the costs are positive and span more than a factor of 1,000. */
  yScale?: 'auto' | 'linear' | 'log';
}

/** Anything with a `costHistory`, a boosted model, a pipeline or search that ends in one, a sweep, or the costs. */
export type CostSource =
  | { costHistory: ArrayLike<number> }
  | { trainScore: ArrayLike<number> }
  | { steps: readonly object[] }
  | { bestEstimator: object }
  | readonly LearningRateRun[]
  | ArrayLike<number>;

interface Run {
  label: string;
  costs: Float64Array;
  diverged?: boolean;
}

const CALL = 'plotCostHistory';
/** A run of up to this many steps has a dot at each. */
const MOST_DOTS = 30;

function readCosts(costs: unknown): Float64Array {
  return toFloats(readColumn('costHistory', costs));
}

function readSweep(sweep: ArrayLike<unknown>): Run[] {
  return Array.from(sweep, (run, i) => {
    if (!isRecord(run) || typeof run.learningRate !== 'number')
      throw new InputError(`${CALL}: item ${i} is not a run of sweepLearningRates.`);
    const diverged = run.diverged === true;
    const label = `α = ${formatNumber(run.learningRate)}${diverged ? ' (diverged)' : ''}`;
    return { label, costs: readCosts(run.costHistory), diverged };
  });
}

function readRuns(source: unknown): Run[] {
  if (isList(source))
    return isRecord(source[0]) ? readSweep(source) : [{ label: '', costs: readCosts(source) }];
  checkFitted(CALL, source);
  const final = finalOf(source);
  const { costHistory, trainScore, validationScore } = isRecord(final)
    ? final
    : ({} as Record<string, unknown>);
  const isFilled = (list: unknown): boolean => isList(list) && list.length > 0;
  if (isFilled(costHistory)) return [{ label: '', costs: readCosts(costHistory) }];
  const scored = Object.entries({ training: trainScore, validation: validationScore }).filter(([, list]) =>
    isFilled(list),
  );
  if (scored.length > 0)
    return scored.map(([label, scores]) => ({ label, costs: readCosts(scores).map((score) => -score) }));
  throw new InputError(
    `${CALL} needs a model with a costHistory, a sweep of learning rates or a list of costs, and got ${nameOfModel(final)}, which has no costs.`,
  );
}

/** The runs that came down decide the axis. Those that diverged leave through its top. */
function costAxis(runs: Run[], { yScale = 'auto', yRange }: CostHistoryOptions): Axis {
  const sound = runs.filter(({ diverged }) => !diverged);
  const shown = (sound.length > 0 ? sound : runs).map(({ costs }) => costs);
  const [least, most] = yRange ?? extentOf(...shown);
  const log = yScale === 'auto' ? least > 0 && most > 1000 * least : yScale === 'log';
  if (log) checkLogRange(CALL, 'yRange', yRange);
  const extent = log
    ? extentOf(...shown.map((costs) => costs.filter((cost) => cost > 0)))
    : extentOf(...shown);
  const headroom = sound.length > 0 && sound.length < runs.length ? 0.3 : 0.05;
  return { label: 'Cost J', log, range: [padded(extent, 0.05, log)[0], padded(extent, headroom, log)[1]] };
}

function drawRun(frame: Frame, costs: Float64Array, series: number, dotted: boolean): string {
  const line = stroke(
    curve(frame, (step) => step, costs),
    { class: 'run', ...lineStyle(series) },
  );
  if (!dotted) return line;
  const points = Array.from(costs, (cost, step): Point => [frame.x(step), frame.y(cost)]);
  return (
    line +
    markers(
      { colour: colourOf(series), shape: circle },
      points.filter(([, y]) => Number.isFinite(y)),
      30,
    )
  );
}

/**
 * The cost at each step of a fit, or of each run of `sweepLearningRates`.
 *
 * @example
 * plotCostHistory(sweepLearningRates(new LinearRegression({ maxIter: 50 }), [[1], [2], [3]], [3, 5, 7]));
 */
export function plotCostHistory(source: CostSource, options: CostHistoryOptions = {}): string {
  const settings = readOptions<CostHistoryOptions>(CALL, options, {
    ...chartRules(),
    yScale: oneOf('auto', 'linear', 'log'),
  });
  const runs = readRuns(source);
  const steps = runs.reduce((most, { costs }) => Math.max(most, costs.length - 1), 0);
  const describeRun = ({ label, costs }: Run): string => {
    const finite = costs.filter(Number.isFinite);
    const [first, last] = [finite.at(0), finite.at(-1)].map((cost) =>
      cost === undefined ? 'none' : formatNumber(cost),
    );
    return `${label || 'The cost'} goes from ${first} to ${last} in ${counted(costs.length - 1, 'step')}.`;
  };
  return drawChart(
    {
      title: runs[0].diverged === undefined ? titleFor('Cost', source) : 'Cost by learning rate',
      description: runs.map(describeRun).join(' '),
      legend:
        runs[0].label === '' ? [] : runs.map(({ label }, series) => lineEntry(label, lineStyle(series))),
      x: { label: 'Iteration', range: padded([0, Math.max(1, steps)], 0.02), whole: true },
      y: costAxis(runs, settings),
      draw: (frame) => runs.map(({ costs }, series) => drawRun(frame, costs, series, steps <= MOST_DOTS)),
    },
    settings,
  );
}
