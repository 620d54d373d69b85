import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadIris } from '../../src/datasets/index.js';
import { CsrMatrix, InputError, TruncatedSVD } from '../../src/index.js';
import { svd } from '../../src/linalg/index.js';
import {
  expectNear,
  expectRefusal,
  flat,
  onBothBackends,
  randomRows,
  range,
  warnings,
} from '../support/index.js';
import { expectEachNear, expectOrthonormal } from './planted.js';

/** Row i holds only values[i], in column i. */
function diagonal(values, cols = values.length) {
  const rows = values.length;
  return new CsrMatrix({ rows, cols, data: values, indices: range(rows), indptr: range(rows + 1) });
}

onBothBackends('TruncatedSVD', () => {
  test("it gives scikit-learn's model of the irises, dense or sparse", () => {
    const { X } = loadIris();
    for (const table of [X, CsrMatrix.from(X)]) {
      const model = new TruncatedSVD().fit(table);
      const components = [
        [0.751108162366, 0.380086172275, 0.51300885915, 0.167907535585],
        [-0.284174902194, -0.546744501109, 0.708664554929, 0.343670807689],
      ];
      expectNear(model.components, components, 1e-11);
      expectNear(model.explainedVariance, [2.401847779434, 2.037097115543], 1e-11);
      expectNear(model.explainedVarianceRatio, [0.528753613548, 0.448455755695], 1e-11);
      expectNear(model.singularValues, [95.959913871965, 17.761033657329], 1e-11);
    }
  });

  test('a sparse table of any shape has the singular values of its dense form', async () => {
    const side = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 80, max: 130 }));
    const property = fc.property(side, side, fc.nat(), (rows, cols, seed) => {
      const X = randomRows(rows, cols, seed).map((row) => row.map((value) => Math.trunc(value / 2)));
      const nComponents = 1 + (seed % Math.min(rows, cols, 12));
      const model = new TruncatedSVD({ nComponents }).fit(CsrMatrix.from(X));
      expectNear(model.singularValues, svd(X).s.subarray(0, nComponents), 1e-11);
      expectOrthonormal(model.components);
    });
    await fc.assert(property);
    expect(warnings).toEqual([]);
  });

  test('with every component, the shares add up to 1 and rows come back', () => {
    const X = randomRows(30, 5).map((row) => row.map((value) => Math.max(0, value)));
    const model = new TruncatedSVD({ nComponents: 5 }).fit(CsrMatrix.from(X));
    expectNear(
      model.explainedVarianceRatio.reduce((sum, share) => sum + share),
      1,
      1e-12,
    );
    expectNear(model.inverseTransform(model.transform(CsrMatrix.from(X))), X, 1e-12);
  });

  test('a table of 16 GB when dense is decomposed', () => {
    const X = diagonal(
      range(10_000, (i) => 1 / (1 + i)),
      200_000,
    );
    const model = new TruncatedSVD({ nComponents: 1 }).fit(X);
    expectNear(
      model.transform(X).data,
      range(10_000, (i) => Number(i === 0)),
      1e-8,
    );
  });

  test('one huge column, repeated values and a rank below nComponents do no harm', () => {
    const values = [1e12, ...range(12, () => 3), 2, 1];
    const model = new TruncatedSVD({ nComponents: 18 }).fit(diagonal(range(600, (i) => values[i] ?? 0)));
    // Rounding the first value alone moves it by 1e-4.
    expectEachNear(model.singularValues.subarray(0, 15), values, 1e-6);
    expectNear(model.singularValues.subarray(15), [0, 0, 0], 1e-3);
    expectOrthonormal(model.components);
    expect(model.converged).toBe(true);
  });

  test('a table with no entries has no variance', () => {
    const model = new TruncatedSVD().fit(CsrMatrix.from(range(200, () => range(200, () => 0))));
    expect(flat([model.singularValues, model.explainedVarianceRatio])).toEqual([0, 0, 0, 0]);
  });

  test('more components than columns are refused', () => {
    expectRefusal(() => new TruncatedSVD().fit([[1], [2]]), InputError, /1 at most/);
  });
});
