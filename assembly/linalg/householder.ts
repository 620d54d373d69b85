// Householder reflections H = I − v vᵀ, with vᵀv = 2 (or v = 0), so that v alone describes H.
// The vectors being reflected are rows: a QR factorisation works on the transpose of its matrix.
import { atF64, getF64, setF64 } from '../machine/memory';
import { axpy, dot, magnitude, scale } from '../machine/vector';

/** 2⁶⁰⁰: brings any vector into the range where its squares neither overflow nor vanish. */
const RESCALE: f64 = 4.149515568880993e180;

/** Replaces x with the v whose reflection sends x to (beta, 0, …, 0), and returns beta. */
export function makeReflector(x: usize, n: i32): f64 {
  let squares = dot(x, x, n);
  const factor: f64 = squares < 1e-280 ? RESCALE : squares > 1e280 ? 1 / RESCALE : 1;
  if (factor != 1) {
    scale(factor, x, x, n);
    squares = dot(x, x, n);
  }
  const head = getF64(x, 0);
  // With nothing to remove, no reflection is made, so diagonal and triangular matrices come through unrounded.
  if (squares == head * head && magnitude(atF64(x, 1), n - 1) == 0) {
    setF64(x, 0, 0);
    return head / factor;
  }
  const beta = head < 0 ? Math.sqrt(squares) : -Math.sqrt(squares);
  setF64(x, 0, head - beta);
  scale(1 / Math.sqrt(beta * (beta - head)), x, x, n);
  return beta / factor;
}

export function reflect(v: usize, x: usize, n: i32): void {
  axpy(-dot(v, x, n), v, x, n);
}

/**
 * Unblocked QR of the vectors in rows [from, to) of `a`, which earlier reflectors have already met.
 * Row k becomes reflector k, with zeros before entry k, and column k of R is written to `r`.
 */
export function factorPanel(
  from: i32,
  to: i32,
  a: usize,
  step: i32,
  length: i32,
  r: usize,
  rStep: i32,
): void {
  for (let k = from; k < to; k++) {
    const row = atF64(a, k * step);
    const v = atF64(row, k);
    for (let i = 0; i < k; i++) {
      setF64(r, i * rStep + k, getF64(row, i));
      setF64(row, i, 0);
    }
    setF64(r, k * rStep + k, makeReflector(v, length - k));
    for (let j = k + 1; j < to; j++) reflect(v, atF64(a, j * step + k), length - k);
  }
}

/** Reflects rows [from, to), and records the squared length of each past its first entry. */
export function reflectAndMeasure(
  from: i32,
  to: i32,
  a: usize,
  step: i32,
  length: i32,
  v: usize,
  remainders: usize,
): void {
  for (let i = from; i < to; i++) {
    const row = atF64(a, i * step);
    reflect(v, row, length);
    setF64(remainders, i, dot(atF64(row, 1), atF64(row, 1), length - 1));
  }
}
