import { heap } from './memory.portable';

export function moveAndLead(
  gradient: usize,
  rise: usize,
  step: f64,
  first: usize,
  second: usize,
  n: i32,
): i32 {
  const memory = heap;
  const [g, r, a, b] = [gradient >>> 3, rise >>> 3, first >>> 3, second >>> 3];
  let best = -Infinity;
  let leader = -1;
  for (let i = 0; i < n; i++) {
    const slope = (memory[g + i] -= step * (memory[a + i] - memory[b + i])) + memory[r + i];
    if (slope > best) {
      best = slope;
      leader = i;
    }
  }
  return leader;
}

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
  const memory = heap;
  const [g, f, h, k] = [gradient >>> 3, fall >>> 3, halves >>> 3, row >>> 3];
  let best = 0;
  let partner = -1;
  for (let i = 0; i < n; i++) {
    const gap = top - (memory[g + i] + memory[f + i]);
    if (!(gap > tolerance)) continue;
    const curvature = Math.max(own + memory[h + i] - memory[k + i], least);
    if (gap * gap > best * curvature) {
      best = (gap * gap) / curvature;
      partner = i;
    }
  }
  return partner;
}
