// Half-spaces, decided exactly. A point x becomes the vector v = (1, x), so that a hypothesis is the sign of w · v.
// Scaling an axis changes no answer, so each is scaled to whole numbers.
import type { Budget } from './budget.js';
import { builtInClass, indicesOf, type Judge } from './judge.js';
import { eliminate, isFeasible, provesIndependent, toWholeNumbers } from './tableau.js';

/** One row for each coordinate of v, and one column for each point. */
type Coordinates = bigint[][];

/** Gordan's theorem: some w has every ±v on its positive side, unless a weighted mean of them is 0. */
function isSeparable(coordinates: Coordinates, labels: boolean[], budget: Budget): boolean {
  const meanIsZero = coordinates.map((row) => [...row.map((entry, k) => (labels[k] ? entry : -entry)), 0n]);
  const weightsAddToOne = meanIsZero[0].map(() => 1n);
  return !isFeasible([...meanIsZero, weightsAddToOne], budget);
}

/**
 * The first points that are affinely independent, by Gauss-Jordan elimination. Any other is a combination of those,
 * and `pulls` says which of them have a positive weight in it.
 */
function findBasis(
  coordinates: Coordinates,
  budget: Budget,
): { basis: number[]; pulls: (point: number) => number[] } {
  let table = coordinates.slice();
  let previous = 1n;
  const basis: number[] = [];
  for (let column = 0; column < table[0].length && basis.length < table.length; column++) {
    const found = table.findIndex((row, i) => i >= basis.length && row[column] !== 0n);
    if (found < 0) continue;
    const row = table[found];
    [table[found], table[basis.length]] = [table[basis.length], row];
    table = eliminate(table, { row, column, previous }, budget);
    previous = row[column];
    basis.push(column);
  }
  return { basis, pulls: (point) => basis.filter((_, i) => table[i][point] * previous > 0n) };
}

/**
 * The regions into which the planes w · v = 0 cut the space of w: one for each dichotomy. Each new plane adds as many
 * as the earlier ones cut it into, which is the same question in one dimension fewer.
 */
function countRegions(vectors: bigint[][], previous: bigint, budget: Budget): number {
  if (vectors.length === 0) return 1;
  if (vectors[0].length === 1) return 2;
  let regions = 1;
  for (const [k, row] of vectors.entries()) {
    const column = row.findIndex((entry) => entry !== 0n);
    const traces = eliminate(vectors.slice(0, k), { row, column, previous }, budget);
    const isRepeat = traces.some((trace) => trace.every((entry) => entry === 0n));
    if (isRepeat) continue;
    for (const trace of traces) trace.splice(column, 1);
    regions += countRegions(traces, row[column], budget);
  }
  return regions;
}

function judgeHalfspaces(points: number[][], budget: Budget): Judge {
  const axes = points[0].map((_, axis) => toWholeNumbers(points.map((point) => point[axis])));
  const coordinates = [points.map(() => 1n), ...axes];
  const coordinatesOf = (subset: number[]): Coordinates =>
    coordinates.map((row) => subset.map((i) => row[i]));
  const witness = (): number[] => {
    const first = indicesOf(points.slice(0, coordinates.length));
    return provesIndependent(coordinates, first.length, budget)
      ? first
      : findBasis(coordinates, budget).basis;
  };
  return {
    realizes: (subset, labels) => isSeparable(coordinatesOf(subset), labels, budget),
    // Radon's theorem: just the affinely independent sets are shattered. No hypothesis rejects a combination while it
    // accepts exactly the points of positive weight in it.
    counterexample(subset): boolean[] | null {
      const first = coordinatesOf(subset.slice(0, coordinates.length + 1));
      if (subset.length <= first.length && provesIndependent(first, subset.length, budget)) return null;
      const { basis, pulls } = findBasis(first, budget);
      if (basis.length === subset.length) return null;
      const accepted = new Set(pulls(subset.findIndex((_, k) => basis[k] !== k)));
      return subset.map((_, k) => accepted.has(k));
    },
    countDichotomies(): number {
      if (witness().length === points.length) return 2 ** points.length;
      const vectors = indicesOf(points).map((i) => coordinates.map((row) => row[i]));
      return countRegions(vectors, 1n, budget);
    },
    witness,
  };
}

/** w · x + b ≥ 0, decided with no rounding and no tolerance. Its VC dimension is n + 1 in n dimensions. */
export const halfspaces = /* @__PURE__ */ builtInClass(judgeHalfspaces);
