import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, NumericalError } from '../../src/index.js';
import { determinant, inverse, solve } from '../../src/linalg/index.js';
import { expectNear, expectRefusal, onBothBackends, randomRows, range } from '../support/index.js';
import { apply, build, eye, ofRank, times } from './naive.js';

const diagonal = (values) => build(values.length, values.length, (i, j) => (i === j ? values[i] : 0));
const seeds = fc.nat(10_000);

onBothBackends('square systems', () => {
  test.each([1, 2, 3, 31, 32, 33, 65, 258])('solve recovers X from A X of size %i', (n) => {
    const A = randomRows(n, n);
    for (const cols of [1, 2, 17]) {
      const X = randomRows(n, cols, 1);
      expectNear(solve(A, times(A, X)), X, 1e-10);
    }
  });

  test.each([1, 5, 33, 70])('the inverse of size %i undoes A', (n) => {
    const A = randomRows(n, n);
    expectNear(times(A, inverse(A).toArray()), eye(n), 1e-11);
  });

  test('a flat B gives a flat X', () => {
    expect(
      solve(
        [
          [0, 2],
          [4, 1],
        ],
        [4, 6],
      ),
    ).toEqual(Float64Array.of(1, 2));
  });

  test('a singular product is refused, though rounding leaves it a pivot', async () => {
    await fc.assert(
      fc.property(fc.integer({ min: 2, max: 40 }), seeds, (n, seed) => {
        expectRefusal(() => inverse(ofRank(n, n, n - 1, seed)), NumericalError, /singular.*lstsq/);
      }),
    );
    expectRefusal(() => solve([[0]], [1]), NumericalError, /singular/);
  });

  test('a banded system is solved whatever the units of its rows and columns', async () => {
    await fc.assert(
      fc.property(fc.integer({ min: 2, max: 20 }), seeds, (n, seed) => {
        const [rows, cols] = randomRows(2, n, seed).map((row) => row.map((z) => 10 ** (15 * z)));
        const A = build(n, n, (i, j) => rows[i] * cols[j] * ([4, 1][Math.abs(i - j)] ?? 0));
        const x = solve(
          A,
          apply(
            A,
            cols.map((unit) => 1 / unit),
          ),
        );
        expectNear(
          x.map((value, j) => value * cols[j]),
          range(n, () => 1),
          1e-10,
        );
      }),
    );
  });

  test('Wilkinson’s matrix, whose pivots double at every step, is solved accurately', () => {
    const A = build(60, 60, (i, j) => (i === j || j === 59 ? 1 : -Number(i > j)));
    const [x] = randomRows(1, 60);
    expectNear(solve(A, apply(A, x)), x, 1e-12);
  });

  test('the determinant of a product is the product of the determinants', () => {
    const [A, B] = [randomRows(35, 35, 1), randomRows(35, 35, 2)];
    expectNear(determinant(times(A, B)), determinant(A) * determinant(B), 1e-10);
    expect(
      determinant([
        [1, 2],
        [3, 4],
      ]),
    ).toBe(-2);
    expect(
      determinant([
        [1, 2],
        [2, 4],
      ]),
    ).toBe(0);
  });

  test('only the final determinant can leave the range of numbers', () => {
    expectNear(determinant(diagonal([1e200, 1e200, 1e-200, -1e-200])), -1, 1e-14);
    expect(determinant(diagonal([1e200, -1e200]))).toBe(-Infinity);
    expect(determinant(diagonal([1e-200, 1e-200]))).toBe(0);
  });

  test('shapes that do not fit and an X that overflows are refused', () => {
    expectRefusal(() => solve([[1, 2]], [1]), InputError, /square/);
    expectRefusal(() => solve([[1]], [1, 2]), InputError, /same number of rows/);
    expectRefusal(() => solve([[1e-200]], [1e200]), NumericalError, /too large/);
  });
});
