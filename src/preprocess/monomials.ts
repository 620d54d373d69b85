// The products of columns up to a degree, by degree and then in dictionary order: 1, a, b, a², a b, b², …
// Each is one column times an earlier product, so a row of them costs one multiplication apiece.
import { CapacityError } from '../runtime/errors.js';

export interface Basis {
  degree: number;
  /** Whether no column appears twice in a product. */
  interactionOnly: boolean;
}

/** Product k is column `factors[k]` times product `parents[k]`, which has no earlier column. Product 0 is 1. */
export interface Monomials {
  factors: Int32Array;
  parents: Int32Array;
  /** Where each run ends, from product 1 on. A run has one factor, and consecutive parents. */
  ends: number[];
}

const MOST_MONOMIALS = 1_000_000;

export function countMonomials(cols: number, { degree, interactionOnly }: Basis): number {
  let total = 1;
  for (let d = 1, ofDegree = 1; d <= degree && ofDegree > 0; d++) {
    ofDegree = (ofDegree * (interactionOnly ? cols - d + 1 : cols + d - 1)) / d;
    total += ofDegree;
    if (total > MOST_MONOMIALS) {
      throw new CapacityError(
        `PolynomialFeatures of degree ${degree} on ${cols} columns would make more than the limit of ` +
          `${MOST_MONOMIALS} columns. Use a degree of ${d - 1} at most, or fewer columns.`,
      );
    }
  }
  return total;
}

export function listMonomials(cols: number, basis: Basis): Monomials {
  const count = countMonomials(cols, basis);
  const factors = new Int32Array(count).fill(cols);
  const parents = new Int32Array(count);
  const ends: number[] = [];
  const gap = Number(basis.interactionOnly);
  // Those of one degree less lie in [start, end), in the order of their first column.
  for (let start = 0, end = 1, next = 1; next < count; start = end, end = next) {
    for (let j = 0; j < cols; j++) {
      while (start < end && factors[start] < j + gap) start++;
      for (let parent = start; parent < end; parent++, next++) {
        factors[next] = j;
        parents[next] = parent;
      }
      if (start < end) ends.push(next);
    }
  }
  return { factors, parents, ends };
}

/** Writes product k of the row at `values[at]` to `out[first + k]`, for k from 1. False if one overflows. */
export function expandRow(
  values: Float64Array,
  at: number,
  { factors, parents, ends }: Monomials,
  out: Float64Array,
  first: number,
): boolean {
  for (let run = 0, k = 1; run < ends.length; k = ends[run++]) {
    const factor = values[at + factors[k]];
    const back = k - parents[k];
    if (back === k) out[first + k] = factor;
    else
      for (let to = first + k, end = first + ends[run]; to < end; to++)
        if (Math.abs((out[to] = factor * out[to - back])) === Infinity) return false;
  }
  return true;
}

/** As scikit-learn spells them: `1`, `a`, `a^2 b`. */
export function nameMonomials({ factors, parents }: Monomials, columns: string[]): string[] {
  const names = ['1'];
  const powers = [0];
  /** What follows the first column and its power. */
  const tails = [''];
  for (let k = 1; k < factors.length; k++) {
    const parent = parents[k];
    const repeats = factors[parent] === factors[k];
    powers.push(repeats ? powers[parent] + 1 : 1);
    tails.push(repeats || parent === 0 ? tails[parent] : ` ${names[parent]}`);
    names.push(`${columns[factors[k]]}${repeats ? `^${powers[k]}` : ''}${tails[k]}`);
  }
  return names;
}
