// The dual problem that assembly/kernel/piece.ts states, and what can be read from its gradient.
import { fallOf, riseOf } from '../../assembly/kernel/piece.js';

export interface Dual {
  /** The training row of each multiplier. */
  members: Int32Array;
  beta: Float64Array;
  gradient: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  epsilon: number;
}

/** The problem at β = 0, where the gradient is the targets. */
export function newDual(members: Int32Array, epsilon = 0): Dual {
  const [beta, gradient, lower, upper] = [0, 1, 2, 3].map(() => new Float64Array(members.length));
  return { members, beta, gradient, lower, upper, epsilon };
}

/** The problem over the multipliers at `places`, with all others held still. */
export function partOf(dual: Dual, places: number[]): Dual {
  const part = newDual(new Int32Array(places.length), dual.epsilon);
  for (let k = 0; k < places.length; k++) {
    const i = places[k];
    part.members[k] = dual.members[i];
    part.beta[k] = dual.beta[i];
    part.gradient[k] = dual.gradient[i];
    part.lower[k] = dual.lower[i];
    part.upper[k] = dual.upper[i];
  }
  return part;
}

/** What raising βᵢ gains for each unit. */
export function gainOf({ gradient, beta, upper, epsilon }: Dual, i: number): number {
  return gradient[i] + riseOf(beta[i], upper[i], epsilon);
}

/** What lowering βᵢ loses for each unit. */
export function lossOf({ gradient, beta, lower, epsilon }: Dual, i: number): number {
  return gradient[i] + fallOf(beta[i], lower[i], epsilon);
}

/** Whether βᵢ is at no bound or kink. */
export function isFree(dual: Dual, i: number): boolean {
  return gainOf(dual, i) === lossOf(dual, i);
}

/** At the optimum, no gain is above any loss. */
export interface Survey {
  mostGain: number;
  leastLoss: number;
}

export function survey(dual: Dual): Survey {
  let [mostGain, leastLoss] = [-Infinity, Infinity];
  for (let i = 0; i < dual.members.length; i++) {
    mostGain = Math.max(mostGain, gainOf(dual, i));
    leastLoss = Math.min(leastLoss, lossOf(dual, i));
  }
  return { mostGain, leastLoss };
}

/** The multipliers that belong to some pair which could improve. Shrinking sets the rest aside. */
export function activePlaces(dual: Dual, { mostGain, leastLoss }: Survey): number[] {
  const places: number[] = [];
  for (let i = 0; i < dual.members.length; i++)
    if (gainOf(dual, i) >= leastLoss || lossOf(dual, i) <= mostGain) places.push(i);
  return places;
}

/**
 * At most `size` places to work on next. The multipliers are dealt into hands, and each hand gives its largest gain
 * and its least loss, which needs no sorting. Free ones of the `last` set stay, or sets would undo each other.
 */
export function workingSet(
  dual: Dual,
  { mostGain, leastLoss }: Survey,
  last: number[],
  size: number,
): number[] {
  const kept = last.filter((i) => isFree(dual, i)).slice(0, size / 2);
  const hands = (size - kept.length) >> 1;
  const chosen = new Set<number>();
  for (let hand = 0; hand < hands; hand++) {
    let [gain, loss, riser, faller] = [leastLoss, mostGain, -1, -1];
    for (let i = hand; i < dual.members.length; i += hands) {
      if (gainOf(dual, i) > gain) gain = gainOf(dual, (riser = i));
      if (lossOf(dual, i) < loss) loss = lossOf(dual, (faller = i));
    }
    chosen.add(riser).add(faller);
  }
  chosen.delete(-1);
  for (const i of kept) chosen.add(i);
  return [...chosen];
}

/** Every free multiplier's gain equals the intercept. Without one, it is the middle of the range that the others allow. */
export function interceptOf(dual: Dual): number {
  let [sum, count] = [0, 0];
  for (let i = 0; i < dual.members.length; i++) {
    if (!isFree(dual, i)) continue;
    sum += gainOf(dual, i);
    count++;
  }
  if (count > 0) return sum / count;
  const ends = Object.values(survey(dual)).filter(Number.isFinite) as number[];
  return ends.reduce((middle, end) => middle + end / ends.length, 0);
}
