// Coordinate descent for ½ ‖r‖² + Σ l1 |z| + ½ Σ l2 z², with r = y − A z (Friedman, Hastie and Tibshirani, 2010).
//
// A's columns are the rows of a dense or sparse table. Sparse ones cannot be centred, so r is kept without
// the columns' means, and the first value of `state` carries what that leaves out: Σ z mean, times the total weight.
import { addF64, atF64, getF64, setF64 } from '../machine/memory';
import { axpy, dot } from '../machine/vector';
import { addSparseRow, sparseDot } from '../sparse/products';

/** The fields of the record that describes the problem. */
export enum Coordinates {
  /** The address of dense columns, `length` values each; or 0, and then `sparse` is a sparse table's record. */
  dense,
  sparse,
  length,
  totalWeight,
  /** 1 keeps every z at 0 or above. */
  positive,
  residual,
  /** The missing mean, then the largest move of this sweep as a length in r. */
  state,
  // One value for each column:
  means,
  squares,
  l1,
  l2,
  z,
}

function entry(problem: usize, list: Coordinates, j: i32): f64 {
  return getF64(<usize>getF64(problem, list), j);
}

/** The product of column j with the residual. */
function correlation(problem: usize, j: i32): f64 {
  const residual = <usize>getF64(problem, Coordinates.residual);
  const dense = <usize>getF64(problem, Coordinates.dense);
  const length = <i32>getF64(problem, Coordinates.length);
  if (dense != 0) return dot(atF64(dense, j * length), residual, length);
  const table = <usize>getF64(problem, Coordinates.sparse);
  return (
    entry(problem, Coordinates.state, 0) * entry(problem, Coordinates.means, j) +
    sparseDot(table, j, residual)
  );
}

function moveAlong(problem: usize, j: i32, step: f64): void {
  const residual = <usize>getF64(problem, Coordinates.residual);
  const dense = <usize>getF64(problem, Coordinates.dense);
  const length = <i32>getF64(problem, Coordinates.length);
  const state = <usize>getF64(problem, Coordinates.state);
  setF64(
    state,
    1,
    Math.max(getF64(state, 1), Math.abs(step) * Math.sqrt(entry(problem, Coordinates.squares, j))),
  );
  if (dense != 0) {
    axpy(-step, atF64(dense, j * length), residual, length);
    return;
  }
  const table = <usize>getF64(problem, Coordinates.sparse);
  addSparseRow(-step, table, j, residual);
  addF64(state, 0, step * entry(problem, Coordinates.means, j) * getF64(problem, Coordinates.totalWeight));
}

/** Minimises along each of columns [from, to) in turn; with `activeOnly` = 1, only those whose z is not 0. */
export function sweepCoordinates(from: i32, to: i32, problem: usize, activeOnly: i32): void {
  const z = <usize>getF64(problem, Coordinates.z);
  for (let j = from; j < to; j++) {
    const old = getF64(z, j);
    const squares = entry(problem, Coordinates.squares, j);
    if (squares == 0 || (activeOnly == 1 && old == 0)) continue;
    const pull = correlation(problem, j) + squares * old;
    const l1 = entry(problem, Coordinates.l1, j);
    const mayBeNegative = getF64(problem, Coordinates.positive) == 0;
    const shrunk: f64 = pull > l1 ? pull - l1 : pull < -l1 && mayBeNegative ? pull + l1 : 0;
    const best = shrunk / (squares + entry(problem, Coordinates.l2, j));
    if (best == old) continue;
    setF64(z, j, best);
    moveAlong(problem, j, best - old);
  }
}

export function correlateColumns(from: i32, to: i32, problem: usize, out: usize): void {
  for (let j = from; j < to; j++) setF64(out, j, correlation(problem, j));
}
