import { Measure } from '../../assembly/distance/measure.js';
import { COSINE, Real } from '../../assembly/distance/search.js';
import { option, type OptionSpec } from '../core/options.js';
import type { Rows } from '../core/rows.js';
import { oneOf, rule } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import type { Workspace } from '../runtime/workspace.js';

export interface MetricOptions {
  /** How far apart two rows are. `'cosine'` is 1 minus the cosine of their angle. Default `'minkowski'`. */
  metric: 'minkowski' | 'euclidean' | 'manhattan' | 'chebyshev' | 'cosine';
  /** The exponent of `'minkowski'`: 1 is Manhattan, 2 Euclidean and `Infinity` Chebyshev. Default 2. */
  p: number;
}

export function metricOptions(): OptionSpec<MetricOptions> {
  return {
    metric: option(oneOf('minkowski', 'euclidean', 'manhattan', 'chebyshev', 'cosine'), 'minkowski'),
    p: option(
      rule<number>('a number from 1 to Infinity', (p) => typeof p === 'number' && p >= 1),
      2,
    ),
  };
}

/** A metric in the terms of assembly/distance/metric.ts. */
export interface Metric {
  measure: number;
  power: number;
  stretch: number;
}

export function metricOf({ metric, p }: MetricOptions, cols: number): Metric {
  const power = { minkowski: p, euclidean: 2, manhattan: 1, chebyshev: Infinity, cosine: COSINE }[metric];
  // Each stretch is a little more than it would be without rounding.
  if (power === COSINE) return { measure: Measure.squares, power, stretch: 1.00001 };
  if (power > 6) return { measure: Measure.largest, power, stretch: 1.00000001 };
  const [measure, norm] = power < 2 ? [Measure.sizes, 1] : [Measure.squares, 2];
  return { measure, power, stretch: 1.00000001 * cols ** Math.max(0, 1 / norm - 1 / power) };
}

export function putReals(ws: Workspace<object>, { power, stretch }: Metric, radius = Infinity): number {
  return ws.record(Real, { power, stretch, radius });
}

export function checkSparseMetric(
  name: string,
  table: Pick<Rows, 'sparse'>,
  { metric }: MetricOptions,
): void {
  if (!table.sparse || metric === 'cosine') return;
  throw new InputError(
    `${name} is a CsrMatrix, which needs metric: 'cosine'. For another metric pass ${name}.toDense(), if it fits in memory.`,
  );
}

/** Scales values[from, to) to length 1, unless all are 0. Rows that are multiples of one another come out the same. */
export function normalize(values: Float64Array, from: number, to: number): void {
  let largest = 0;
  for (let k = from; k < to; k++) if (Math.abs(values[k]) > largest) largest = Math.abs(values[k]);
  if (largest === 0) return;
  let squares = 0;
  for (let k = from; k < to; k++) squares += (values[k] /= largest) * values[k];
  const factor = 1 / Math.sqrt(squares);
  for (let k = from; k < to; k++) values[k] *= factor;
}
