// The centres that k-means starts from.
import type { Random } from '../core/random.js';
import type { Work } from '../runtime/work.js';
import { measure, rowsAt, type Points } from './points.js';

/** Running totals of the rows' weights, each multiplied by its factor. */
export function runningTotals(
  totals: Float64Array,
  weights: Float64Array | null,
  factors?: Float64Array,
): Float64Array {
  for (let i = 0, total = 0; i < totals.length; i++)
    totals[i] = total += (weights ? weights[i] : 1) * (factors ? factors[i] : 1);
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
  const [caps, distances] = [ws.floats(rows), ws.floats(rows * trials)];
  const chosen = new Int32Array(count);
  const factors = new Float64Array(rows).fill(1);
  const totals = new Float64Array(rows);
  for (let c = 0; c < count; c++) {
    if (runningTotals(totals, weights, factors)[rows - 1] === 0) {
      chosen.fill(chosen[0], c);
      break;
    }
    const drawn = draw(totals, method === 'random' || c === 0 ? 1 : trials, random);
    if (method === 'random') {
      factors[(chosen[c] = drawn[0])] = 0;
      yield;
      continue;
    }
    const inertias = yield* measure(points, rowsAt(points, drawn), distances, c === 0 ? 0 : caps);
    const best = inertias.indexOf(Math.min(...inertias));
    chosen[c] = drawn[best];
    takeColumn(ws.heap.subarray(distances / 8 + best), drawn.length, factors);
    ws.write(caps, factors);
  }
  ws.releaseTo(mark);
  return rowsAt(points, chosen);
}

function takeColumn(table: Float64Array, cols: number, out: Float64Array): void {
  for (let i = 0; i < out.length; i++) out[i] = table[i * cols];
}
