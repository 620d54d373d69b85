import { beforeEach, describe, expect } from 'vitest';
import { configure } from '../../src/core/configure.js';
import { Random } from '../../src/core/random.js';

/** The warnings raised in the current test. */
export const warnings = [];

export const memoryAudit = { installed: false, engines: new Set(), overruns: 0 };

/** Declares the tests of `body` once for each backend. */
export function onBothBackends(title, body) {
  describe.each(['wasm', 'js'])(`${title} (%s)`, (backend) => {
    beforeEach(() => configure({ backend }));
    body(backend);
  });
}

export const range = (count, make = (i) => i) => Array.from({ length: count }, (_, i) => make(i));

/** Seeded standard normal rows. */
export function randomRows(rows, cols, seed = 0) {
  const random = new Random(seed);
  return range(rows, () => range(cols, () => random.normal()));
}

/** A number, a list, a list of rows or a matrix as one plain list. */
export function flat(value) {
  return typeof value === 'object' && value !== null
    ? Array.from(value.data ?? value).flatMap(flat)
    : [value];
}

/** Every entry within `tolerance`, relative to the largest expected one (absolute when all are zero). */
export function expectNear(actual, expected, tolerance) {
  const [got, wanted] = [flat(actual), flat(expected)];
  expect(got).toHaveLength(wanted.length);
  const allowed = tolerance * (wanted.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1);
  const miss = wanted.findIndex((value, i) => !(Math.abs(got[i] - value) <= allowed));
  if (miss >= 0) expect.fail(`Entry ${miss} is ${got[miss]}, not ${wanted[miss]} ± ${allowed}`);
}

/** `action` throws that error class, with a message that matches. */
export function expectRefusal(action, ErrorClass, pattern = /./) {
  expect(action).toThrow(
    expect.objectContaining({ name: ErrorClass.name, message: expect.stringMatching(pattern) }),
  );
}
