// The two passes of a step of SMO, which assembly/kernel/smo.ts describes. n is a multiple of 4.
// Vectors only look for a new leader, which is rare; a plain loop then picks it, so ties go to the first.
import { getF64 } from './memory';

/** gradient −= step (first − second). Returns the place of the largest gradient + rise, or −1 if all are −∞. */
export function moveAndLead(
  gradient: usize,
  rise: usize,
  step: f64,
  first: usize,
  second: usize,
  n: i32,
): i32 {
  const steps = f64x2.splat(step);
  let best: f64 = -Infinity;
  let bests = f64x2.splat(best);
  let leader = -1;
  for (let at: usize = 0, end = (<usize>n) << 3; at < end; at += 32) {
    const left = moved(gradient + at, steps, first + at, second + at);
    const right = moved(gradient + at + 16, steps, first + at + 16, second + at + 16);
    const most = f64x2.pmax(
      f64x2.add(left, v128.load(rise + at)),
      f64x2.add(right, v128.load(rise + at, 16)),
    );
    if (!v128.any_true(f64x2.gt(most, bests))) continue;
    for (let i = <i32>(at >> 3), last = i + 4; i < last; i++) {
      const slope = getF64(gradient, i) + getF64(rise, i);
      leader = select(i, leader, slope > best);
      best = select(slope, best, slope > best);
    }
    bests = f64x2.splat(best);
  }
  return leader;
}

function moved(gradient: usize, steps: v128, first: usize, second: usize): v128 {
  const value = f64x2.sub(
    v128.load(gradient),
    f64x2.mul(steps, f64x2.sub(v128.load(first), v128.load(second))),
  );
  v128.store(gradient, value);
  return value;
}

/**
 * The place of the largest gap² / curvature among gaps above `tolerance`, or −1, where gap = top − gradient − fall
 * and curvature = max(own + halves − row, least).
 */
export function bestPartner(
  gradient: usize,
  fall: usize,
  halves: usize,
  row: usize,
  top: f64,
  own: f64,
  least: f64,
  tolerance: f64,
  n: i32,
): i32 {
  const tops = f64x2.splat(top);
  const owns = f64x2.splat(own);
  const leasts = f64x2.splat(least);
  const tolerances = f64x2.splat(tolerance);
  let best: f64 = 0;
  let bests = f64x2.splat(best);
  let partner = -1;
  for (let at: usize = 0, end = (<usize>n) << 3; at < end; at += 16) {
    const gaps = f64x2.sub(tops, f64x2.add(v128.load(gradient + at), v128.load(fall + at)));
    const curves = f64x2.pmax(
      f64x2.sub(f64x2.add(owns, v128.load(halves + at)), v128.load(row + at)),
      leasts,
    );
    const leads = v128.and(
      f64x2.gt(gaps, tolerances),
      f64x2.gt(f64x2.mul(gaps, gaps), f64x2.mul(bests, curves)),
    );
    if (!v128.any_true(leads)) continue;
    const gains = v128.and(leads, f64x2.div(f64x2.mul(gaps, gaps), curves));
    const left = f64x2.extract_lane(gains, 0);
    const right = f64x2.extract_lane(gains, 1);
    partner = <i32>(at >> 3) + <i32>(right > left);
    best = select(right, left, right > left);
    bests = f64x2.splat(best);
  }
  return partner;
}
