import { expect } from 'vitest';
import { expectNear, range } from '../support/index.js';

export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** Cosines of different frequencies k ≥ 1 are orthonormal, and sum to 0. */
export const cosine = (length, k) =>
  range(length, (i) => Math.sqrt(2 / length) * Math.cos((Math.PI * k * (i + 0.5)) / length));

/** A centred table with those singular values, whose axis k is cosine(cols, k + 1). */
export function planted(rows, cols, values) {
  const axes = values.map((_, k) => cosine(cols, k + 1));
  const scores = values.map((value, k) => cosine(rows, k + 1).map((entry) => entry * value));
  return range(rows, (i) => {
    const row = new Float64Array(cols);
    for (const [k, axis] of axes.entries()) for (let j = 0; j < cols; j++) row[j] += scores[k][i] * axis[j];
    return row;
  });
}

/** Each value within `tolerance` of its own size. */
export function expectEachNear(actual, expected, tolerance) {
  expect(actual).toHaveLength(expected.length);
  expected.forEach((value, i) => expectNear(actual[i], value, tolerance));
}

export function expectOrthonormal(matrix) {
  const rows = matrix.toArray();
  expectNear(
    rows.map((a) => rows.map((b) => dot(a, b))),
    rows.map((a) => rows.map((b) => Number(a === b))),
    1e-12,
  );
}
