import type { MatrixLike } from '../core/rows.js';
import { anything, integer, oneOf } from '../core/rules.js';
import type { CostSurface } from '../linear/cost-surface.js';
import { InputError } from '../runtime/errors.js';
import { drawBowl } from './bowl.js';
import { extentOf, padded, type Axis } from './draw/axis.js';
import { drawChart, type Chart } from './draw/chart.js';
import { descentEntries, drawDescent } from './draw/descent.js';
import type { Caption } from './draw/figure.js';
import { outlines } from './draw/grid.js';
import { patchEntry } from './draw/legend.js';
import { curve, lineStyle } from './draw/lines.js';
import { formatNumber } from './draw/numbers.js';
import { element, polygons, stroke, type Point } from './draw/svg.js';
import { chartRules, readOptions, type ChartOptions } from './options.js';
import { costAt, readPath, readSurface, valueAt } from './read/surface.js';

export interface CostSurfacePlotOptions extends ChartOptions {
  /** How a surface over both parameters is drawn. Default: `'contour'`. */
  view?: 'contour' | 'bowl';
  /** A descent to draw on it: a model fitted with `recordTheta: true`, or rows of θ₀ and θ₁. */
  path?: { thetaHistory: MatrixLike | null } | MatrixLike | null;
  /** Draws only so many steps of the path. Default: all. */
  steps?: number;
}

const CALL = 'plotCostSurface';
const LEVELS = 12;
/** Each contour adds this much of the colour to all that it encloses. */
const LAYER = { colour: '#1f83c4', opacity: 0.075 };

/** J against the one parameter that varies. */
function sliceChart(surface: CostSurface, path: Point[], varied: number, x: Axis, caption: Caption): Chart {
  const { theta0, theta1, costs } = surface;
  const [values, fixed] = varied === 0 ? [theta0, theta1[0]] : [theta1, theta0[0]];
  const lowest = values[costs.data.indexOf(extentOf(costs.data)[0])];
  const range = padded(x.range, 0.02);
  return {
    ...caption,
    title: `${caption.title} at ${varied === 0 ? 'θ₁' : 'θ₀'} = ${formatNumber(fixed)}`,
    description: `${caption.description} Along this line it is least at ${formatNumber(lowest)}.`,
    legend: descentEntries(path, 'lowest shown'),
    x: { ...x, range },
    y: { label: 'Cost J', range: padded(extentOf(costs.data)) },
    draw: (frame): string[] => {
      const place = (theta: Point): Point => [frame.x(theta[varied]), frame.y(costAt(surface, theta))];
      return [
        stroke(
          curve(frame, (i) => values[i], costs.data),
          { class: 'cost', ...lineStyle(0) },
        ),
        ...drawDescent(place([lowest, lowest]), path.map(place)),
      ];
    },
  };
}

function contourChart(surface: CostSurface, path: Point[], [x, y]: Axis[], caption: Caption): Chart {
  const { theta0, theta1, costs, minimum } = surface;
  const [least, most] = extentOf(costs.data);
  // Squares would space the rings of a bowl evenly. Cubes draw them closer near the bottom, where descent ends.
  const levels = Array.from(
    { length: LEVELS },
    (_, k) => least + (most - least) * ((k + 1.5) / (LEVELS + 1.5)) ** 3,
  );
  const depths = costs.data.map((cost) => -cost);
  const key = [0, 4, 8].map((k) =>
    patchEntry(`J ≤ ${formatNumber(levels[k])}`, {
      fill: LAYER.colour,
      'fill-opacity': 1 - (1 - LAYER.opacity) ** (LEVELS - k),
    }),
  );
  return {
    ...caption,
    legend: [...descentEntries(path), ...key],
    x,
    y,
    grid: '',
    draw: (frame): string[] => {
      const place = ([intercept, slope]: Point): Point => [frame.x(intercept), frame.y(slope)];
      const contours = levels.map((level) => {
        const rings = outlines(depths, costs, -level).map((ring) =>
          ring.map(([col, row]) => place([valueAt(theta0, row), valueAt(theta1, col)])),
        );
        return element('path', { d: polygons(rings) });
      });
      const style = {
        fill: LAYER.colour,
        'fill-opacity': LAYER.opacity,
        stroke: LAYER.colour,
        'stroke-opacity': 0.6,
      };
      return [
        element('g', { class: 'contours', 'fill-rule': 'evenodd', ...style }, contours),
        ...drawDescent(place([minimum.theta0, minimum.theta1]), path.map(place)),
      ];
    },
  };
}

/**
 * What `costSurface` returns: as a curve if it holds one parameter fixed, and otherwise as contours or a bowl.
 *
 * @example
 * const [X, y] = [[[1], [2], [3]], [2, 3, 5]];
 * const model = new LinearRegression({ solver: 'gd', learningRate: 0.1, recordTheta: true }).fit(X, y);
 * plotCostSurface(costSurface(X, y), { path: model });
 */
export function plotCostSurface(surface: CostSurface, options: CostSurfacePlotOptions = {}): string {
  const settings = readOptions<CostSurfacePlotOptions>(CALL, options, {
    ...chartRules(),
    view: oneOf('contour', 'bowl'),
    path: anything(),
    steps: integer(0),
  });
  const sorted = readSurface(surface);
  const path = readPath(settings.path, settings.steps);
  const { theta0, theta1, minimum } = sorted;
  const axes = [
    { label: 'θ₀ (intercept)', range: padded(extentOf(theta0), 0) },
    { label: 'θ₁ (slope)', range: padded(extentOf(theta1), 0) },
  ];
  const [intercept, slope, cost] = [minimum.theta0, minimum.theta1, minimum.cost].map((value) =>
    formatNumber(value),
  );
  const caption = {
    title: 'Cost surface',
    description: `The cost J of a line, whose least is ${cost}, at intercept ${intercept} and slope ${slope}.`,
  };
  if (theta0.length > 1 && theta1.length > 1) {
    if (settings.view === 'bowl') return drawBowl(sorted, path, axes, caption, settings);
    return drawChart(contourChart(sorted, path, axes, caption), settings);
  }
  if (settings.view !== undefined || theta0.length === theta1.length) {
    const needed = settings.view
      ? `both theta0 and theta1 for the view '${settings.view}'`
      : 'theta0 or theta1';
    throw new InputError(`${CALL} needs several values of ${needed}. Give them to costSurface.`);
  }
  const varied = theta0.length > 1 ? 0 : 1;
  return drawChart(sliceChart(sorted, path, varied, axes[varied], caption), settings);
}
