// How the solutions of the retrieved cases become one.
import { isRecord } from '../core/describe.js';
import type { Found } from './search.js';

/** Beyond this many different whole numbers, solutions are quantities rather than the names of classes. */
const MOST_CLASSES = 32;

/** Whether solutions are numbers to average. Whole ones that are few and repeat, or just −1, 0 and 1, are labels. */
export function areQuantities(solutions: readonly unknown[]): boolean {
  if (typeof solutions[0] !== 'number') return false;
  const distinct = new Set<number>();
  for (const solution of solutions as number[])
    if (!Number.isInteger(solution) || distinct.add(solution).size > MOST_CLASSES) return true;
  return distinct.size > solutions.length / 2 && [...distinct].some((solution) => Math.abs(solution) > 1);
}

/** Each case counts by its similarity, or all alike if none has any. */
function sharesOf(found: Found[]): number[] {
  const total = found.reduce((sum, { similarity }) => sum + similarity, 0);
  return found.map(({ similarity }) => (total > 0 ? similarity / total : 1 / found.length));
}

/** Measured from the first, equal solutions give exactly themselves. Halves cannot overflow. */
export function average(found: Found[], solutions: readonly number[]): number {
  const halves = found.map(({ index }) => solutions[index] / 2);
  const offset = sharesOf(found).reduce((sum, share, s) => sum + share * (halves[s] - halves[0]), 0);
  return 2 * (halves[0] + offset);
}

/** What makes two solutions the same: objects are compared by their contents, with keys in any order. */
export function identityOf(solution: unknown): unknown {
  if (typeof solution !== 'object') return solution;
  return JSON.stringify(solution, (_, value: unknown) => {
    if (value instanceof Map || value instanceof Set) return Array.from<unknown>(value);
    if (typeof value === 'bigint') return String(value);
    return isRecord(value)
      ? Object.fromEntries(
          Object.keys(value)
            .sort()
            .map((key) => [key, value[key]]),
        )
      : value;
  });
}

/** A tie goes to the solution of the more similar case. */
export function vote(found: Found[], solutions: readonly unknown[]): unknown {
  const ballots = found.map(({ index }) => (found.length > 1 ? identityOf(solutions[index]) : null));
  const votes = new Map<unknown, number>();
  sharesOf(found).forEach((share, s) => votes.set(ballots[s], (votes.get(ballots[s]) ?? 0) + share));
  const totals = ballots.map((ballot) => votes.get(ballot) ?? 0);
  return solutions[found[totals.reduce((best, total, s) => (total > totals[best] ? s : best), 0)].index];
}
