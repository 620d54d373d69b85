import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadIris } from '../../src/datasets/index.js';
import { InputError, NumericalError, PCA, Pipeline, StandardScaler } from '../../src/index.js';
import {
  expectNear,
  expectRefusal,
  flat,
  onBothBackends,
  randomRows,
  range,
  warnings,
} from '../support/index.js';
import { cosine, dot, expectEachNear, expectOrthonormal, planted } from './planted.js';

const SOLVERS = ['auto', 'full', 'covarianceEigh', 'randomized'];

onBothBackends('PCA', () => {
  test.for(SOLVERS)("%s gives scikit-learn's model of the irises, signs included", (svdSolver) => {
    const { X } = loadIris();
    const model = new PCA({ nComponents: 2, svdSolver }).fit(X);
    const components = [
      [0.361386591785, -0.084522514065, 0.85667060595, 0.358289197152],
      [0.656588771287, 0.730161434785, -0.173372662796, -0.075481019917],
    ];
    expectNear(model.components, components, 1e-11);
    expectNear(model.explainedVariance, [4.228241706035, 0.242670747929], 1e-11);
    expectNear(model.explainedVarianceRatio, [0.924618723202, 0.053066483117], 1e-11);
    expectNear(model.singularValues, [25.099960442184, 6.013147382308], 1e-11);
    expectNear(model.noiseVariance, 0.051022296508177, 1e-11);
    expectNear(model.transform(X).row(0), [-2.68412562597, 0.319397246585], 1e-11);
    expect(model.featureNamesOut()).toEqual(['pca0', 'pca1']);
  });

  test('a share keeps the fewest components that explain more than it', () => {
    const X = planted(20, 6, [6, 3, 1].map(Math.sqrt));
    const kept = (nComponents) => new PCA({ nComponents }).fit(X).nComponents;
    expect([0.5, 0.7, 0.95].map(kept)).toEqual([1, 2, 3]);
  });

  test('with every component, rows of any shape and rank come back through inverseTransform', async () => {
    const shape = fc.integer({ min: 1, max: 12 });
    const property = fc.property(
      shape,
      shape,
      fc.nat(),
      fc.boolean(),
      fc.constantFrom(...SOLVERS),
      (rows, cols, seed, whiten, svdSolver) => {
        const X = randomRows(rows + 1, cols, seed).map((row) => row.map((value) => Math.round(0.7 * value)));
        const model = new PCA({ whiten, svdSolver }).fit(X);
        expectOrthonormal(model.components);
        expectNear(model.inverseTransform(model.transform(X)), X, 1e-10);
        for (const [k, variance] of model.explainedVariance.entries()) {
          const scores = model.transform(X).column(k);
          expect(dot(scores, scores) / rows).toBeCloseTo(whiten ? Math.sign(variance) : variance, 9);
        }
      },
    );
    await fc.assert(property, { numRuns: 200 });
  });

  test.for([
    [300, 200, 'auto'],
    [200, 300, 'auto'],
    [200, 300, 'randomized'],
  ])('a few components of %i x %i with a flat spectrum are accurate (%s)', ([rows, cols, svdSolver]) => {
    const values = range(150, (k) => 1 - k / 300);
    const model = new PCA({ nComponents: 5, svdSolver }).fit(planted(rows, cols, values));
    expect(model.nIter).toBeGreaterThan(0);
    expectNear(model.singularValues, values.slice(0, 5), 1e-12);
    for (const [k, axis] of model.components.toArray().entries())
      expectNear(Math.abs(dot(axis, cosine(cols, k + 1))), 1, 1e-10);
  });

  test('every copy of a repeated value is found', () => {
    const values = range(180, (k) => (k < 20 ? 2 : 1.5 - k / 200));
    const model = new PCA({ nComponents: 22, svdSolver: 'randomized' }).fit(planted(200, 200, values));
    expectNear(model.singularValues, values.slice(0, 22), 1e-12);
    expectOrthonormal(model.components);
  });

  test.for([
    [30, 8],
    [8, 30],
    [220, 200],
  ])(
    'components a billion times smaller than the first are kept, and absent ones are 0, in %i x %i',
    ([rows, cols]) => {
      const values = [1, 1e-3, 1e-6, 1e-9];
      for (const svdSolver of SOLVERS) {
        const model = new PCA({ nComponents: 6, svdSolver }).fit(planted(rows, cols, values));
        expectEachNear(model.singularValues.subarray(0, 4), values, 1e-6);
        expect(flat(model.singularValues.subarray(4))).toEqual([0, 0]);
        expectOrthonormal(model.components);
      }
      expect(warnings).toEqual([]);
    },
  );

  test('a constant table has no variance, by any method', () => {
    for (const svdSolver of SOLVERS) {
      const model = new PCA({ nComponents: 2, whiten: true, svdSolver }).fit(
        range(200, () => range(190, () => 0.1)),
      );
      expect(flat([model.explainedVarianceRatio, model.transform([range(190)])])).toEqual([0, 0, 0, 0]);
    }
  });

  test('a timestamp in two units is one component, and hides no small column', () => {
    const X = randomRows(500, 2).map(([a, b]) => [1.7e12 + 1e6 * a, (1.7e12 + 1e6 * a) / 1000, 1e-3 * b]);
    const { explainedVariance } = new PCA().fit(X);
    expectEachNear(explainedVariance, [1e12, 1e-6, 0], 0.2);
    expect(explainedVariance[2]).toBe(0);
  });

  test.for([1e-200, 1e200])('a scale of %d changes no whitened score', (unit) => {
    const X = randomRows(20, 3);
    const scaled = X.map((row) => row.map((value) => value * unit));
    expectNear(
      new PCA({ whiten: true }).fitTransform(scaled),
      new PCA({ whiten: true }).fitTransform(X),
      1e-12,
    );
  });

  test('many batches of rows are transformed alike', () => {
    const X = randomRows(3000, 50);
    const model = new PCA({ nComponents: 2 }).fit(X);
    const expected = X.map((row) => {
      const centred = model.mean.map((mean, j) => row[j] - mean);
      return model.components.toArray().map((axis) => dot(axis, centred));
    });
    expectNear(model.transform(X), expected, 1e-12);
  });

  test('a pipeline inverts through it', () => {
    const X = randomRows(10, 3);
    const model = new Pipeline([new StandardScaler(), new PCA()]).fit(X);
    expectNear(model.inverseTransform(model.transform(X)), X, 1e-12);
  });

  test('what cannot be done is refused, with the cause', () => {
    const X = randomRows(3, 5);
    expectRefusal(() => new PCA({ nComponents: 4 }).fit(X), InputError, /4.*3 x 5.*3 at most/);
    expectRefusal(() => new PCA({ nComponents: 1.5 }), InputError, /nComponents/);
    expectRefusal(() => new PCA({ nComponents: 0.5, svdSolver: 'randomized' }), InputError, /share/);
    expectRefusal(() => new PCA().fit([[1, 2]]), InputError, /1 row/);
    expectRefusal(() => new PCA().fit(X).inverseTransform(X), InputError, /5 columns.*3 components/);
    expectRefusal(() => new PCA().fit([[1.7e308], [-1.7e308]]), NumericalError, /too large/);
    expectRefusal(() => new PCA().fit([[0], [1.7e308], [-1.7e308]]), NumericalError, /too large/);
    expectRefusal(
      () =>
        new PCA()
          .fit([
            [0, 0],
            [1, 1],
          ])
          .transform([[1.7e308, 1.7e308]]),
      NumericalError,
      /too large/,
    );
  });
});
