import { expect, test } from 'vitest';
import { InputError, NumericalError } from '../../src/index.js';
import { cholesky, eigh, qr, svd } from '../../src/linalg/index.js';
import { expectNear, expectRefusal, onBothBackends, randomRows, range } from '../support/index.js';
import { build, eye, flip, ofRank, scaleColumns, times } from './naive.js';

const TOLERANCE = 1e-12;
const SHAPES = [
  [1, 1],
  [1, 5],
  [5, 1],
  [2, 2],
  [8, 8],
  [9, 9],
  [17, 32],
  [33, 33],
  [66, 35],
  [150, 35],
];

/** Each makes entry (i, j) from a standard normal z. */
const KINDS = Object.entries({
  random: (z) => z,
  zero: () => 0,
  tiny: (z) => z * 1e-200,
  huge: (z) => z * 1e200,
  'rank-two': (_, i, j) => i + j,
  graded: (z, i, j) => z * 10 ** (-i - j),
  'upward-graded': (z, i, j) => z * 10 ** (i + j),
  clustered: (z, i, j) => Number(i === j) + 1e-15 * z,
  nilpotent: (_, i, j) => Number(j === i + 1),
});

function matrices(entry) {
  return SHAPES.map(([rows, cols]) =>
    randomRows(rows, cols).map((row, i) => row.map((z, j) => entry(z, i, j))),
  );
}

function expectOrthonormal(Q) {
  expectNear(times(flip(Q.toArray()), Q.toArray()), eye(Q.cols), TOLERANCE);
}

const rebuild = (U, s, V) => times(scaleColumns(U.toArray(), s), flip(V.toArray()));
const isUpper = (rows) =>
  rows.every((row, i) => row[i] >= 0 && row.slice(0, i).every((value) => value === 0));

onBothBackends('decompositions', () => {
  test.each(KINDS)('Q R rebuilds %s matrices', (_, entry) => {
    for (const A of matrices(entry)) {
      const { q, r } = qr(A);
      expectOrthonormal(q);
      expect(isUpper(r.toArray())).toBe(true);
      expectNear(times(q.toArray(), r.toArray()), A, TOLERANCE);
    }
  });

  test.each(KINDS)('U diag(s) Vᵀ rebuilds %s matrices, with s descending', (_, entry) => {
    for (const A of matrices(entry)) {
      const { u, s, v } = svd(A);
      [u, v].forEach(expectOrthonormal);
      expect(s).toEqual(s.map(Math.abs).sort().reverse());
      expectNear(rebuild(u, s, v), A, TOLERANCE);
    }
  });

  test.each(KINDS)('V diag(values) Vᵀ rebuilds symmetric %s matrices, with values ascending', (_, entry) => {
    for (const A of matrices(entry).filter((rows) => rows.length === rows[0].length)) {
      const S = build(A.length, A.length, (i, j) => A[i][j] + A[j][i]);
      const { values, vectors } = eigh(S);
      expectOrthonormal(vectors);
      expect(values).toEqual(values.slice().sort());
      expectNear(rebuild(vectors, values, vectors), S, TOLERANCE);
    }
  });

  test('a diagonal matrix is decomposed without rounding', () => {
    const A = [
      [3, 0],
      [0, -7],
    ];
    expect([...svd(A).s, ...eigh(A).values, ...qr(A).r.data]).toEqual([7, 3, -7, 3, 3, 0, 0, 7]);
  });

  test('a repeated eigenvalue gets a full set of vectors', () => {
    const { values, vectors } = eigh(build(20, 20, (i, j) => 1 + 2 * Number(i === j)));
    expectNear(values, [...range(19, () => 2), 22], TOLERANCE);
    expectOrthonormal(vectors);
  });

  test.each([1, 2, 47, 48, 49, 97])('cholesky recovers L from L Lᵀ of size %i, in any units', (n) => {
    for (const unit of [1, 1e-100, 1e100]) {
      const L = build(n, n, (i, j) => unit * (j > i ? 0 : i === j ? 2 : Math.sin(i * j) / n));
      expectNear(cholesky(times(L, flip(L))), L, TOLERANCE);
    }
  });

  test('cholesky names the row where A stops being positive definite', () => {
    expectRefusal(
      () =>
        cholesky([
          [1, 2],
          [2, 1],
        ]),
      NumericalError,
      /row 1/,
    );
  });

  test('a matrix that is not square or not symmetric is refused', () => {
    for (const decompose of [cholesky, eigh]) {
      expectRefusal(() => decompose([[1, 2]]), InputError, /square/);
      expectRefusal(() => decompose(ofRank(3, 3, 3)), InputError, /symmetric/);
    }
  });

  test('a large entry elsewhere does not hide an asymmetry from cholesky', () => {
    expectRefusal(
      () =>
        cholesky([
          [1e20, 0, 0],
          [0, 1, 0.5],
          [0, 0, 1],
        ]),
      InputError,
      /row 2, column 1/,
    );
  });

  test('a singular value beyond the largest number is an error', () => {
    expectRefusal(() => svd([[1.5e308, 1.5e308]]), NumericalError, /too large/);
  });
});
