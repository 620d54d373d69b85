export function quotient(a: i32, b: i32): i32 {
  return a / b;
}

export function lesser(a: i32, b: i32): i32 {
  return min(a, b);
}
