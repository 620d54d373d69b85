import { option } from '../core/options.js';
import { integer, orNull } from '../core/rules.js';
import { scaleRows } from '../linalg/blocks/arrange.js';
import { gram, product } from '../linalg/blocks/multiply.js';
import type { Block } from '../runtime/block.js';
import { warning, type Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { descending } from './lanczos.js';
import { Separator, type Rotation, type SeparatorOptions } from './separator.js';

export type FOBIOptions = SeparatorOptions;

/** Two sources are left mixed by an angle of about one over the standard errors between their eigenvalues. */
const LEAST_STANDARD_ERRORS = 7;
/** Eigenvalues closer than this share of the largest are equal, even where they have no sampling error. */
const ROUNDING = 1e-12;

/** ‖z‖ at each instant. */
function lengthsOf(heap: Float64Array, signals: Block): Float64Array {
  const lengths = new Float64Array(signals.cols);
  for (let i = 0; i < signals.rows; i++)
    for (let t = 0, at = signals.at(i) / 8; t < lengths.length; t++) lengths[t] += heap[at + t] ** 2;
  for (let t = 0; t < lengths.length; t++) lengths[t] = Math.sqrt(lengths[t]);
  return lengths;
}

/**
 * The standard error of Σ (‖z‖² − level) a b, the entry that couples two sources a and b whose eigenvalues are
 * near `level`. The rows of `pair` are ‖z‖ a and ‖z‖ b.
 */
function couplingError(heap: Float64Array, pair: Block, lengths: Float64Array, level: number): number {
  let squares = 0;
  for (let t = 0, a = pair.at(0) / 8, b = pair.at(1) / 8; t < lengths.length; t++)
    squares += (heap[a + t] * heap[b + t] * (1 - level / (lengths[t] ** 2 || 1))) ** 2;
  return Math.sqrt(squares);
}

/**
 * Fourth-order blind identification (Cardoso, 1989), the cocktail party solved by one decomposition. For whitened
 * signals z, the eigenvectors of Σ ‖z‖² z zᵀ point to the sources, in falling order of kurtosis. Sources of like
 * kurtosis stay mixed, and it warns of them.
 *
 * @example
 * const sources = new FOBI().fitTransform(recordings);
 */
export class FOBI extends Separator<FOBIOptions> {
  static override readonly type = 'FOBI';

  constructor(options: Partial<FOBIOptions> = {}) {
    super(options, { nComponents: option(orNull(integer(1)), null) });
  }

  /** @internal */
  protected *rotate(ws: Workspace, signals: Block): Work<Rotation> {
    const lengths = lengthsOf(ws.heap, signals);
    yield* scaleRows(ws, signals.t, lengths);
    const { values, vectors, ...outcome } = yield* descending(ws, yield* gram(ws, signals.t));
    const sources = yield* product(ws, vectors, signals);
    for (let k = 1; k < values.length; k++) {
      const level = (values[k - 1] + values[k]) / (2 * lengths.length);
      const error = couplingError(ws.heap, sources.rowRange(k - 1), lengths, level);
      const message = `FOBI cannot tell sources ${k - 1} and ${k} apart: their kurtoses are too close. Use FastICA.`;
      yield values[k - 1] - values[k] > LEAST_STANDARD_ERRORS * error + ROUNDING * values[0]
        ? undefined
        : warning('close-kurtosis', message);
    }
    return { rotation: vectors, ...outcome };
  }
}
