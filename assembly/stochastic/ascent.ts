// Coordinate ascent on the dual of a linear support vector machine, after Hsieh and others (2008).
// Row i has a multiplier αᵢ ≥ 0, and w = Σ αᵢ yᵢ xᵢ is kept up to date, so a step costs one row.
//
// A free intercept needs Σ αᵢ yᵢ = 0. By the method of multipliers, it acts as a feature of squared size `bias`,
// and after each sweep moves on by `bias` times what is left of that sum.
import { addF64, atF64, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { addRow, columnsFrom, rowDot, rowStart } from '../sparse/rows';
import { addressIn, countIn } from '../words';

/** The fields of the words that describe the problem. A dense table has 0 as indices and indptr. */
export enum Ascent {
  data,
  indices,
  indptr,
  cols,
  codes,
  /** C times each row's weight. */
  costs,
  isSquared,
  /** Each row's squared length. */
  lengths,
  /** Two uniform numbers for each row, for shuffling. */
  draws,
}

/** The fields of the record of one class against the rest. */
export enum Climber {
  positive,
  w,
  alpha,
  /** The rows, with the `active` ones first. */
  order,
  active,
  bias,
  intercept,
  imbalance,
  /** The furthest that a row was from optimal in the last sweep, in margins. */
  worst,
}

/** One sweep, in a new order, for each of climbers [from, to). Rows that lie well at a bound cease to be active. */
export function ascend(from: i32, to: i32, ascent: usize, climbers: usize, firstDraw: i32): void {
  for (let c = from; c < to; c++)
    sweep(ascent, addressIn(climbers, c), atF64(addressIn(ascent, Ascent.draws), firstDraw));
}

function sweep(ascent: usize, climber: usize, draws: usize): void {
  const cols = countIn(ascent, Ascent.cols);
  const indptr = addressIn(ascent, Ascent.indptr);
  const isSquared = countIn(ascent, Ascent.isSquared) == 1;
  const positive = <i32>getF64(climber, Climber.positive);
  const w = <usize>getF64(climber, Climber.w);
  const alphas = <usize>getF64(climber, Climber.alpha);
  const order = <usize>getF64(climber, Climber.order);
  const bias = getF64(climber, Climber.bias);
  let active = <i32>getF64(climber, Climber.active);
  let worst: f64 = 0;
  for (let k = active - 1; k >= 0; k--) {
    const i = swapInto(order, k, <i32>Math.floor(getF64(draws, k) * <f64>(k + 1)));
    const start = rowStart(indptr, cols, i);
    const n = rowStart(indptr, cols, i + 1) - start;
    const values = atF64(addressIn(ascent, Ascent.data), start);
    const columns = columnsFrom(addressIn(ascent, Ascent.indices), start);
    const sign: f64 = getI32(addressIn(ascent, Ascent.codes), i) == positive ? 1 : -1;
    const cost = getF64(addressIn(ascent, Ascent.costs), i);
    const softness = isSquared ? 0.5 / cost : 0;
    const most = isSquared ? Infinity : cost;
    const alpha = getF64(alphas, i);
    const intercept = getF64(climber, Climber.intercept) + bias * getF64(climber, Climber.imbalance);
    const slope = 1 - sign * (rowDot(values, columns, n, w) + intercept) - softness * alpha;
    if (slope > 0 ? alpha == most : alpha == 0) {
      if (Math.abs(slope) > getF64(climber, Climber.worst)) swapInto(order, k, --active);
      continue;
    }
    worst = Math.max(worst, Math.abs(slope));
    const curvature = getF64(addressIn(ascent, Ascent.lengths), i) + bias + softness;
    setF64(alphas, i, Math.min(most, Math.max(0, alpha + slope / curvature)));
    const change = sign * (getF64(alphas, i) - alpha);
    addRow(change, values, columns, n, w);
    addF64(climber, Climber.imbalance, change);
  }
  addF64(climber, Climber.intercept, bias * getF64(climber, Climber.imbalance));
  setF64(climber, Climber.active, <f64>active);
  setF64(climber, Climber.worst, worst);
}

/** Swaps two entries, and returns the one that is now at `place`. */
function swapInto(order: usize, place: i32, other: i32): i32 {
  const row = getI32(order, other);
  setI32(order, other, getI32(order, place));
  setI32(order, place, row);
  return row;
}
