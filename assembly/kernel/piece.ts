// The dual problem of every support vector machine, over signed multipliers β:
//
//   maximise Σ tβ − ε Σ |β| − ½ βᵀKβ,   with lower ≤ β ≤ upper and Σ β = 0.
//
// A classifier has t = ±1, ε = 0 and one bound at 0; a regressor has its targets as t and the bounds ±C.
// With the gradient g = t − Kβ, raising βᵢ gains gᵢ + riseᵢ for each unit, and lowering it loses gᵢ + fallᵢ.
// Rise and fall are ±ε by the sign of βᵢ, and infinite at a bound, so that no search needs a mask.
import { padded } from '../distance/block';
import { atF64, getF64, setF64 } from '../machine/memory';

/** The fields of the record that describes a problem, or the piece of one that a thread solves. */
export enum Piece {
  members,
  count,
  /** The address of the lists below, padded(count) values each. */
  lists,
  epsilon,
  tolerance,
  /** The most allowed, and afterwards what was used. Work counts the entries visited. */
  steps,
  work,
  /** Afterwards, the largest |Kᵢᵢ|. */
  reach,
}

export enum List {
  beta,
  gradient,
  lower,
  upper,
  // The rest are scratch.
  rise,
  fall,
  /** Kᵢᵢ / 2 */
  halves,
}

export function listOf(piece: usize, list: List): usize {
  return atF64(<usize>getF64(piece, Piece.lists), list * padded(<i32>getF64(piece, Piece.count)));
}

export function riseOf(beta: f64, upper: f64, epsilon: f64): f64 {
  return beta >= upper ? -Infinity : beta < 0 ? epsilon : -epsilon;
}

export function fallOf(beta: f64, lower: f64, epsilon: f64): f64 {
  return -riseOf(-beta, -lower, epsilon);
}

export function setBeta(piece: usize, i: i32, beta: f64): void {
  const epsilon = getF64(piece, Piece.epsilon);
  setF64(listOf(piece, List.beta), i, beta);
  setF64(listOf(piece, List.rise), i, riseOf(beta, getF64(listOf(piece, List.upper), i), epsilon));
  setF64(listOf(piece, List.fall), i, fallOf(beta, getF64(listOf(piece, List.lower), i), epsilon));
}

/** Where βᵢ stops when it moves with the sign of `heading`: at its bound, or at the kink of ε |β|. */
function stopOf(piece: usize, i: i32, heading: f64): f64 {
  if (getF64(piece, Piece.epsilon) > 0 && getF64(listOf(piece, List.beta), i) * heading < 0) return 0;
  return getF64(listOf(piece, heading > 0 ? List.upper : List.lower), i);
}

/** The multiple of `heading` that takes βᵢ to its stop. */
export function roomOf(piece: usize, i: i32, heading: f64): f64 {
  return heading == 0
    ? Infinity
    : (stopOf(piece, i, heading) - getF64(listOf(piece, List.beta), i)) / heading;
}

/** βᵢ += step heading, landing exactly on its stop if it gets there. */
export function advance(piece: usize, i: i32, step: f64, heading: f64): void {
  const arrives = step >= roomOf(piece, i, heading);
  setBeta(
    piece,
    i,
    arrives ? stopOf(piece, i, heading) : getF64(listOf(piece, List.beta), i) + step * heading,
  );
}
