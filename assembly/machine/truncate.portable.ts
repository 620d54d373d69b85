import { getF64, getI32, setF64 } from './memory.portable';

export function truncateWeights(
  weights: usize,
  paid: usize,
  sums: usize,
  columns: usize,
  n: i32,
  due: f64,
  scale: f64,
  scaleSum: f64,
): void {
  const inverse = 1 / scale;
  for (let k = 0; k < n; k++) {
    const j = columns === 0 ? k : getI32(columns, k);
    const before = getF64(weights, j);
    const above = before - Math.max(due + getF64(paid, j), 0) * inverse;
    const below = before + Math.max(due - getF64(paid, j), 0) * inverse;
    const after = Math.max(above, 0) + Math.min(below, 0);
    setF64(weights, j, after);
    setF64(paid, j, getF64(paid, j) + scale * (after - before));
    if (scaleSum !== 0) setF64(sums, j, getF64(sums, j) - scaleSum * (after - before));
  }
}
