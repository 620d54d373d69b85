import { Contrast, STRETCH } from '../../assembly/decomposition/contrast.js';
import { option } from '../core/options.js';
import { Random, randomState } from '../core/random.js';
import { integer, nonNegative, oneOf, orNull } from '../core/rules.js';
import { copy } from '../core/transfer.js';
import { product } from '../linalg/blocks/multiply.js';
import { squareSingularSystem } from '../linalg/blocks/spectral.js';
import { Block } from '../runtime/block.js';
import { progress, warning, type Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { orthonormalize } from './lanczos.js';
import { Separator, type Rotation, type SeparatorOptions } from './separator.js';

export interface FastICAOptions extends SeparatorOptions {
  /** Whether to find the sources together, or one after another. Default: 'parallel'. */
  algorithm: 'parallel' | 'deflation';
  /** The G by which a source's distance from a Gaussian is measured. Default: 'logcosh'. */
  fun: 'logcosh' | 'exp' | 'cube';
  /** Default: 200. */
  maxIter: number;
  /** The most that a row may turn in a step once it has converged, as 1 − cos. Default: 1e-4. */
  tol: number;
  /** Seeds the starting rotation. Default: 0. */
  randomState: number;
}

/** Replaces each row w with Σ z g(w·z) − g′(w·z) w over the instants z, where g = G′. */
function* newtonStep(ws: Workspace, signals: Block, rows: Block, contrast: Contrast): Work {
  const { rows: count, cols } = rows;
  const sums = yield* ws.sum(
    'sumContrast',
    { count: signals.cols, cost: count * (8 * cols + 60), least: STRETCH },
    count * cols + 2 * STRETCH + cols,
    ...([signals.address, signals.cols, cols, rows.address, count, contrast] as const),
  );
  ws.write(rows.address, sums.subarray(0, count * cols));
}

/** Replaces a square matrix with the nearest orthogonal one, which favours no row. */
function* decorrelate(ws: Workspace, square: Block): Work {
  const { left, right } = yield* squareSingularSystem(ws, square);
  yield copy(ws, yield* product(ws, left.t, right), square);
}

/**
 * Independent component analysis by Hyvärinen's fixed-point iteration (1999). A mixture is more Gaussian than its
 * parts, so it turns the whitened signals until each is as far from Gaussian as it can be.
 *
 * @example
 * const sources = new FastICA().fitTransform(recordings);
 */
export class FastICA extends Separator<FastICAOptions> {
  static override readonly type = 'FastICA';

  constructor(options: Partial<FastICAOptions> = {}) {
    super(options, {
      nComponents: option(orNull(integer(1)), null),
      algorithm: option(oneOf('parallel', 'deflation'), 'parallel'),
      fun: option(oneOf('logcosh', 'exp', 'cube'), 'logcosh'),
      maxIter: option(integer(1), 200),
      tol: option(nonNegative(), 1e-4),
      randomState: randomState(),
    });
  }

  /** @internal */
  protected *rotate(ws: Workspace, signals: Block): Work<Rotation> {
    const { algorithm, fun, maxIter, tol } = this.options;
    const size = signals.rows;
    const random = new Random(this.options.randomState);
    const start = new Float64Array(size * size).map(() => random.normal());
    const rotation = new Block(ws.put(start).address, size, size);
    const together = algorithm === 'parallel' ? size : 1;
    const contrast = { logcosh: Contrast.logcosh, exp: Contrast.exp, cube: Contrast.cube }[fun];
    let [nIter, converged, steps] = [0, true, 0];
    yield* orthonormalize(ws, rotation);

    for (let end = together; end <= size; end += together) {
      const rows = rotation.rowRange(end - together, end);
      let [step, lastTurn, settled] = [0, Infinity, false];
      for (; step < maxIter && !settled; step++) {
        const mark = ws.mark();
        const before = ws.put(ws.read(rows.address, together * size));
        yield* newtonStep(ws, signals, rows, contrast);
        yield* together > 1 ? decorrelate(ws, rows) : orthonormalize(ws, rotation.rowRange(0, end));
        let turn = 0;
        for (let i = 0; i < together; i++)
          turn = Math.max(turn, 1 - Math.abs(ws.kernels.dot(rows.at(i), before.at(i * size), size)));
        // Steps are also small beside an even mixture of two sources, but there they grow.
        settled = lastTurn < tol && turn <= lastTurn + 1e-14;
        lastTurn = turn;
        ws.releaseTo(mark);
        yield progress(++steps, (maxIter * size) / together);
      }
      nIter = Math.max(nIter, step);
      converged &&= settled;
    }
    if (!converged && tol > 0) {
      yield warning(
        'not-converged',
        `FastICA did not converge in ${maxIter} steps. Raise maxIter, or lower nComponents: Gaussian sources cannot be told apart.`,
      );
    }
    return { rotation, nIter, converged };
  }
}
