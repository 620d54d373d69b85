// The centres that k-means starts from.
import { indexOfLargest } from '../core/lists.js';
import type { Random } from '../core/random.js';
import type { Work } from '../runtime/work.js';
import { measure, rowsAt, type Points } from './points.js';

/** Running totals of the rows' weights, each multiplied by the square of its factor. */
export function runningTotals(
  totals: Float64Array,
  weights: Float64Array | null,
  factors?: Float64Array,
): Float64Array {
  for (let i = 0, total = 0; i < totals.length; i++)
    totals[i] = total += (weights ? weights[i] : 1) * (factors ? factors[i] * factors[i] : 1);
  return totals;
}

/** `count` rows, each drawn in proportion to its step in `totals`. */
export function draw(totals: Float64Array, count: number, random: Random): Int32Array {
  const last = totals.length - 1;
  return new Int32Array(count).map(() => {
    const target = random.uniform() * totals[last];
    let low = 0;
    for (let high = last; low < high;) {
      const middle = (low + high) >>> 1;
      if (totals[middle] > target) high = middle;
      else low = middle + 1;
    }
    return low;
  });
}

/**
 * `count` of the rows. 'random' draws them by weight, none twice. 'k-means++' (Arthur and Vassilvitskii 2007) draws
 * by weight times squared distance to the centres so far, and of a few draws keeps that which leaves least inertia.
 * Once no row is left to draw, the first is repeated.
 * @internal
 */
export function* seed(
  points: Points,
  count: number,
  method: 'k-means++' | 'random',
  random: Random,
): Work<Float64Array> {
  const { ws, rows, weights } = points;
  const mark = ws.mark();
  const trials = 2 + Math.floor(Math.log(count));
  const totals = runningTotals(new Float64Array(rows), weights);
  const chosen = new Int32Array(count).fill(draw(totals, 1, random)[0]);
  // Each row's distance to the centres so far; for 'random', 1 until it is drawn.
  const caps = ws.floats(rows);
  const viewCaps = (): Float64Array => ws.heap.subarray(caps / 8, caps / 8 + rows);
  const distances = ws.floats(rows * trials);
  if (method === 'random') viewCaps().fill(1);
  else yield* measure(points, rowsAt(points, [chosen[0]]), caps);
  for (let c = 1; c < count; c++) {
    viewCaps()[chosen[c - 1]] = 0;
    if (runningTotals(totals, weights, viewCaps())[rows - 1] === 0) break;
    const drawn = draw(totals, method === 'random' ? 1 : trials, random);
    let best = 0;
    if (method !== 'random') {
      yield* measure(points, rowsAt(points, drawn), distances, caps);
      best = takeBest(viewCaps(), ws.heap.subarray(distances / 8), trials, weights);
    }
    chosen[c] = drawn[best];
    yield;
  }
  ws.releaseTo(mark);
  return rowsAt(points, chosen);
}

/** Finds the trial that takes most off the inertia, and lowers the caps to its distances. Only negated caps have any. */
function takeBest(
  caps: Float64Array,
  distances: Float64Array,
  trials: number,
  weights: Float64Array | null,
): number {
  const gains = new Float64Array(trials);
  const measured: number[] = [];
  for (let i = 0; i < caps.length; i++) {
    if (caps[i] >= 0) continue;
    measured.push(i);
    const cap = -caps[i];
    const weight = weights ? weights[i] : 1;
    for (let trial = 0; trial < trials; trial++) {
      const distance = distances[i * trials + trial];
      // Twice the shortfall or else 0, without a branch.
      gains[trial] += weight * (cap - distance + Math.abs(cap - distance)) * (cap + distance);
    }
  }
  const best = indexOfLargest(gains);
  for (const i of measured) caps[i] = Math.min(-caps[i], distances[i * trials + best]);
  return best;
}
