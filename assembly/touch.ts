import { getI32 } from './machine/memory';

/** Wasm has no prefetch. This reads a word of each cache line of n f64, whose misses overlap. Store the result. */
export function touch(address: usize, n: i32): i32 {
  let seen = 0;
  for (let i = 0; i < n; i += 8) seen ^= getI32(address, 2 * i);
  return seen;
}
