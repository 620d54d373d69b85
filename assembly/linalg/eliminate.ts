import { atF64, getF64, setF64 } from '../machine/memory';
import { axpy } from '../machine/vector';
import { swap } from './arrange';

/**
 * Gaussian elimination with row exchanges within columns [from, to) of an n x n matrix. Multipliers
 * are left below the diagonal; step k exchanged rows k and pivots[k].
 */
export function eliminateColumns(from: i32, to: i32, a: usize, n: i32, pivots: usize): void {
  for (let k = from; k < to; k++) {
    const best = largestBelow(a, n, k);
    setF64(pivots, k, <f64>best);
    if (best != k) swap(atF64(a, k * n), atF64(a, best * n), n);
    const pivot = getF64(a, k * n + k);
    if (pivot == 0) continue;
    for (let i = k + 1; i < n; i++) {
      const multiplier = getF64(a, i * n + k) / pivot;
      setF64(a, i * n + k, multiplier);
      axpy(-multiplier, atF64(a, k * n + k + 1), atF64(a, i * n + k + 1), to - k - 1);
    }
  }
}

function largestBelow(a: usize, n: i32, k: i32): i32 {
  let best = k;
  for (let i = k + 1; i < n; i++) {
    if (Math.abs(getF64(a, i * n + k)) > Math.abs(getF64(a, best * n + k))) best = i;
  }
  return best;
}
