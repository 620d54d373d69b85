// From a quick measure to the distance itself, and back to a bound on the measure.
//
// Manhattan and Chebyshev distances are their measures, and the Euclidean is the root of its own. Any other
// Minkowski distance is bounded through the nearest of those three norms, and worked out only where that bound
// does not rule the point out. For the cosine, rows have length 1 or 0, and ‖a − b‖² ≤ 2 (1 − a·b).
import { least, most } from '../machine/distance';
import { exp, log1p } from '../machine/exp';
import { getF64, setF64 } from '../machine/memory';
import { countIn } from '../words';
import { Measure } from './measure';
import { COSINE, measureOf, Real, realIn, Search } from './search';

/** Between these, a sum of squares has lost nothing to underflow or overflow. */
const LEAST_SQUARES: f64 = 1e-280;
const MOST_SQUARES: f64 = 1e280;
/** Above this, 1 − a·b has cancelled, and ‖a − b‖² / 2 takes its place. */
export const NEARLY_PARALLEL: f64 = 0.99;
/** Up to this exponent, the powers of numbers below 2 do not overflow. */
const MOST_WHOLE_POWER: f64 = 512;

/** Whether the measure `value` is the square of the distance. */
export function isSquared(power: f64, value: f64): boolean {
  return power == 2 && value >= LEAST_SQUARES && value <= MOST_SQUARES;
}

/** The distance between a query and a point whose measure is `value`. `scratch` holds a row. */
export function distanceFrom(search: usize, value: f64, query: usize, point: usize, scratch: usize): f64 {
  const power = realIn(search, Real.power);
  const cols = countIn(search, Search.cols);
  if (power == 1 || power == Infinity) return value;
  if (isSquared(power, value)) return Math.sqrt(value);
  if (power != COSINE) return minkowski(power, query, point, cols, scratch);
  const isProduct = measureOf(search) == Measure.products;
  const product = isProduct ? value : sumOver(Measure.products, query, point, cols);
  if (product <= NEARLY_PARALLEL) return least(1 - product, 2);
  return (isProduct ? sumOver(Measure.squares, query, point, cols) : value) / 2;
}

/** The greatest measure of any point that lies within `distance`. */
export function reachOf(search: usize, distance: f64): f64 {
  const norm = distance * realIn(search, Real.stretch);
  if (measureOf(search) != Measure.squares) return norm;
  return (realIn(search, Real.power) == COSINE ? 2 * norm : norm * norm) + LEAST_SQUARES;
}

/** The least distance of any point whose measure is `value` or more. */
export function floorOf(search: usize, value: f64): f64 {
  const power = realIn(search, Real.power);
  if (power == 1 || power == Infinity) return value;
  return isSquared(power, value) ? Math.sqrt(value) : 0;
}

function sumOver(measure: Measure, query: usize, point: usize, cols: i32): f64 {
  let sum: f64 = 0;
  for (let j = 0; j < cols; j++) {
    const a = getF64(query, j);
    const b = getF64(point, 4 * j);
    sum += measure == Measure.products ? a * b : (a - b) * (a - b);
  }
  return sum;
}

/** Works in units of about the largest gap, so that no power overflows or vanishes. */
function minkowski(power: f64, query: usize, point: usize, cols: i32, gaps: usize): f64 {
  let unit: f64 = 0;
  for (let j = 0; j < cols; j++) {
    setF64(gaps, j, Math.abs(getF64(query, j) - getF64(point, 4 * j)));
    unit = most(unit, getF64(gaps, j));
  }
  if (unit == 0 || unit == Infinity) return unit;
  let sum: f64 = 0;
  if (power == Math.floor(power) && power <= MOST_WHOLE_POWER) {
    // Dividing by a power of two is exact, so points of whole numbers tie where they should.
    if (unit < MOST_SQUARES) unit = leadingBit(unit);
    for (let j = 0; j < cols; j++) sum += wholePower(getF64(gaps, j) / unit, <i32>power);
    if (power == 2) return unit * Math.sqrt(sum);
  } else {
    for (let j = 0; j < cols; j++) setF64(gaps, j, least(unit / getF64(gaps, j) - 1, MOST_SQUARES));
    raise(gaps, cols, -power);
    for (let j = 0; j < cols; j++) sum += getF64(gaps, j);
  }
  setF64(gaps, 0, sum - 1);
  raise(gaps, 1, 1 / power);
  return unit * getF64(gaps, 0);
}

/** The greatest power of two that is at most x, after Rump (2009). */
function leadingBit(x: f64): f64 {
  const spread = x * 4503599627370497.0;
  return spread - spread * 0.9999999999999999;
}

function wholePower(x: f64, power: i32): f64 {
  let result: f64 = power & 1 ? x : 1;
  for (power >>= 1; power > 0; power >>= 1) {
    x *= x;
    if (power & 1) result *= x;
  }
  return result;
}

/** Replaces each x with (1 + x) to that power. */
function raise(values: usize, count: i32, power: f64): void {
  log1p(values, values, count);
  for (let j = 0; j < count; j++) setF64(values, j, power * getF64(values, j));
  exp(values, values, count);
}
