import { encodeLabels } from '../core/labels.js';
import { peekFiniteFloats } from '../core/floats.js';
import { largestOf, sumOf, upTo } from '../core/lists.js';
import { option, resolveOptions } from '../core/options.js';
import { Random, randomState } from '../core/random.js';
import { readList, readRows, type MatrixLike, type Rows } from '../core/rows.js';
import { integer, orNull } from '../core/rules.js';
import { takeRows } from '../core/take-rows.js';
import { checkSparseMetric, metricOptions, type MetricOptions } from '../distance/metric.js';
import { eachRowOfDistances } from '../distance/pairwise.js';
import { InputError } from '../runtime/errors.js';
import { complete } from '../runtime/work.js';
import { groupRows } from './groups.js';
import type { Labels } from './labelled.js';

export interface SilhouetteOptions extends MetricOptions {
  /** Score only this many rows, drawn at random, since time grows with their square. Default null: all of them. */
  sampleSize: number | null;
  randomState: number;
}

function read(X: MatrixLike, labels: Labels, options: MetricOptions): [table: Rows, codes: Int32Array] {
  const table = readRows('X', X, { sparse: true });
  checkSparseMetric('X', table, options);
  // Rows are about to be sorted or drawn, and a bad value must be refused at its place in X.
  if (!table.sparse) peekFiniteFloats(table);
  return [table, encodeLabels('labels', readList('labels', labels, { owner: 'X', rows: table.rows })).codes];
}

/** The sum of distances[from, to), each of which is also added to its entry of `sums`. */
function addRun(distances: Float64Array, from: number, to: number, sums: Float64Array): number {
  let sum = 0;
  for (let j = from; j < to; j++) {
    sum += distances[j];
    sums[j] += distances[j];
  }
  return sum;
}

/** The silhouettes of the `chosen` rows among themselves. Sorted by cluster, they need each pair measured only once. */
function silhouettes(
  table: Rows,
  labels: Int32Array,
  chosen: Int32Array,
  options: MetricOptions,
): Float64Array {
  const rows = chosen.length;
  const { codes, classes } = encodeLabels(
    'labels',
    chosen.map((row) => labels[row]),
  );
  if (classes.length < 2 || classes.length === rows)
    throw new InputError(
      `A silhouette needs 2 or more clusters, and fewer clusters than rows, but ${rows} rows have ${classes.length}.`,
    );
  const { order, starts } = groupRows(codes, classes.length);
  const taken = takeRows(
    table,
    order.map((i) => chosen[i]),
  );
  // Silhouettes have no unit, so values whose distances could add up to Infinity are shrunk.
  if (!table.sparse && largestOf(taken.data) > 1e290)
    taken.data.set(taken.data.map((value) => value * 2 ** -100));
  const sorted = readRows('X', taken, { sparse: true });
  // For each row: its distances to the rows so far of the current cluster, and its least mean distance to another.
  const sums = new Float64Array(rows);
  const nearest = new Float64Array(rows).fill(Infinity);
  const values = new Float64Array(rows);
  const visit = (i: number, distances: Float64Array): void => {
    const own = codes[order[i]];
    const end = starts[own + 1];
    const size = end - starts[own];
    const inside = (sums[i] + addRun(distances, i + 1, end, sums)) / (size - 1);
    let outside = nearest[i];
    for (let c = own + 1; c < classes.length; c++)
      outside = Math.min(
        outside,
        addRun(distances, starts[c], starts[c + 1], sums) / (starts[c + 1] - starts[c]),
      );
    // A row alone in its cluster, or at no distance from either, gives 0 / 0.
    values[order[i]] = (outside - inside) / Math.max(outside, inside) || 0;
    if (i + 1 < end) return;
    for (let j = end; j < rows; j++) nearest[j] = Math.min(nearest[j], sums[j] / size);
    sums.fill(0, end);
  };
  complete(eachRowOfDistances(sorted, sorted, options, visit, true));
  return values;
}

/**
 * Each row's silhouette, (b − a) / max(a, b): a is its mean distance to the rest of its cluster, and b that to the
 * nearest other cluster (Rousseeuw 1987). It runs from -1 to 1, and is 0 for a row that is alone in its cluster.
 */
export function silhouetteSamples(
  X: MatrixLike,
  labels: Labels,
  options: Partial<MetricOptions> = {},
): Float64Array {
  const metric = resolveOptions('silhouetteSamples', options, metricOptions());
  const [table, codes] = read(X, labels, metric);
  return silhouettes(table, codes, upTo(codes.length), metric);
}

/**
 * The mean of `silhouetteSamples`: near 1 for tight clusters far apart, and near 0 for clusters that overlap.
 *
 * @example
 * silhouetteScore([[0], [1], [10], [11]], [0, 0, 1, 1]); // 0.8997…
 */
export function silhouetteScore(
  X: MatrixLike,
  labels: Labels,
  options: Partial<SilhouetteOptions> = {},
): number {
  const settings = resolveOptions<SilhouetteOptions>('silhouetteScore', options, {
    ...metricOptions(),
    sampleSize: option(orNull(integer(3)), null),
    randomState: randomState(),
  });
  const [table, codes] = read(X, labels, settings);
  const all = upTo(codes.length);
  const chosen =
    settings.sampleSize === null
      ? all
      : new Random(settings.randomState).shuffle(all).slice(0, settings.sampleSize);
  return sumOf(silhouettes(table, codes, chosen, settings)) / chosen.length;
}
