import type { Traits } from '../core/estimator.js';
import { Matrix } from '../core/matrix.js';
import type { MatrixLike, Rows } from '../core/rows.js';
import { batchRows } from '../core/transfer.js';
import { MatrixTransformer } from '../core/transformer.js';
import { placeIn } from '../core/entries.js';
import { complete, type Work } from '../runtime/work.js';
import { overflow } from './overflow.js';

/** A column's x becomes (x − center − residue) / unit · width + low, held within [floor, ceiling]. */
export interface Scaling {
  center: Float64Array;
  /** What rounding took from `center`. */
  residue: Float64Array | null;
  unit: Float64Array;
  width: number;
  low: number;
  floor: number;
  ceiling: number;
}

/**
 * Rewrites column j of the whole rows in [from, to), and stops at a result that is infinite. Returns where it stopped,
 * or `to`. Going by columns keeps the scaling in registers.
 */
type Rewrite = (data: Float64Array, from: number, to: number, j: number, scaling: Scaling) => number;

function forward(data: Float64Array, from: number, to: number, j: number, scaling: Scaling): number {
  const { width, low, floor, ceiling } = scaling;
  const cols = scaling.center.length;
  const center = scaling.center[j];
  const residue = scaling.residue ? scaling.residue[j] : 0;
  const unit = scaling.unit[j];
  for (let at = from + j; at < to; at += cols) {
    const value = ((data[at] - center - residue) / unit) * width + low;
    if (Math.abs(value) === Infinity) return at;
    data[at] = value;
  }
  if (floor > -Infinity)
    for (let at = from + j; at < to; at += cols) data[at] = Math.min(ceiling, Math.max(floor, data[at]));
  return to;
}

function backward(data: Float64Array, from: number, to: number, j: number, scaling: Scaling): number {
  const { width, low } = scaling;
  const cols = scaling.center.length;
  const center = scaling.center[j];
  const residue = scaling.residue ? scaling.residue[j] : 0;
  const unit = scaling.unit[j];
  for (let at = from + j; at < to; at += cols) {
    const value = ((data[at] - low) / width) * unit + residue + center;
    if (Math.abs(value) === Infinity) return at;
    data[at] = value;
  }
  return to;
}

/** Even a wide table goes this many rows at a time, to repay the reading of each column's scaling. */
const LEAST_HEIGHT = 16;

/** Rows are copied straight into the result and rewritten while in cache: so little arithmetic does not repay a workspace. */
function* rescale(X: Rows, rewrite: Rewrite, scaling: Scaling): Work<Matrix> {
  const { rows, cols } = X;
  const scaled = new Matrix(rows, cols);
  const height = Math.max(LEAST_HEIGHT, batchRows(X));
  for (let from = 0; from < rows; from += height) {
    if (from > 0) yield;
    const to = Math.min(rows, from + height);
    X.copy(from, to, scaled.data, from * cols);
    let stop = to * cols;
    for (let j = 0; j < cols; j++) stop = rewrite(scaled.data, from * cols, stop, j, scaling);
    if (stop === to * cols) continue;
    const [row, col] = [Math.floor(stop / cols), stop % cols];
    throw Number.isFinite(scaled.data[stop])
      ? overflow(`The result for ${placeIn('X', row, col)}`)
      : X.refuse(row, col);
  }
  return scaled;
}

const TRAITS: Traits = { weights: true, missing: true };

/** A transformer that shifts and stretches each column. A missing value is left out of the fit, and stays NaN. */
export abstract class Scaler<Options extends object, Learned extends object> extends MatrixTransformer<
  Options,
  Learned
> {
  /** @internal */
  override get traits(): Traits {
    return TRAITS;
  }

  /** Takes scaled rows back to the original units. */
  inverseTransform(X: MatrixLike): Matrix {
    return complete(rescale(this.rowsLikeTraining(X), backward, this.scaling(this.state)));
  }

  protected apply(X: Rows, state: Learned): Work<Matrix> {
    return rescale(X, forward, this.scaling(state));
  }

  protected nameColumns(namesIn: string[]): string[] {
    return namesIn;
  }

  protected abstract scaling(state: Learned): Scaling;
}

/** What to divide a column by: its spread, or 1 where that is no more than the `rounding` of its values. */
export function unitOf(spread: number, rounding: number): number {
  return spread > Math.abs(rounding) ? spread : 1;
}

export function isUnit(value: number): boolean {
  return value > 0 && value < Infinity;
}
