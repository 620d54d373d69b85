// Kernel values between rows and packed points, on the distance engine's tiles.
//
// Under a kernel that is given as a table, a point has one column, which holds its place in that table.
import { measureRows, packPoints, padded } from '../distance/block';
import { Measure } from '../distance/measure';
import { grow } from '../machine/growth';
import { lesser } from '../machine/integer';
import { atF64, atI32, getF64, getI32, setF64 } from '../machine/memory';
import { scale } from '../machine/vector';
import { addressIn, countIn } from '../words';

export enum KernelKind {
  linear,
  poly,
  rbf,
  sigmoid,
  table,
}

/** The fields of the words that describe a kernel over some points. */
export enum Space {
  kind,
  points,
  cols,
  degree,
  /** The address of gamma, coef0 and the powers that `grow` reads. */
  shape,
  table,
  tableCols,
}

/** Copies the `count` points that `members` names into adjacent rows. */
export function gatherMembers(space: usize, members: usize, count: i32, out: usize): void {
  const cols = countIn(space, Space.cols);
  for (let i = 0; i < count; i++) scale(1, pointAt(space, getI32(members, i)), atF64(out, i * cols), cols);
}

/** Packs them into panels. `staging` holds 8 points. */
export function packMembers(space: usize, members: usize, count: i32, staging: usize, panels: usize): void {
  const cols = countIn(space, Space.cols);
  for (let i = 0; i < count; i += 8) {
    gatherMembers(space, atI32(members, i), lesser(8, count - i), staging);
    packPoints(0, lesser(8, count - i), staging, cols, atF64(panels, i * cols));
  }
}

export function pointAt(space: usize, i: i32): usize {
  return atF64(addressIn(space, Space.points), i * countIn(space, Space.cols));
}

/** The kernel of `rows` adjacent queries with `count` packed points: padded(count) values for each query. */
export function kernelBlock(
  space: usize,
  queries: usize,
  rows: i32,
  panels: usize,
  count: i32,
  out: usize,
): void {
  const kind = countIn(space, Space.kind);
  const width = padded(count);
  const n = rows * width;
  if (kind == <i32>KernelKind.table) {
    for (let i = 0; i < rows; i++) {
      const row = atF64(
        addressIn(space, Space.table),
        <i32>getF64(queries, i) * countIn(space, Space.tableCols),
      );
      for (let j = 0; j < width; j++) setF64(out, i * width + j, getF64(row, <i32>getF64(panels, j)));
    }
    return;
  }
  const measure = kind == <i32>KernelKind.rbf ? Measure.squares : Measure.products;
  measureRows(0, rows, measure, queries, panels, count, countIn(space, Space.cols), out, width);
  const gamma = getF64(addressIn(space, Space.shape), 0);
  const coef0 = getF64(addressIn(space, Space.shape), 1);
  if (kind == <i32>KernelKind.linear) return;
  if (kind == <i32>KernelKind.poly) {
    const degree = countIn(space, Space.degree);
    for (let i = 0; i < n; i++) setF64(out, i, power(gamma * getF64(out, i) + coef0, degree));
    return;
  }
  const isSigmoid = kind == <i32>KernelKind.sigmoid;
  if (isSigmoid) for (let i = 0; i < n; i++) setF64(out, i, gamma * getF64(out, i) + coef0);
  grow(isSigmoid ? 2 : -gamma, out, atF64(addressIn(space, Space.shape), 2), n);
  // tanh z = 1 − 2 / (exp 2z + 1)
  if (isSigmoid) for (let i = 0; i < n; i++) setF64(out, i, 1 - 2 / (getF64(out, i) + 1));
}

function power(base: f64, degree: i32): f64 {
  let product: f64 = 1;
  for (; degree > 0; degree--) product *= base;
  return product;
}
