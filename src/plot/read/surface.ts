import { isRecord } from '../../core/describe.js';
import { toFiniteFloats } from '../../core/floats.js';
import { Matrix } from '../../core/matrix.js';
import { readColumn, readRows } from '../../core/rows.js';
import type { CostSurface } from '../../linear/cost-surface.js';
import { InputError } from '../../runtime/errors.js';
import type { Point } from '../draw/svg.js';
import { checkFitted, nameOfModel } from './models.js';

const CALL = 'plotCostSurface';

/** A copy whose parameters ascend, with none repeated. */
export function readSurface(input: unknown): CostSurface {
  const { minimum, costs, ...axes } = isRecord(input) ? { ...input } : ({} as Record<string, unknown>);
  if (!isRecord(minimum) || ![minimum.theta0, minimum.theta1, minimum.cost].every(Number.isFinite))
    throw new InputError(`${CALL} needs what costSurface returns, and got ${nameOfModel(input)}.`);
  const [theta0, theta1] = ['theta0', 'theta1'].map((name) => toFiniteFloats(readColumn(name, axes[name])));
  const table = readRows('costs', costs);
  if (table.rows !== theta0.length || table.cols !== theta1.length)
    throw new InputError(
      `${CALL}: costs must be ${theta0.length} x ${theta1.length}, and is ${table.rows} x ${table.cols}.`,
    );
  const values = toFiniteFloats(table);
  const [rows, cols] = [theta0, theta1].map((axis) =>
    [...new Map(Array.from(axis, (value, i) => [value, i])).values()].sort((a, b) => axis[a] - axis[b]),
  );
  const sorted = new Matrix(rows.length, cols.length);
  for (let at = 0; at < sorted.data.length; at++)
    sorted.data[at] = values[rows[Math.floor(at / cols.length)] * table.cols + cols[at % cols.length]];
  return {
    theta0: Float64Array.from(rows, (i) => theta0[i]),
    theta1: Float64Array.from(cols, (j) => theta1[j]),
    costs: sorted,
    minimum: minimum as CostSurface['minimum'],
  };
}

/** θ₀ and θ₁ at the start and after each of the first `steps`. */
export function readPath(input: unknown, steps = Infinity): Point[] {
  if (input === undefined || input === null) return [];
  checkFitted(CALL, input);
  const history = isRecord(input) && 'thetaHistory' in input ? input.thetaHistory : input;
  if (history === null)
    throw new InputError(`${CALL}: the model has no thetaHistory. Fit it with recordTheta: true.`);
  const table = readRows('path', history);
  const hasIntercept = table.cols === 2 && !(isRecord(input) && input.nFeaturesIn === 2);
  if (table.cols > 1 && !hasIntercept)
    throw new InputError(
      `${CALL}: path must be that of a line, with θ₀ and θ₁ alone. Fit the model on one feature.`,
    );
  const values = toFiniteFloats(table);
  return Array.from({ length: Math.min(table.rows, steps + 1) }, (_, i) =>
    hasIntercept ? [values[2 * i], values[2 * i + 1]] : [0, values[i]],
  );
}

/** The value at an index that may be a fraction, or lie a little outside. */
export function valueAt(axis: Float64Array, index: number): number {
  const below = Math.max(0, Math.min(axis.length - 2, Math.floor(index)));
  return axis[below] + (index - below) * (axis[below + 1] - axis[below]);
}

/** The inverse of `valueAt`; NaN outside. An axis of one value holds that parameter fixed, whatever is asked. */
function indexOf(axis: Float64Array, value: number): number {
  if (axis.length === 1) return 0;
  if (value < axis[0] || value > axis[axis.length - 1]) return NaN;
  const above = axis.findIndex((node, i) => i > 0 && node >= value);
  return above - (axis[above] - value) / (axis[above] - axis[above - 1]);
}

/** J between the nodes of the grid; NaN outside it. */
export function costAt({ theta0, theta1, costs }: CostSurface, [intercept, slope]: Point): number {
  const [i, j] = [indexOf(theta0, intercept), indexOf(theta1, slope)];
  if (Number.isNaN(i + j)) return NaN;
  const between = (index: number, at: (whole: number) => number): number =>
    at(Math.floor(index)) * (1 - (index % 1)) + at(Math.ceil(index)) * (index % 1);
  return between(i, (row) => between(j, (col) => costs.get(row, col)));
}
