import { toFiniteFloats } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import { checkOptions } from '../core/options.js';
import { readColumn, readRowsOrColumn, type MatrixLike } from '../core/rows.js';
import { either, finite, listOf } from '../core/rules.js';
import { meanOver, rootMeanSquare } from '../core/scores.js';
import { InputError } from '../runtime/errors.js';
import { LinearRegression } from './linear-regression.js';

export interface CostSurfaceOptions {
  /** The intercepts to try; a single number holds it fixed. By default, 101 values around the best. */
  theta0?: number | ArrayLike<number>;
  /** The slopes to try, likewise. */
  theta1?: number | ArrayLike<number>;
}

export interface CostSurface {
  theta0: Float64Array;
  theta1: Float64Array;
  /** Entry (i, j) is J(theta0[i], theta1[j]). */
  costs: Matrix;
  /** The bottom of the bowl, wherever the grid lies. */
  minimum: { theta0: number; theta1: number; cost: number };
}

const DEFAULT_POINTS = 101;

/**
 * The cost J of the line h(x) = θ₀ + θ₁ x over a grid of both parameters.
 *
 * @example
 * costSurface([1, 2, 3], [1, 2, 3], { theta0: 0, theta1: [0, 0.5, 1] }).costs.row(0); // 2.33, 0.58, 0
 */
export function costSurface(
  x: ArrayLike<number> | MatrixLike,
  y: ArrayLike<number>,
  options: CostSurfaceOptions = {},
): CostSurface {
  const axis = { rule: either(finite(), listOf(finite())) };
  const grid = checkOptions<CostSurfaceOptions>('costSurface', options, { theta0: axis, theta1: axis });
  const column = readRowsOrColumn('x', x);
  if (column.cols > 1)
    throw new InputError(
      `costSurface takes one feature, and x has ${column.cols} columns. Pass one of them.`,
    );
  const values = toFiniteFloats(column);
  const X = new Matrix(values.length, 1, values);

  const best = new LinearRegression().fit(X, y);
  const minimum = { theta0: best.intercept, theta1: best.coef[0], cost: best.costHistory[1] };
  const mean = values[0] + meanOver(values.length, null, (i) => values[i] - values[0]);
  const spread = rootMeanSquare(values.length, null, (i) => values[i] - mean);

  // The default window holds θ = 0, where descent starts, and is never narrower than the scatter about the line.
  const scatter = Math.sqrt(2 * minimum.cost);
  const slopeReach = 1.25 * Math.max(Math.abs(minimum.theta1), scatter / (spread || 1)) || 1;
  const theta1 = gridAxis('theta1', grid.theta1, minimum.theta1, slopeReach);
  const theta0 = gridAxis(
    'theta0',
    grid.theta0,
    minimum.theta0,
    Math.max(1.25 * Math.abs(minimum.theta0), slopeReach * Math.hypot(mean, spread)) || 1,
  );

  // J is a bowl: its least value, plus the miss at the mean of x, plus the tilt about that point.
  const costs = new Matrix(theta0.length, theta1.length);
  theta0.forEach((intercept, i) => {
    theta1.forEach((slope, j) => {
      const tilt = slope - minimum.theta1;
      const miss = intercept - minimum.theta0 + tilt * mean;
      costs.data[i * theta1.length + j] = minimum.cost + (miss ** 2 + (tilt * spread) ** 2) / 2;
    });
  });
  return { theta0, theta1, costs, minimum };
}

function gridAxis(
  name: string,
  given: number | ArrayLike<number> | undefined,
  centre: number,
  reach: number,
): Float64Array {
  if (given !== undefined)
    return toFiniteFloats(readColumn(name, typeof given === 'number' ? [given] : given));
  return Float64Array.from(
    { length: DEFAULT_POINTS },
    (_, i) => centre + reach * ((2 * i) / (DEFAULT_POINTS - 1) - 1),
  );
}
