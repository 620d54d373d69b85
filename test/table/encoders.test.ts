import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  CapacityError,
  InputError,
  loadModel,
  Matrix,
  OneHotEncoder,
  OrdinalEncoder,
} from '../../src/index.js';
import { expectNear, expectRefusal, flat, range } from '../support/index.js';

const column = (cells) => Array.from(cells, (cell) => [cell]);
const cell = fc.constantFrom('a', 'B', '__proto__', 10, 2, -0.5, true, null);
const tables = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 600, size: 'max' });

describe.each([OneHotEncoder, OrdinalEncoder])('$type', (Encoder) => {
  test('inverseTransform undoes transform, for rows and for records', async () => {
    const undoes = fc.property(tables, (rows) => {
      for (const X of [
        [...rows, ['z', 'z']],
        [...rows.map(([p, q]) => ({ p, q })), { p: 'z', q: 'z' }],
      ]) {
        const encoder = loadModel(JSON.stringify(new Encoder().fit(X)));
        expect(encoder.inverseTransform(encoder.transform(X))).toEqual(X);
      }
    });
    await fc.assert(undoes, { numRuns: 20 });
  });

  test('numbers are sorted by value, and a number and its text are one category', () => {
    expect(new Encoder().fit(column([10, 9, '10', 'b', 'B'])).categories).toEqual([[9, 10, 'B', 'b']]);
  });

  test('a Matrix of many batches is read like its rows', () => {
    const X = range(40_000, (i) => [i % 3, i % 7 ? i % 2 : NaN]);
    const matrix = new Matrix(X.length, 2, X.flat());
    expect(
      Buffer.from(new Encoder().fitTransform(matrix).data.buffer).equals(
        Buffer.from(new Encoder().fitTransform(X).data.buffer),
      ),
    ).toBe(true);
  });

  test("handleUnknown 'error' names the place, also in fit where categories are given", () => {
    const strict = new Encoder({ handleUnknown: 'error', categories: { size: ['S', 'M'] } });
    const X = range(400, (i) => ({ size: i === 300 ? 'XL' : 'S' }));
    expectRefusal(() => strict.fit(X), InputError, /row 300, key "size".*XL/);
    expectRefusal(() => strict.fit(X.slice(0, 2)).transform(X), InputError, /row 300, key "size".*XL/);
  });

  test('given categories must fit the table', () => {
    const fit = (categories, X) => () => new Encoder({ categories }).fit(X);
    expectRefusal(fit([['a']], [['a', 'b']]), InputError, /1 list.*2 columns/);
    expectRefusal(fit({ sise: ['S'] }, [{ size: 'S' }]), InputError, /Did you mean "size"/);
    expectRefusal(fit([['a'], ['b']], [{ p: 'a', q: 'b' }]), InputError, /Name the key/);
    expectRefusal(fit([['a', 'a']], [['a']]), InputError, /different/);
  });
});

// The answers are scikit-learn's.
test.each([
  [{ minFrequency: 6 }, 'b c e infrequent', [3, 0, 1, 3, 2]],
  [{ minFrequency: 0.25 }, 'b infrequent', [1, 0, 1, 1, 1]],
  [{ maxCategories: 3 }, 'b e infrequent', [2, 0, 2, 2, 1]],
  [{ maxCategories: 5 }, 'a b c e infrequent', [0, 1, 2, 4, 3]],
  [{ maxCategories: 1 }, 'infrequent', [0, 0, 0, 0, 0]],
])('%o pools the rare categories', (options, levels, codes) => {
  const X = column(
    Object.entries({ a: 5, b: 20, c: 10, d: 3, e: 10 }).flatMap(([name, count]) => range(count, () => name)),
  );
  expect(new OneHotEncoder(options).fit(X).featureNamesOut()).toEqual(
    levels.split(' ').map((level) => `x0_${level}`),
  );
  expect(flat(new OrdinalEncoder(options).fit(X).transform(column('abcde')))).toEqual(codes);
});

describe('OneHotEncoder', () => {
  test('an entry is 1 where the cell is that category, dense or sparse', async () => {
    const marks = fc.property(tables, (X) => {
      const encoder = new OneHotEncoder().fit(X);
      const { categories } = encoder;
      const expected = X.map((row) =>
        row.flatMap((value, j) => categories[j].map((each) => Number(each === value))),
      );
      expectNear(encoder.transform(X), expected, 0);
      expectNear(new OneHotEncoder({ sparseOutput: true }).fitTransform(X).toDense(), expected, 0);
    });
    await fc.assert(marks, { numRuns: 20 });
  });

  test('an unseen category gives zeros, or joins the pool on request', () => {
    const unseen = (options) =>
      flat(new OneHotEncoder({ minFrequency: 2, ...options }).fit(column('aab')).transform([['z']]));
    expect(unseen({})).toEqual([0, 0]);
    expect(unseen({ handleUnknown: 'infrequentIfExist' })).toEqual([0, 1]);
  });

  test('drop leaves out the first level, which zeros then stand for', () => {
    const X = [
      ['n', 'a'],
      ['y', 'b'],
      ['y', 'c'],
    ];
    const [first, binary] = ['first', 'ifBinary'].map((drop) => new OneHotEncoder({ drop }).fit(X));
    expect(first.featureNamesOut()).toEqual(['x0_y', 'x1_b', 'x1_c']);
    expect(binary.featureNamesOut()).toEqual(['x0_y', 'x1_a', 'x1_b', 'x1_c']);
    expect(first.transform(X).toArray()).toEqual([
      [0, 0, 0],
      [1, 1, 0],
      [1, 0, 1],
    ]);
    expect(first.inverseTransform(first.transform(X))).toEqual(X);
  });

  test('thousands of dense columns from one are refused, with the cures', () => {
    const X = range(6000, (i) => ({ name: `n${i}` }));
    expectRefusal(
      () => new OneHotEncoder().fit(X),
      CapacityError,
      /"name" has 6000.*maxCategories.*sparseOutput/,
    );
    expect(new OneHotEncoder({ sparseOutput: true }).fitTransform(X).cols).toBe(6000);
  });
});

describe('OrdinalEncoder', () => {
  test('given categories set the order, and unseen and missing values have their own codes', () => {
    const codes = (options) =>
      flat(
        new OrdinalEncoder({ categories: [['S', 'M', 'L']], ...options })
          .fit([['S']])
          .transform(column(['L', 'M', 'XL', null])),
      );
    expect(codes({})).toEqual([2, 1, NaN, NaN]);
    expect(codes({ unknownValue: -1, encodedMissingValue: -2 })).toEqual([2, 1, -1, -2]);
    expectRefusal(() => codes({ unknownValue: 2 }), InputError, /code of a category/);
  });

  test('inverseTransform refuses what is not a code', () => {
    const encoder = new OrdinalEncoder().fit(column('ab'));
    for (const code of [2, 0.5, -1])
      expectRefusal(() => encoder.inverseTransform([[0], [code]]), InputError, /row 1, column 0/);
  });
});
