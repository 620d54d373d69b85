// Dichotomies, shattering and the VC dimension. The searches rest on one fact: a hypothesis that realises a labelling
// also realises every part of it.
import type { MatrixLike } from '../../core/rows.js';
import { CapacityError } from '../../runtime/errors.js';
import { indicesOf, judgeOf, readPoints, type HypothesisClass, type Judge } from './judge.js';

export interface Shattering {
  shattered: boolean;
  /** A label for each point such that no hypothesis gives them all; null if the points are shattered. */
  counterexample: boolean[] | null;
}

export interface VcDimension {
  dimension: number;
  /** That many points of the pool, which the class shatters. */
  witness: number[][];
}

/** The most points on which every labelling is tried. */
const MOST_POINTS = 20;
/** Of more points than that, only this many are tried, in case they settle the matter. */
const FIRST_POINTS = 12;

function counterexampleOn(judge: Judge, subset: number[]): boolean[] | null {
  if (subset.length === 0) return null;
  if (judge.counterexample) return judge.counterexample(subset);
  const tried = subset.length > MOST_POINTS ? subset.slice(0, FIRST_POINTS) : subset;
  for (let bits = 0; bits < 2 ** tried.length; bits++) {
    const labels = tried.map((_, k) => ((bits >> k) & 1) === 1);
    if (!judge.realizes(tried, labels)) return subset.map((_, k) => k < labels.length && labels[k]);
  }
  if (tried === subset) return null;
  throw new CapacityError(
    `${subset.length} points have 2^${subset.length} labellings to try, and the limit is ${MOST_POINTS} points. Use fewer.`,
  );
}

/** Labels one point after another, and gives up on a labelling as soon as it is not realised. */
function countByTrying(judge: Judge, points: number): number {
  const pending: boolean[][] = [[]];
  let count = 0;
  for (let labels = pending.pop(); labels; labels = pending.pop()) {
    if (labels.length === points) {
      count++;
      continue;
    }
    const [rejecting, accepting] = [labels.concat(false), labels.concat(true)];
    const subset = indicesOf(rejecting);
    const canReject = judge.realizes(subset, rejecting);
    if (canReject) pending.push(rejecting);
    if (!canReject || judge.realizes(subset, accepting)) pending.push(accepting);
  }
  return count;
}

/** Branch and bound: a shattered set grows only by points that each keep it shattered. */
function largestShattered(judge: Judge, pool: number[]): number[] {
  let best: number[] = [];
  const grow = (chosen: number[], candidates: number[]): void => {
    if (chosen.length > best.length) best = chosen;
    if (best.length === judge.mostShattered) return;
    const fitting = candidates.filter((i) => counterexampleOn(judge, [...chosen, i]) === null);
    for (const [k, i] of fitting.entries()) {
      if (Math.min(chosen.length + fitting.length - k, judge.mostShattered ?? Infinity) <= best.length)
        return;
      grow([...chosen, i], fitting.slice(k + 1));
    }
  };
  grow([], pool);
  return best;
}

/**
 * Whether the class realises every labelling of the points.
 *
 * @example
 * shatters(intervals, [[1], [2], [3]]); // { shattered: false, counterexample: [true, false, true] }
 */
export function shatters(hypotheses: HypothesisClass, points: MatrixLike): Shattering {
  const rows = readPoints('points', points);
  const counterexample = counterexampleOn(judgeOf('shatters', hypotheses, rows), indicesOf(rows));
  return { shattered: counterexample === null, counterexample };
}

/** How many of the 2ᵐ labellings of m points the class realises. */
export function countDichotomies(hypotheses: HypothesisClass, points: MatrixLike): number {
  const rows = readPoints('points', points);
  const judge = judgeOf('countDichotomies', hypotheses, rows);
  return judge.countDichotomies?.() ?? countByTrying(judge, rows.length);
}

/** The largest subset of the pool that the class shatters. The class's VC dimension over all points is at least its size. */
export function vcDimension(hypotheses: HypothesisClass, pool: MatrixLike): VcDimension {
  const rows = readPoints('pool', pool);
  const judge = judgeOf('vcDimension', hypotheses, rows);
  const subset = judge.witness?.() ?? largestShattered(judge, indicesOf(rows));
  return { dimension: subset.length, witness: subset.map((i) => rows[i]) };
}
