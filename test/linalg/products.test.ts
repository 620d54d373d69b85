import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, NumericalError } from '../../src/index.js';
import { matmul, transpose } from '../../src/linalg/index.js';
import { expectNear, expectRefusal, onBothBackends, randomRows } from '../support/index.js';
import { flip, times } from './naive.js';

function expectProduct(rows, depth, cols) {
  const [A, B] = [randomRows(rows, depth, 1), randomRows(depth, cols, 2)];
  expectNear(matmul(A, B), times(A, B), 1e-12);
}

onBothBackends('products', () => {
  test('matmul equals the triple loop through every remainder of a tile', async () => {
    const side = fc.integer({ min: 1, max: 13 });
    await fc.assert(fc.property(side, side, side, expectProduct));
  });

  test.each([
    [193, 5, 197],
    [5, 257, 6],
    [129, 260, 128],
    [2, 33_000, 2],
    [3001, 11, 1],
    [3, 17_000, 1],
    [1, 300, 200],
  ])('matmul of %i x %i by %i columns crosses blocks, slices and batches', expectProduct);

  test.each([
    [1, 1],
    [1, 9],
    [9, 1],
    [17, 1000],
  ])('transpose turns %i x %i over', (rows, cols) => {
    const A = randomRows(rows, cols);
    expect(transpose(A).toArray()).toEqual(flip(A));
  });

  test('shapes that do not meet, NaN and overflow are refused', () => {
    expectRefusal(() => matmul([[1, 2]], [[1, 2]]), InputError, /A is 1 x 2 and B is 1 x 2/);
    expectRefusal(() => matmul([[1], [NaN]], [[1]]), InputError, /row 1, column 0/);
    expectRefusal(() => matmul([[1e200]], [[1e200]]), NumericalError, /too large/);
    expectRefusal(() => matmul([[1e200]], [[1, 1e200]]), NumericalError, /too large/);
  });
});
