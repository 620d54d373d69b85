// Implicit QR sweeps that drive a tridiagonal or bidiagonal matrix, of norm near 1, to a diagonal one
// (Golub and Van Loan, 8.3 and 8.6; the sweep without a shift is Demmel and Kahan's, 1990).
//
// `d` is the diagonal and `e` the one above it. Rotations are not applied to the vectors here but logged,
// so that many sweeps can pass over a strip of them while it is in cache. A sweep's entry in a log is
// its first row, its number of rotations, then their (c, s) pairs; entries lie 2n values apart.
import { addF64, atF64, getF64, setF64 } from '../machine/memory';
import { rotateStrip } from '../machine/rotate';

const EPSILON: f64 = 2.220446049250313e-16;
/** Below this an entry counts as zero: shifts involve fourth powers, which must not underflow. */
const NEGLIGIBLE: f64 = 1e-70;

/**
 * Runs up to `limit` sweeps and returns how many it took; 0 once the matrix is diagonal.
 * A bidiagonal matrix has a `rightLog`; for a tridiagonal one it is 0.
 */
export function sweepBand(band: usize, n: i32, limit: i32, leftLog: usize, rightLog: usize): i32 {
  const d = band;
  const e = atF64(band, n);
  let last = n - 1;
  for (let sweep = 0; sweep < limit; sweep++) {
    while (last > 0 && splits(d, e, last - 1)) last--;
    if (last == 0) return sweep;
    let first = last - 1;
    while (first > 0 && !splits(d, e, first - 1)) first--;

    const count = last - first;
    const left = openEntry(leftLog, n, sweep, first, count);
    if (rightLog == 0) {
      tridiagonalSweep(atF64(d, first), atF64(e, first), count, left);
    } else {
      const right = openEntry(rightLog, n, sweep, first, count);
      if (isNearlySingular(atF64(d, first), atF64(e, first), count))
        unshiftedSweep(atF64(d, first), atF64(e, first), count, left, right);
      else bidiagonalSweep(atF64(d, first), atF64(e, first), count, left, right);
    }
  }
  return limit;
}

/** Applies logged sweeps to strips [from, to) of n row vectors, padded to whole strips of eight. */
export function replaySweeps(
  from: i32,
  to: i32,
  vectors: usize,
  step: i32,
  n: i32,
  log: usize,
  sweeps: i32,
): void {
  for (let strip = from; strip < to; strip++) {
    for (let sweep = 0; sweep < sweeps; sweep++) {
      const entry = atF64(log, 2 * n * sweep);
      rotateStrip(
        atF64(vectors, <i32>getF64(entry, 0) * step + 8 * strip),
        step,
        atF64(entry, 2),
        <i32>getF64(entry, 1),
      );
    }
  }
}

function splits(d: usize, e: usize, k: i32): boolean {
  const neighbours = Math.abs(getF64(d, k)) + Math.abs(getF64(d, k + 1));
  if (Math.abs(getF64(e, k)) > EPSILON * neighbours + NEGLIGIBLE) return false;
  setF64(e, k, 0);
  return true;
}

function openEntry(log: usize, n: i32, sweep: i32, first: i32, count: i32): usize {
  const entry = atF64(log, 2 * n * sweep);
  setF64(entry, 0, <f64>first);
  setF64(entry, 1, <f64>count);
  return atF64(entry, 2);
}

/** Logs, as rotation k, the one that sends (x, z) to (r, 0), and returns r. */
function givens(x: f64, z: f64, log: usize, k: i32): f64 {
  let r = Math.sqrt(x * x + z * z);
  if (r < 1e-150) r = Math.hypot(x, z);
  const vanishes = r < 1e-300;
  setF64(log, 2 * k, vanishes ? 1 : x / r);
  setF64(log, 2 * k + 1, vanishes ? 0 : z / r);
  return r;
}

/** Wilkinson's shift: the eigenvalue of [a b; b c] nearer to c. */
function shift(a: f64, b: f64, c: f64): f64 {
  const half = (a - c) / 2;
  const root = Math.hypot(half, b);
  return c - b * (b / (half < 0 ? half - root : half + root));
}

function tridiagonalSweep(d: usize, e: usize, count: i32, log: usize): void {
  let x = getF64(d, 0) - shift(getF64(d, count - 1), getF64(e, count - 1), getF64(d, count));
  let bulge = getF64(e, 0);
  for (let k = 0; k < count; k++) {
    const r = givens(x, bulge, log, k);
    const c = getF64(log, 2 * k);
    const s = getF64(log, 2 * k + 1);
    if (k > 0) setF64(e, k - 1, r);
    const mixed = s * (getF64(d, k + 1) - getF64(d, k)) + 2 * c * getF64(e, k);
    addF64(d, k, s * mixed);
    setF64(d, k + 1, getF64(d, k + 1) - s * mixed);
    x = c * mixed - getF64(e, k);
    bulge = chase(e, k, count, c, s);
  }
  setF64(e, count - 1, x);
}

/** Rotation k reaches the next off-diagonal entry, and pushes part of it outside the band. */
function chase(e: usize, k: i32, count: i32, c: f64, s: f64): f64 {
  if (k + 1 == count) return 0;
  const next = getF64(e, k + 1);
  setF64(e, k + 1, c * next);
  return s * next;
}

function bidiagonalSweep(d: usize, e: usize, count: i32, left: usize, right: usize): void {
  const above: f64 = count > 1 ? getF64(e, count - 2) : 0;
  const p = getF64(d, count - 1);
  const q = getF64(e, count - 1);
  const t = getF64(d, count);
  let x = getF64(d, 0) * getF64(d, 0) - shift(p * p + above * above, p * q, t * t + q * q);
  let bulge = getF64(d, 0) * getF64(e, 0);
  for (let k = 0; k < count; k++) {
    const r = givens(x, bulge, right, k);
    if (k > 0) setF64(e, k - 1, r);
    let c = getF64(right, 2 * k);
    let s = getF64(right, 2 * k + 1);
    const upper = c * getF64(e, k) - s * getF64(d, k);
    const lower = c * getF64(d, k + 1);
    setF64(d, k, givens(c * getF64(d, k) + s * getF64(e, k), s * getF64(d, k + 1), left, k));
    c = getF64(left, 2 * k);
    s = getF64(left, 2 * k + 1);
    x = c * upper + s * lower;
    setF64(d, k + 1, c * lower - s * upper);
    bulge = chase(e, k, count, c, s);
  }
  setF64(e, count - 1, x);
}

/** A shifted sweep stalls at a diagonal entry that is lost beside the others. */
function isNearlySingular(d: usize, e: usize, count: i32): boolean {
  let least = Math.abs(getF64(d, count));
  let most = least;
  for (let k = 0; k < count; k++) {
    const size = Math.abs(getF64(d, k));
    const both = size + Math.abs(getF64(e, k));
    if (size < least) least = size;
    if (both > most) most = both;
  }
  return least <= EPSILON * most;
}

function unshiftedSweep(d: usize, e: usize, count: i32, left: usize, right: usize): void {
  let rightC: f64 = 1;
  let leftC: f64 = 1;
  let leftS: f64 = 0;
  for (let k = 0; k < count; k++) {
    const r = givens(getF64(d, k) * rightC, getF64(e, k), right, k);
    rightC = getF64(right, 2 * k);
    if (k > 0) setF64(e, k - 1, leftS * r);
    setF64(d, k, givens(leftC * r, getF64(d, k + 1) * getF64(right, 2 * k + 1), left, k));
    leftC = getF64(left, 2 * k);
    leftS = getF64(left, 2 * k + 1);
  }
  const corner = getF64(d, count) * rightC;
  setF64(d, count, corner * leftC);
  setF64(e, count - 1, corner * leftS);
}
