// Addresses count bytes; indices count elements and may be negative.

export function atF64(base: usize, i: i32): usize {
  return base + ((<usize>i) << 3);
}

export function getF64(base: usize, i: i32): f64 {
  return load<f64>(atF64(base, i));
}

export function setF64(base: usize, i: i32, value: f64): void {
  store<f64>(atF64(base, i), value);
}
