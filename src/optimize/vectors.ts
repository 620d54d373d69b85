// The solvers' own arithmetic. It is small beside any objective, so it stays out of the workspace.

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += a[j] * b[j];
  return sum;
}

/** target += factor v; returns target. */
export function addScaled(target: Float64Array, factor: number, v: Float64Array): Float64Array {
  for (let j = 0; j < target.length; j++) target[j] += factor * v[j];
  return target;
}

export function times(factor: number, v: Float64Array): Float64Array {
  return addScaled(new Float64Array(v.length), factor, v);
}

export function minus(a: Float64Array, b: Float64Array): Float64Array {
  return addScaled(a.slice(), -1, b);
}
