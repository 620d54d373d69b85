// Linear algebra without rounding. Every double is a whole number times a power of two, and Bareiss's elimination
// keeps whole numbers whole: each entry is a minor of the first table, so dividing by the last pivot is exact.
import type { Budget } from './budget.js';

/** The values, all multiplied by one power of two that makes them whole. */
export function toWholeNumbers(values: number[]): bigint[] {
  const parts = values.map((value) => {
    let doublings = 0;
    for (; !Number.isInteger(value); value *= 2) doublings++;
    return { whole: BigInt(value), doublings };
  });
  const most = parts.reduce((largest, { doublings }) => Math.max(largest, doublings), 0);
  return parts.map(({ whole, doublings }) => whole << BigInt(most - doublings));
}

/** A row to eliminate with, and the pivot of the elimination before. */
export interface Pivot {
  row: bigint[];
  column: number;
  previous: bigint;
}

/** The rows with the pivot's column cleared. The pivot's own row, if among them, stays as it is. */
export function eliminate(
  rows: bigint[][],
  { row: source, column, previous }: Pivot,
  budget: Budget,
): bigint[][] {
  const pivot = source[column];
  // Multiplying and dividing take time in the square of the numbers' length.
  const words = pivot.toString(16).length / 16;
  budget.spend((rows.length + 1) * source.length * (6 + words + words ** 2 / 8));
  return rows.map((row) =>
    row === source ? row : row.map((entry, j) => (entry * pivot - row[column] * source[j]) / previous),
  );
}

/** Below 2^26, so that the product of two remainders is exact in a double. */
const PRIME = 67_108_859;

/**
 * True proves that the first `count` columns are independent: a minor that is not 0 modulo a prime is not 0. False
 * proves nothing. The numbers stay small, which makes this far quicker than `eliminate`.
 */
export function provesIndependent(table: bigint[][], count: number, budget: Budget): boolean {
  budget.spend((table.length * count ** 2) / 4);
  const rows = table.map((row) =>
    Float64Array.from(row.slice(0, count), (entry) => Number(entry % BigInt(PRIME))),
  );
  for (let column = 0; column < count; column++) {
    const found = rows.findIndex((row) => row[column] !== 0);
    if (found < 0) return false;
    const [source] = rows.splice(found, 1);
    for (const row of rows)
      for (let j = column + 1; j < count; j++)
        row[j] = (row[j] * source[column] - row[column] * source[j]) % PRIME;
  }
  return true;
}

/**
 * Whether A λ = b has a solution with λ ≥ 0, by the first phase of the simplex method. Each equation is a row of A
 * followed by its entry of b, which is not negative.
 */
export function isFeasible(equations: bigint[][], budget: Budget): boolean {
  const last = equations[0].length - 1;
  // Each equation starts with an artificial variable, numbered below 0. The row after them is the sum of those.
  const basis = equations.map((_, i) => -1 - i);
  let table = [...equations, equations[0].map((_, j) => equations.reduce((sum, row) => sum + row[j], 0n))];
  for (let step = 0, previous = 1n; ; step++) {
    const gains = table[basis.length];
    if (gains[last] === 0n) return true;
    let column = gains.findIndex((gain) => gain > 0n);
    if (column === last) return false;
    // The largest gain is quick, but may cycle; the first gain (Bland's rule) cannot.
    if (step < 10 * basis.length)
      for (let j = column; j < last; j++) if (gains[j] > gains[column]) column = j;

    let leaving = -1;
    for (const [i, variable] of basis.entries()) {
      if (table[i][column] <= 0n) continue;
      const excess =
        leaving < 0 ? -1n : table[i][last] * table[leaving][column] - table[leaving][last] * table[i][column];
      if (excess < 0n || (excess === 0n && variable < basis[leaving])) leaving = i;
    }
    const row = table[leaving];
    table = eliminate(table, { row, column, previous }, budget);
    basis[leaving] = column;
    previous = row[column];
  }
}
