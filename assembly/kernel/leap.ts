// Newton's method on the free multipliers, those at no bound. With a large C or unscaled columns, pairs
// zigzag for millions of steps along a valley that this crosses at once.
//
// The move d solves (K + ridge) d = g − b with Σ d = 0. A multiplier that meets its bound on the way stays there
// and leaves the Cholesky factor, and the others go on. The ridge turns a flat direction into a very long move.
import { padded } from '../distance/block';
import { lesser } from '../machine/integer';
import { addF64, atF64, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { axpy, clear, dot, scale } from '../machine/vector';
import { gramRow } from './gram';
import { advance, List, listOf, Piece, roomOf } from './piece';

const MOST_FREE = 400;
/** As a share of the diagonal: just above the rounding in a factor of that size. */
const RIDGE = 2e-13;

/** Values of scratch for a piece of `count` multipliers: six vectors and the factor. */
export function leapSize(count: i32): i32 {
  const most = lesser(padded(count), MOST_FREE);
  return most * (most + 6);
}

/** Lists the free multipliers in `free`, and counts them; 0 if there are too many. */
function listFree(piece: usize, free: usize): i32 {
  const rise = listOf(piece, List.rise);
  const fall = listOf(piece, List.fall);
  let n = 0;
  for (let i = 0, count = <i32>getF64(piece, Piece.count); i < count; i++) {
    if (getF64(rise, i) != getF64(fall, i)) continue;
    if (n == MOST_FREE) return 0;
    setI32(free, n++, i);
  }
  return n;
}

/** About the work that a leap would take now. */
export function leapCost(piece: usize, scratch: usize): f64 {
  const n = <f64>listFree(piece, scratch);
  return n < 3 ? Infinity : n * (n * (n / 8 + 60) + 2 * getF64(piece, Piece.count));
}

/** Returns the work done. */
export function leap(piece: usize, gram: usize, free: usize): f64 {
  const n = listFree(piece, free);
  const slopes = atF64(free, n);
  const ones = atF64(slopes, n);
  const move = atF64(ones, n);
  const level = atF64(move, n);
  const start = atF64(level, n);
  const factor = atF64(start, n);
  const beta = listOf(piece, List.beta);
  const gradient = listOf(piece, List.gradient);
  const count = <i32>getF64(piece, Piece.count);
  let work = <f64>n * <f64>(((n * n) >> 3) + count);
  for (let a = 0; a < n; a++) {
    const i = getI32(free, a);
    const row = gramRow(gram, i, i);
    const line = atF64(factor, a * n);
    for (let b = a; b < n; b++) setF64(line, b, getF64(row, getI32(free, b)));
    addF64(line, a, RIDGE * (getF64(line, a) + 1e-3 * getF64(piece, Piece.reach)));
    for (let k = 0; k < a; k++)
      axpy(-getF64(factor, k * n + a), atF64(factor, k * n + a), atF64(line, a), n - a);
    if (!(getF64(line, a) > 0)) return work;
    scale(1 / Math.sqrt(getF64(line, a)), atF64(line, a), atF64(line, a), n - a);
    setF64(slopes, a, getF64(gradient, i) + getF64(listOf(piece, List.rise), i));
    setF64(ones, a, 1);
    setF64(start, a, getF64(beta, i));
  }

  for (let left = n; left > 1; left--) {
    work += <f64>(n * (n + 60));
    // Most of b is taken off first, or the ridge would magnify its rounding into moves that never settle.
    // The rest goes between the two triangular solves, and the rounding in Σ d afterwards.
    axpy(-dot(slopes, ones, n) / <f64>left, ones, slopes, n);
    solveLower(factor, n, slopes, move);
    solveLower(factor, n, ones, level);
    axpy(-dot(move, level, n) / dot(level, level, n), level, move, n);
    for (let a = n - 1; a >= 0; a--) {
      const known = dot(atF64(factor, a * n + a + 1), atF64(move, a + 1), n - a - 1);
      setF64(move, a, (getF64(ones, a) * (getF64(move, a) - known)) / getF64(factor, a * n + a));
    }
    axpy(-dot(move, ones, n) / <f64>left, ones, move, n);
    let step: f64 = 1;
    let blocked = -1;
    for (let a = 0; a < n; a++) {
      const room = roomOf(piece, getI32(free, a), getF64(move, a));
      if (room >= step) continue;
      step = room;
      blocked = a;
    }
    if (!(step >= 0)) break;
    for (let a = 0; a < n; a++) advance(piece, getI32(free, a), step, getF64(move, a));
    if (blocked < 0) break;
    scale(1 - step, slopes, slopes, n);
    setF64(slopes, blocked, 0);
    setF64(ones, blocked, 0);
    dropFromFactor(factor, n, blocked, move);
  }
  for (let a = 0; a < n; a++) {
    const i = getI32(free, a);
    axpy(getF64(start, a) - getF64(beta, i), gramRow(gram, i, i), gradient, count);
  }
  return work;
}

/** Solves Rᵀ out = v, for the upper triangular factor R. */
function solveLower(factor: usize, n: i32, v: usize, out: usize): void {
  scale(1, v, out, n);
  for (let a = 0; a < n; a++) {
    setF64(out, a, getF64(out, a) / getF64(factor, a * n + a));
    axpy(-getF64(out, a), atF64(factor, a * n + a + 1), atF64(out, a + 1), n - a - 1);
  }
}

/** Turns row and column k into those of the identity. Plane rotations fold what the row held into the rows below. */
function dropFromFactor(factor: usize, n: i32, k: i32, rest: usize): void {
  scale(1, atF64(factor, k * n + k), atF64(rest, k), n - k);
  clear(atF64(factor, k * n + k), n - k);
  for (let a = 0; a <= k; a++) setF64(factor, a * n + k, a == k ? 1 : 0);
  for (let a = k + 1; a < n; a++) {
    const line = atF64(factor, a * n);
    const length = Math.sqrt(getF64(line, a) * getF64(line, a) + getF64(rest, a) * getF64(rest, a));
    const c = getF64(line, a) / length;
    const s = getF64(rest, a) / length;
    for (let b = a; b < n && s != 0; b++) {
      const held = getF64(line, b);
      setF64(line, b, c * held + s * getF64(rest, b));
      setF64(rest, b, c * getF64(rest, b) - s * held);
    }
  }
}
