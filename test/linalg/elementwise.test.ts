import { expect, test } from 'vitest';
import { InputError, NumericalError } from '../../src/index.js';
import { add, hadamard, Matrix, scale, subtract } from '../../src/linalg/index.js';
import { expectRefusal } from '../support/index.js';

test('each operation works entry by entry, and leaves its operands alone', () => {
  const [A, B] = [Matrix.from([[1, 2]]), [[3, -5]]];
  expect(add(A, B).toArray()).toEqual([[4, -3]]);
  expect(subtract(A, B).toArray()).toEqual([[-2, 7]]);
  expect(hadamard(A, B).toArray()).toEqual([[3, -10]]);
  expect(scale(A, 0.5).toArray()).toEqual([[0.5, 1]]);
  expect(A.toArray()).toEqual([[1, 2]]);
});

test('unequal shapes, a bad factor and overflow are refused', () => {
  expectRefusal(() => add([[1, 2]], [[1], [2]]), InputError, /one shape/);
  expectRefusal(() => scale([[1]], NaN), InputError, /finite/);
  expectRefusal(() => hadamard([[1e200]], [[1e200]]), NumericalError, /too large/);
});
