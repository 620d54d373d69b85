// Sequential minimal optimisation, with the second-order choice of pairs of Fan, Chen and Lin (2005).
// Each step raises the multiplier that gains most, and lowers the partner that promises the largest gain with it.
import { padded } from '../distance/block';
import { atF64, getF64, setF64 } from '../machine/memory';
import { bestPartner, moveAndLead } from '../machine/violation';
import { addressIn } from '../words';
import { gramDiagonal, gramRow, openGram } from './gram';
import { leap, leapCost, leapSize } from './leap';
import { advance, List, listOf, Piece, roomOf, setBeta } from './piece';

/** Steps in one call of the hot loop, after which a leap is considered. */
const STRETCH = 32;
/** What a step costs besides its two passes, in entries visited. */
const STEP_COST = 60;

/** Solves pieces [from, to) of a list. Scratch: leapSize(longest), then a Gram matrix with that many slots. */
export function solvePieces(
  from: i32,
  to: i32,
  scratch: usize,
  space: usize,
  pieces: usize,
  slots: i32,
): void {
  for (let p = from; p < to; p++) {
    const piece = addressIn(pieces, p);
    const count = <i32>getF64(piece, Piece.count);
    const gram = atF64(scratch, leapSize(count));
    openGram(gram, space, <usize>getF64(piece, Piece.members), count, slots);
    let reach: f64 = 0;
    for (let i = 0; i < padded(count); i++) {
      const diagonal = i < count ? gramDiagonal(gram, i, scratch) : 0;
      reach = Math.max(reach, Math.abs(diagonal));
      setF64(listOf(piece, List.halves), i, diagonal / 2);
      setBeta(piece, i, getF64(listOf(piece, List.beta), i));
    }
    setF64(piece, Piece.reach, reach);
    solve(piece, gram, padded(count), scratch);
  }
}

function solve(piece: usize, gram: usize, width: i32, scratch: usize): void {
  let steps: f64 = 0;
  let work: f64 = 0;
  let sinceLeap: f64 = 0;
  while (steps < getF64(piece, Piece.steps) && work < getF64(piece, Piece.work)) {
    const allowed = <i32>Math.min(STRETCH, getF64(piece, Piece.steps) - steps);
    const taken = takeSteps(piece, gram, width, allowed);
    const cost = <f64>(taken + 1) * <f64>(width + STEP_COST);
    steps += <f64>taken;
    work += cost;
    sinceLeap += cost;
    if (taken < STRETCH) break;
    // Leaps get as much time as steps, so they never do much harm.
    if (sinceLeap < leapCost(piece, scratch)) continue;
    work += leap(piece, gram, scratch);
    sinceLeap = 0;
  }
  setF64(piece, Piece.steps, steps);
  setF64(piece, Piece.work, work);
}

/** Returns how many it took: fewer than allowed once no pair is further than the tolerance from optimal. */
function takeSteps(piece: usize, gram: usize, width: i32, allowed: i32): i32 {
  const gradient = listOf(piece, List.gradient);
  const rise = listOf(piece, List.rise);
  const fall = listOf(piece, List.fall);
  const halves = listOf(piece, List.halves);
  const tolerance = getF64(piece, Piece.tolerance);
  // Stands in for a curvature of 0 or less: repeated points, or a kernel that is not positive definite.
  const least = 1e-16 * getF64(piece, Piece.reach) + 1e-280;
  let i = moveAndLead(gradient, rise, 0, halves, halves, width);
  for (let taken = 0; taken < allowed; taken++) {
    if (i < 0) return taken;
    const top = getF64(gradient, i) + getF64(rise, i);
    const own = getF64(halves, i);
    const row = gramRow(gram, i, i);
    const j = bestPartner(gradient, fall, halves, row, top, own, least, tolerance, width);
    if (j < 0) return taken;
    const gap = top - (getF64(gradient, j) + getF64(fall, j));
    const best = gap / (2 * Math.max(own + getF64(halves, j) - getF64(row, j), least));
    const step = Math.min(best, Math.min(roomOf(piece, i, 1), roomOf(piece, j, -1)));
    advance(piece, i, step, 1);
    advance(piece, j, step, -1);
    i = moveAndLead(gradient, rise, step, row, gramRow(gram, j, i), width);
  }
  return allowed;
}
