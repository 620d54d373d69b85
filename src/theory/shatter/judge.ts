// A judge answers questions about one hypothesis class on one list of points. Any class can be judged by trying
// labellings; a built-in class also brings what its geometry gives away.
import { describe } from '../../core/describe.js';
import { toFiniteFloats } from '../../core/floats.js';
import { readAnyRows, readRows } from '../../core/rows.js';
import { InputError } from '../../runtime/errors.js';
import { readTruths } from '../truths.js';
import { Budget } from './budget.js';

/** A set of yes-or-no functions of a point, known by what it can do. */
export interface HypothesisClass {
  /** Whether one hypothesis gives every point its label. It is also asked about subsets of the points. */
  realizes(points: number[][], labels: boolean[]): boolean;
}

/** Subsets are lists of indices into the points. */
export interface Judge {
  realizes(subset: number[], labels: boolean[]): boolean;
  /** A labelling that is not realised, or null if the subset is shattered. */
  counterexample?(subset: number[]): boolean[] | null;
  /** The number of labellings of all the points that are realised. */
  countDichotomies?(): number;
  /** A largest shattered subset. */
  witness?(): number[];
  /** No larger subset is shattered. */
  mostShattered?: number;
}

/** Makes the judge of one point or more. */
export type Appoint = (points: number[][], budget: Budget) => Judge;

/** What a call to `realizes` costs besides its points. */
const CALL_STEPS = 20;

const builtIn = new WeakMap<HypothesisClass, Appoint>();

/** A checked copy of the points, of which there may be none. */
export function readPoints(name: string, input: unknown): number[][] {
  if (readAnyRows(name, input).rows === 0) return [];
  const table = readRows(name, input);
  const values = toFiniteFloats(table);
  return Array.from({ length: table.rows }, (_, i) =>
    Array.from(values.subarray(i * table.cols, (i + 1) * table.cols)),
  );
}

export function indicesOf(list: unknown[]): number[] {
  return list.map((_, i) => i);
}

export function builtInClass(appoint: Appoint): HypothesisClass {
  const hypotheses = Object.freeze({
    realizes(input: number[][], labels: boolean[]): boolean {
      const points = readPoints('points', input);
      if (points.length === 0) return true;
      const truths = readTruths('labels', labels, { owner: 'points', rows: points.length });
      return appoint(points, new Budget('realizes')).realizes(indicesOf(points), truths);
    },
  });
  builtIn.set(hypotheses, appoint);
  return hypotheses;
}

export function judgeOf(call: string, hypotheses: HypothesisClass, points: number[][]): Judge {
  if (typeof (hypotheses as Partial<HypothesisClass> | null | undefined)?.realizes !== 'function') {
    throw new InputError(
      `${call} takes a hypothesis class first, such as halfspaces or { realizes(points, labels) }, and got ${describe(hypotheses)}.`,
    );
  }
  const budget = new Budget(call);
  const appoint = builtIn.get(hypotheses);
  if (appoint && points.length > 0) return appoint(points, budget);
  return {
    realizes(subset, labels): boolean {
      budget.spend(CALL_STEPS + subset.length);
      const answer: unknown = hypotheses.realizes(
        subset.map((i) => points[i]),
        labels.slice(),
      );
      if (typeof answer === 'boolean') return answer;
      throw new InputError(`realizes must return true or false, and returned ${describe(answer)}.`);
    },
  };
}
