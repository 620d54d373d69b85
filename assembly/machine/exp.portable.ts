import { getF64, setF64 } from './memory.portable';

export function exp(x: usize, out: usize, n: i32): void {
  for (let i = 0; i < n; i++) {
    const power = getF64(x, i);
    setF64(out, i, power < -708 ? 0 : power > 709 ? Infinity : Math.exp(power));
  }
}

export function log1p(x: usize, out: usize, n: i32): void {
  for (let i = 0; i < n; i++) setF64(out, i, Math.log1p(getF64(x, i)));
}
