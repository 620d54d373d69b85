import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRows } from '../../src/core/rows.js';
import { transposeSparse } from '../../src/core/sparse.js';
import { takeRows } from '../../src/core/take-rows.js';
import { CsrMatrix, InputError, Ridge } from '../../src/index.js';
import { complete } from '../../src/runtime/work.js';
import { expectRefusal, randomRows } from '../support/index.js';

const parts = { rows: 2, cols: 3, data: [5, 7], indices: [2, 0], indptr: [0, 1, 2] };

test('any table survives the round trip, transposing and the choice of rows', async () => {
  const size = fc.integer({ min: 1, max: 9 });
  const kept = fc.property(size, size, fc.nat(), (rows, cols, seed) => {
    const table = randomRows(rows, cols, seed).map((row) => row.map((value) => Math.max(0, value)));
    const sparse = CsrMatrix.from(table);
    expect(new CsrMatrix(JSON.parse(JSON.stringify(sparse))).toDense().toArray()).toEqual(table);
    expect(new CsrMatrix(complete(transposeSparse(sparse))).toDense().toArray()).toEqual(
      table[0].map((_, j) => table.map((row) => row[j])),
    );
    const chosen = [rows - 1, 0, rows - 1];
    expect(
      takeRows(readRows('X', sparse, { sparse: true }), chosen)
        .toDense()
        .toArray(),
    ).toEqual(chosen.map((i) => table[i]));
  });
  await fc.assert(kept);
});

test('unsorted columns are sorted, and repeated ones added up', () => {
  const sparse = new CsrMatrix({ rows: 1, cols: 3, data: [1, 2, 4], indices: [2, 0, 2], indptr: [0, 3] });
  expect([[...sparse.indices], [...sparse.data]]).toEqual([
    [0, 2],
    [2, 5],
  ]);
});

test.each([
  [{ indices: [3, 0] }, /row 0 names column 3/],
  [{ indices: [0.5, 0] }, /column 0.5/],
  [{ data: [5, NaN] }, /row 1, column 0/],
  [{ data: [5] }, /must match/],
  [{ indptr: [0, 2] }, /3 entries/],
  [{ indptr: [0, 3, 2] }, /indptr\[1\]/],
  [{ rows: -1 }, /whole numbers/],
])('%j is refused', (change, message) => {
  expectRefusal(() => new CsrMatrix({ ...parts, ...change }), InputError, message);
});

test('typed arrays are checked and sorted as lists are', () => {
  const row = (data, indices) => () =>
    new CsrMatrix({
      rows: 1,
      cols: 3,
      data: Float64Array.from(data),
      indices: Int32Array.from(indices),
      indptr: [0, 2],
    });
  expectRefusal(row([1, 2], [-1, 0]), InputError, /column -1/);
  expectRefusal(row([1, 2], [0, 3]), InputError, /column 3/);
  expectRefusal(row([1, Infinity], [0, 1]), InputError, /row 0, column 1/);
  expect(row([1, 2], [1, 1])().data).toEqual(Float64Array.of(3));
});

test('arrays spoilt after construction are refused when used', () => {
  const sparse = new CsrMatrix(parts);
  sparse.indices[0] = 1e6;
  expectRefusal(() => new Ridge().fit(sparse, [1, 2]), InputError, /column 1000000/);
});
