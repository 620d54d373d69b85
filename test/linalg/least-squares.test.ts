import { expect, test } from 'vitest';
import { InputError } from '../../src/index.js';
import { lstsq, pinv } from '../../src/linalg/index.js';
import { expectNear, expectRefusal, onBothBackends, randomRows } from '../support/index.js';
import { apply, flip, ofRank, times } from './naive.js';

const SHAPES = [
  [1, 1, 1],
  [1, 4, 1],
  [4, 1, 1],
  [6, 6, 6],
  [6, 6, 3],
  [40, 9, 9],
  [40, 35, 20],
  [9, 40, 9],
  [35, 40, 20],
];

onBothBackends('least squares', () => {
  test.each(SHAPES)('pinv of %i x %i with rank %i meets Penrose’s four conditions', (rows, cols, rank) => {
    const A = ofRank(rows, cols, rank);
    const P = pinv(A).toArray();
    const [AP, PA] = [times(A, P), times(P, A)];
    expectNear(times(AP, A), A, 1e-10);
    expectNear(times(PA, P), P, 1e-10);
    expectNear(flip(AP), AP, 1e-10);
    expectNear(flip(PA), PA, 1e-10);
  });

  test.each(SHAPES)(
    'lstsq of %i x %i finds rank %i and the shortest solution, in any units',
    (rows, cols, rank) => {
      for (const unit of [1, 1e-200, 1e200]) {
        const A = ofRank(rows, cols, rank).map((row) => row.map((value) => value * unit));
        const B = randomRows(rows, 2, 5);
        const found = lstsq(A, B);
        expect(found.rank).toBe(rank);
        expectNear(found.solution, times(pinv(A).toArray(), B), 1e-10);
      }
    },
  );

  test('over several chunks of rows, the residual is orthogonal to every column', () => {
    const A = randomRows(30_000, 4);
    const b = A.map((row) => Math.exp(row[0]));
    expectNear(apply(flip(A), apply(A, lstsq(A, b).solution)), apply(flip(A), b), 1e-12);
  });

  test('rcond decides which singular values count', () => {
    const A = [
      [1, 0],
      [0, 1e-6],
    ];
    expectNear(lstsq(A, [1, 1]).solution, [1, 1e6], 1e-14);
    expect(lstsq(A, [1, 1], { rcond: 1e-5 })).toEqual({ solution: Float64Array.of(1, 0), rank: 1 });
    expectNear(pinv(A, { rcond: 1e-5 }), [1, 0, 0, 0], 1e-14);
    expectRefusal(() => pinv(A, { rcond: -1 }), InputError, /rcond/);
  });

  test('a zero matrix has rank 0 and a zero solution', () => {
    expect(lstsq([[0], [0]], [1, 2])).toEqual({ solution: Float64Array.of(0), rank: 0 });
    expect(pinv([[0, 0]]).toArray()).toEqual([[0], [0]]);
  });
});
