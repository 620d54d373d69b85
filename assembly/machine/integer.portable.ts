export function quotient(a: i32, b: i32): i32 {
  return (a / b) | 0;
}

export function lesser(a: i32, b: i32): i32 {
  return a < b ? a : b;
}
