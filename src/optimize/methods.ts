// The ways to choose a direction. Each remembers what it needs of the steps so far.
import { largestOf } from '../core/lists.js';
import { CapacityError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import type { Heading } from './line-search.js';
import type { Point } from './objective.js';
import { addScaled, dot, minus, times } from './vectors.js';

export interface Method {
  /** The heading from `point`. `previous` is the point before it, or null at the start and after a setback. */
  heading(point: Point, previous: Point | null): Work<Heading>;
}

export type MethodName = 'gd' | 'cg' | 'bfgs' | 'lbfgs';

export function namedMethod(name: MethodName): Method {
  if (name === 'gd') return steepestDescent();
  if (name === 'cg') return conjugateGradient();
  return name === 'bfgs' ? bfgs() : limitedBfgs();
}

/** Wolfe's curvature constant for methods whose first step is usually right. */
export const LOOSELY_FLAT = 0.9;

function plainMethod(heading: (point: Point, previous: Point | null) => Heading): Method {
  return {
    *heading(point, previous): Work<Heading> {
      yield;
      return heading(point, previous);
    },
  };
}

/** With no curvature known, a first step that moves no parameter by more than 1. */
function firstStep(direction: Float64Array): number {
  return 1 / Math.max(1, largestOf(direction));
}

/** A step s, the change y that it made in the gradient, and their product, which is positive where the cost is convex. */
interface Secant {
  s: Float64Array;
  y: Float64Array;
  sy: number;
}

function secant(previous: Point, point: Point): Secant {
  const s = minus(point.x, previous.x);
  const y = minus(point.gradient, previous.gradient);
  return { s, y, sy: dot(s, y) };
}

/**
 * Straight downhill, first trying the inverse of the curvature met on the last step (Barzilai and Borwein,
 * 1988). That crosses a narrow valley in far fewer steps than any fixed rate.
 */
function steepestDescent(): Method {
  return plainMethod((point, previous) => {
    const direction = times(-1, point.gradient);
    const last = previous && secant(previous, point);
    if (last && last.sy > 0) return { direction, step: last.sy / dot(last.y, last.y), flatness: Infinity };
    return { direction, step: firstStep(direction), flatness: LOOSELY_FLAT };
  });
}

/**
 * Polak and Ribière's, restarted whenever its β would be negative or successive gradients are far from
 * orthogonal (Powell, 1977). It needs nearly exact line searches.
 */
function conjugateGradient(): Method {
  let direction: Float64Array = new Float64Array(0);
  return plainMethod((point, previous) => {
    const downhill = times(-1, point.gradient);
    let step = firstStep(downhill);
    if (previous) {
      const { s, y, sy } = secant(previous, point);
      const isStale =
        Math.abs(dot(point.gradient, previous.gradient)) > 0.2 * dot(point.gradient, point.gradient);
      const beta = dot(point.gradient, y) / dot(previous.gradient, previous.gradient);
      if (!isStale && beta > 0) addScaled(downhill, beta, direction);
      if (sy > 0) step = (-dot(point.gradient, downhill) / dot(downhill, downhill)) * (dot(s, s) / sy);
    }
    direction = downhill;
    return { direction, step, flatness: 0.1 };
  });
}

/** Parameters for which a square matrix of curvatures, 128 MiB at the most, is kept. */
export const MOST_DENSE_PARAMETERS = 4096;

export function checkDenseCurvature(method: string, parameters: number): void {
  if (parameters <= MOST_DENSE_PARAMETERS) return;
  throw new CapacityError(
    `'${method}' keeps a square matrix, and is limited to ${MOST_DENSE_PARAMETERS} parameters; there are ${parameters}. Use 'lbfgs'.`,
  );
}

/** Builds up the inverse Hessian H from every step: H ← (I − s yᵀ / sy) H (I − y sᵀ / sy) + s sᵀ / sy. */
function bfgs(): Method {
  let inverse: Float64Array[] | null = null;
  const apply = (rows: Float64Array[], v: Float64Array): Float64Array => v.map((_, i) => dot(rows[i], v));
  return plainMethod((point, previous) => {
    const n = point.x.length;
    checkDenseCurvature('bfgs', n);
    if (!previous) inverse = null;
    const last = previous && secant(previous, point);
    if (last && last.sy > 0) {
      const { s, y, sy } = last;
      const scale = sy / dot(y, y);
      inverse ??= Array.from({ length: n }, (_, i) => new Float64Array(n).fill(scale, i, i + 1));
      const image = apply(inverse, y);
      const gain = (1 + dot(y, image) / sy) / sy;
      inverse.forEach((row, i) =>
        addScaled(addScaled(row, gain * s[i] - image[i] / sy, s), -s[i] / sy, image),
      );
    }
    const direction = times(-1, inverse ? apply(inverse, point.gradient) : point.gradient);
    return { direction, step: inverse ? 1 : firstStep(direction), flatness: LOOSELY_FLAT };
  });
}

/** Steps that L-BFGS remembers: more for few parameters, where they cost nothing and save evaluations. */
function memoryFor(parameters: number): number {
  return parameters <= 20_000 ? 20 : 10;
}

/** L-BFGS holds some thirty vectors of parameters, about 8 GiB of them at this size. */
const MOST_LBFGS_PARAMETERS = 2 ** 25;

export function checkLbfgsSize(parameters: number): void {
  if (parameters <= MOST_LBFGS_PARAMETERS) return;
  throw new CapacityError(
    `L-BFGS is limited to ${MOST_LBFGS_PARAMETERS} parameters; there are ${parameters}. Use fewer, or a stochastic solver.`,
  );
}

/** Multiplies each of `vectors`, in place, by an estimate of the inverse Hessian at `point`. */
export type Preconditioner = (point: Point, vectors: Float64Array[]) => Work;

/** BFGS from the last few steps alone, by Nocedal's two loops (1980), on top of a first guess at the inverse Hessian. */
export function limitedBfgs(precondition?: Preconditioner): Method {
  const memory: Secant[] = [];
  return {
    *heading(point, previous): Work<Heading> {
      checkLbfgsSize(point.x.length);
      if (!previous) memory.length = 0;
      const last = previous && secant(previous, point);
      if (last && last.sy > 0) memory.push(last);
      if (memory.length > memoryFor(point.x.length)) memory.shift();

      let direction = times(-1, point.gradient);
      const shares = new Float64Array(memory.length);
      for (let k = memory.length - 1; k >= 0; k--) {
        shares[k] = dot(memory[k].s, direction) / memory[k].sy;
        addScaled(direction, -shares[k], memory[k].y);
      }
      // The first guess is scaled to agree with the newest step.
      const newest = memory.at(-1);
      const image = newest ? [newest.y.slice()] : [];
      if (precondition) yield* precondition(point, [direction, ...image]);
      if (newest) direction = times(newest.sy / dot(newest.y, image[0]), direction);
      memory.forEach(({ s, y, sy }, k) => addScaled(direction, shares[k] - dot(y, direction) / sy, s));
      return { direction, step: newest || precondition ? 1 : firstStep(direction), flatness: LOOSELY_FLAT };
    },
  };
}
