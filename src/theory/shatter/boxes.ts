// The classes whose hypotheses compare coordinates with bounds.
import { InputError } from '../../runtime/errors.js';
import type { Budget } from './budget.js';
import { builtInClass, type Judge } from './judge.js';

function checkOnLine(name: string, points: number[][]): void {
  if (points[0].length === 1) return;
  throw new InputError(
    `${name} takes points with one coordinate, such as [[1], [2]], and got ${points[0].length}.`,
  );
}

function countDistinct(points: number[][]): number {
  return new Set(points.map(([x]) => x)).size;
}

function judgeThresholds(points: number[][], budget: Budget): Judge {
  checkOnLine('thresholds', points);
  const realizes = (subset: number[], labels: boolean[]): boolean => {
    budget.spend(subset.length);
    const lowest = subset.reduce((low, i, k) => (labels[k] ? Math.min(low, points[i][0]) : low), Infinity);
    return subset.every((i, k) => labels[k] || points[i][0] < lowest);
  };
  return {
    realizes,
    counterexample(subset): boolean[] | null {
      if (subset.length < 2) return null;
      const accepted = points[subset[0]][0] <= points[subset[1]][0] ? 0 : 1;
      return subset.map((_, k) => k === accepted);
    },
    countDichotomies: () => countDistinct(points) + 1,
    witness: () => [0],
  };
}

function judgeBoxes(points: number[][], budget: Budget): Judge {
  const axes = points[0].length;
  const [low, high] = [new Float64Array(axes), new Float64Array(axes)];
  // If any box will do, the tightest one around the accepted points will.
  const realizes = (subset: number[], labels: boolean[]): boolean => {
    budget.spend((subset.length + 2) * axes);
    for (let axis = 0; axis < axes; axis++) {
      low[axis] = Infinity;
      high[axis] = -Infinity;
      for (let k = 0; k < subset.length; k++) {
        if (!labels[k]) continue;
        low[axis] = Math.min(low[axis], points[subset[k]][axis]);
        high[axis] = Math.max(high[axis], points[subset[k]][axis]);
      }
    }
    return subset.every((i, k) => labels[k] || points[i].some((x, axis) => x < low[axis] || x > high[axis]));
  };
  return {
    realizes,
    // A set is shattered when each point lies outside the box around all the others.
    counterexample(subset): boolean[] | null {
      for (const rejected of subset) {
        const labels = subset.map((i) => i !== rejected);
        if (!realizes(subset, labels)) return labels;
      }
      return null;
    },
    mostShattered: 2 * axes,
  };
}

function judgeIntervals(points: number[][], budget: Budget): Judge {
  checkOnLine('intervals', points);
  const distinct = countDistinct(points);
  return {
    ...judgeBoxes(points, budget),
    countDichotomies: () => 1 + (distinct * (distinct + 1)) / 2,
    witness: () => (distinct > 1 ? [0, points.findIndex(([x]) => x !== points[0][0])] : [0]),
  };
}

/** x ≥ t on a line. Its VC dimension is 1. */
export const thresholds = /* @__PURE__ */ builtInClass(judgeThresholds);

/** a ≤ x ≤ b on a line. Its VC dimension is 2. */
export const intervals = /* @__PURE__ */ builtInClass(judgeIntervals);

/** The inside of a box whose sides are parallel to the axes. Its VC dimension is 4 in the plane, and 2n in n dimensions. */
export const rectangles = /* @__PURE__ */ builtInClass(judgeBoxes);
