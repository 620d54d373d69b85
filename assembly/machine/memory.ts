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

export function addF64(base: usize, i: i32, amount: f64): void {
  setF64(base, i, getF64(base, i) + amount);
}

export function atI32(base: usize, i: i32): usize {
  return base + ((<usize>i) << 2);
}

export function getI32(base: usize, i: i32): i32 {
  return load<i32>(atI32(base, i));
}

export function setI32(base: usize, i: i32, value: i32): void {
  store<i32>(atI32(base, i), value);
}

export function atU16(base: usize, i: i32): usize {
  return base + ((<usize>i) << 1);
}

export function getU16(base: usize, i: i32): i32 {
  return load<u16>(atU16(base, i));
}

export function setU16(base: usize, i: i32, value: i32): void {
  store<u16>(atU16(base, i), value);
}

export function atU8(base: usize, i: i32): usize {
  return base + <usize>i;
}

export function getU8(base: usize, i: i32): i32 {
  return load<u8>(atU8(base, i));
}

export function setU8(base: usize, i: i32, value: i32): void {
  store<u8>(atU8(base, i), value);
}
