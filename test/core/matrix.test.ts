import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { CapacityError, InputError, Matrix } from '../../src/index.js';
import { expectRefusal, range } from '../support/index.js';

test('entries, rows and columns are read as laid out, and the copies are copies', () => {
  const matrix = new Matrix(2, 3, [1, 2, 3, 4, 5, 6]).set(1, 0, 9);
  expect([matrix.get(0, 2), [...matrix.row(1)], [...matrix.column(1)]]).toEqual([3, [9, 5, 6], [2, 5]]);
  for (const copy of [matrix.row(0), matrix.column(0), Matrix.from(matrix).data]) copy.fill(0);
  expect(matrix.toArray()).toEqual([
    [1, 2, 3],
    [9, 5, 6],
  ]);
  expect(Matrix.identity(2).toArray()).toEqual([
    [1, 0],
    [0, 1],
  ]);
});

test('a Float64Array is used as it is, and null becomes NaN', () => {
  const data = new Float64Array(2);
  expect(new Matrix(1, 2, data).data).toBe(data);
  expect(Matrix.from([[null, 1]]).toArray()).toEqual([[NaN, 1]]);
});

test('it survives JSON', () => {
  const matrix = Matrix.from([[0.1, NaN]]);
  expect(Matrix.from(JSON.parse(JSON.stringify(matrix)))).toEqual(matrix);
});

test('it prints in aligned columns, and leaves out the middle of a large one', () => {
  expect(
    inspect(
      Matrix.from([
        [1, -2.5],
        [100, 1 / 3],
      ]),
    ),
  ).toBe('Matrix 2 x 2\n    1      -2.5\n  100  0.333333');
  const lines = String(Matrix.from(range(50, (i) => range(50, () => i)))).split('\n');
  expect([lines.length, lines.at(-1)]).toEqual([10, '  49  49  49  49  …  49  49  49  49']);
});

test('bad shapes, places and values are refused', () => {
  expectRefusal(() => new Matrix([[1]]), InputError, /Matrix\.from/);
  expectRefusal(() => new Matrix(2, 2, [1]), InputError, /needs 4 values/);
  expectRefusal(() => new Matrix(1e5, 1e5), CapacityError, /74\.51 GiB/);
  expectRefusal(() => new Matrix(2, 2).get(0, 2), InputError, /column 2/);
  expectRefusal(() => new Matrix(2, 2).set(0, 0, '1'), InputError, /string/);
  expectRefusal(() => Matrix.from([BigInt64Array.of(1n)]), InputError, /BigInt/);
  expectRefusal(() => Matrix.from([{ a: 1 }]), InputError, /numeric fields/);
});

test('iterating gives a copy of each row', () => {
  const matrix = new Matrix(2, 2, [1, 2, 3, 4]);
  const [first, ...rest] = matrix;
  expect([first, ...rest]).toEqual([Float64Array.of(1, 2), Float64Array.of(3, 4)]);
  first[0] = 9;
  expect(matrix.get(0, 0)).toBe(1);
});
