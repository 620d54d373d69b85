// Moving and scaling whole rows. Entry (i, j) of a matrix is at i * rowStep + j * colStep.
import { lesser } from '../machine/integer';
import { atF64, getF64, setF64 } from '../machine/memory';
import { axpy, clear, scale } from '../machine/vector';

/** Columns copied together when transposing, so that the cache lines read are used up before they are evicted. */
const STRIP = 8;

export function copyRows(
  from: i32,
  to: i32,
  source: usize,
  rowStep: i32,
  colStep: i32,
  cols: i32,
  target: usize,
  targetStep: i32,
): void {
  if (colStep == 1) {
    for (let i = from; i < to; i++) scale(1, atF64(source, i * rowStep), atF64(target, i * targetStep), cols);
    return;
  }
  for (let first = 0; first < cols; first += STRIP) {
    const end = lesser(cols, first + STRIP);
    for (let i = from; i < to; i++) {
      for (let j = first; j < end; j++)
        setF64(target, i * targetStep + j, getF64(source, i * rowStep + j * colStep));
    }
  }
}

export function clearRows(from: i32, to: i32, a: usize, step: i32, cols: i32): void {
  for (let i = from; i < to; i++) clear(atF64(a, i * step), cols);
}

/** target += source */
export function addRows(
  from: i32,
  to: i32,
  source: usize,
  step: i32,
  cols: i32,
  target: usize,
  targetStep: i32,
): void {
  for (let i = from; i < to; i++) axpy(1, atF64(source, i * step), atF64(target, i * targetStep), cols);
}

/** Multiplies entry (i, j) by factors[i * perRow + j * perCol]. */
export function scaleEntries(
  from: i32,
  to: i32,
  a: usize,
  step: i32,
  cols: i32,
  factors: usize,
  perRow: i32,
  perCol: i32,
): void {
  for (let i = from; i < to; i++) {
    const row = atF64(a, i * step);
    for (let j = 0; j < cols; j++) setF64(row, j, getF64(row, j) * getF64(factors, i * perRow + j * perCol));
  }
}

export function swap(x: usize, y: usize, n: i32): void {
  for (let j = 0; j < n; j++) {
    const held = getF64(x, j);
    setF64(x, j, getF64(y, j));
    setF64(y, j, held);
  }
}
