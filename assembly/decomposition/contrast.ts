// FastICA's step (Hyvärinen, 1999): for each row w, the sum over instants z of z g(w·z) − g′(w·z) w.
// `signals` has `size` rows of `length` instants, and `w` has `count` rows of `size` values.
import { exp } from '../machine/exp';
import { lesser } from '../machine/integer';
import { atF64, getF64, setF64 } from '../machine/memory';
import { combineRows, dotRows } from '../machine/rows';
import { axpy, clear, dot, scale } from '../machine/vector';

/** Instants taken at a time, so that they stay in cache for every row of w. */
export const STRETCH = 512;

/** G(y) is log cosh y, −exp(−y² / 2) or y⁴ / 4, and g is its slope. */
export enum Contrast {
  logcosh,
  exp,
  cube,
}

/** `sums` has a row for each row of w, and then 2 STRETCH + size values of scratch. */
export function sumContrast(
  from: i32,
  to: i32,
  sums: usize,
  signals: usize,
  length: i32,
  size: i32,
  w: usize,
  count: i32,
  contrast: Contrast,
): void {
  const y = atF64(sums, count * size);
  const spare = atF64(y, STRETCH);
  for (let first = from; first < to; first += STRETCH) {
    const n = lesser(STRETCH, to - first);
    const z = atF64(signals, first);
    for (let i = 0; i < count; i++) {
      const row = atF64(w, i * size);
      const sum = atF64(sums, i * size);
      clear(y, n);
      combineRows(z, length, size, n, row, y);
      axpy(-applySlope(contrast, y, spare, n), row, sum, size);
      dotRows(z, length, size, n, y, spare);
      axpy(1, spare, sum, size);
    }
  }
}

/** Replaces each y with g(y), and returns the sum of g′(y). */
function applySlope(contrast: Contrast, y: usize, spare: usize, n: i32): f64 {
  if (contrast == Contrast.logcosh) {
    scale(2, y, y, n);
    exp(y, y, n);
    for (let t = 0; t < n; t++) setF64(y, t, 1 - 2 / (1 + getF64(y, t)));
    return <f64>n - dot(y, y, n);
  }
  for (let t = 0; t < n; t++) setF64(spare, t, getF64(y, t) * getF64(y, t));
  const isBell = contrast == Contrast.exp;
  if (isBell) {
    scale(-0.5, spare, spare, n);
    exp(spare, spare, n);
  }
  let curvature: f64 = 0;
  for (let t = 0; t < n; t++) {
    const value = getF64(y, t);
    curvature += getF64(spare, t) * (isBell ? 1 - value * value : 3);
    setF64(y, t, value * getF64(spare, t));
  }
  return curvature;
}
