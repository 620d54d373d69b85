// The contract that every estimator keeps. Each file in cases/ lists some, as:
//   make       a new, unfitted estimator
//   weights    'repeat' (a weight equals repeating the row), 'effect' (it changes the model) or 'refused'
//   name       tells several cases of one class apart
//   missing    true when NaN and null mean a missing value
//   sparse     true when it takes a CsrMatrix
//   rounding   'feeds back' when rounding errors grow during a fit, so that backends agree only in quality
//   input      a name from inputs.js, where it does not take any numbers
//   kind       'clusterer', or 'transformer' for anything else that needs no y and has no `transform`
//   answer     (model, X) => numbers, where it has neither `predict` nor `transform`
//   fittedOnly true when `answer` speaks of the training rows alone, and ignores X
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isEstimatorClass } from '../../src/core/estimator.js';
import * as thetaml from '../../src/index.js';
import { expectNear, expectRefusal, flat, onBothBackends, range } from '../support/index.js';
import { cases, gettersOf, pathsIn, probabilitiesOf, problem } from './subjects.js';

const { configure, CsrMatrix, InputError, loadModel, Matrix, NotFittedError, ThetamlError } = thetaml;

test('every exported estimator is listed, under its own name', () => {
  const exported = Object.entries(thetaml).filter(
    ([, value]) => isEstimatorClass(value) && Object.hasOwn(value, 'type'),
  );
  for (const [name, Class] of exported) expect(Class.type).toBe(name);
  expect(new Set(cases.map(({ make }) => make().type))).toEqual(new Set(exported.map(([name]) => name)));
});

for (const { make, title, kind, input, answer, numbersOf, fittedOnly, ...traits } of cases) {
  const { weights, missing, sparse, rounding } = traits;
  const supervised = kind === 'classifier' || kind === 'regressor';
  const numeric = input === 'numbers' || input === 'counts';
  const { X, y } = problem(kind, input);
  const method = kind === 'transformer' ? 'transform' : 'predict';
  const apply = answer ?? ((model, rows) => model[method](rows));
  const fitted = () => make().fit(X, y);
  const saved = (model) => JSON.stringify(model);
  const withCell = (value) => X.map((row, i) => (i === 7 ? row.with(2, value) : row));

  onBothBackends(title, () => {
    test.runIf(numeric)('every form of input gives the same model and the same answers', () => {
      const reference = fitted();
      const padded = Float64Array.from([9, ...X.flat(), 9]);
      const shape = { rows: X.length, cols: X[0].length };
      const forms = [
        X.map((row) => Float32Array.from(row)),
        Matrix.from(X),
        { ...shape, data: padded.subarray(1, -1) },
        { ...shape, data: Int8Array.from(X.flat()) },
      ];
      for (const form of forms) {
        expect(saved(make().fit(form, kind === 'regressor' ? Float32Array.from(y) : y))).toBe(
          saved(reference),
        );
        expect(apply(reference, form)).toEqual(apply(reference, X));
      }
    });

    test('input is neither changed nor kept', () => {
      const [matrix, targets] = [numeric ? Matrix.from(X) : structuredClone(X), [...y]];
      const cells = matrix.data ?? matrix;
      const sampleWeight = weights === 'refused' ? undefined : Float64Array.from(X, (_, i) => 1 + (i % 2));
      const before = structuredClone([cells, targets, sampleWeight]);
      const model = make().fit(matrix, targets, { sampleWeight });
      apply(model, matrix);
      expect([cells, targets, sampleWeight]).toEqual(before);
      const state = saved(model);
      for (const row of cells) if (typeof row === 'object') for (const key of Object.keys(row)) row[key] = 0;
      for (const list of [cells, targets, sampleWeight]) list?.fill(0);
      expect(saved(model)).toBe(state);
    });

    test('editing what a model returns does not change it', () => {
      const model = fitted();
      const state = saved(model);
      const spoil = (value) => {
        if (Array.isArray(value)) value.forEach(spoil);
        if (value instanceof Matrix || value instanceof CsrMatrix) value.data.fill(7);
        else if (value?.fill && !Object.isFrozen(value)) value.fill(7);
      };
      for (const getter of gettersOf(model)) {
        try {
          spoil(model[getter]);
        } catch (error) {
          expect(error).toBeInstanceOf(ThetamlError);
        }
      }
      spoil(apply(model, X));
      expect(saved(model)).toBe(state);
      expect(Object.isFrozen(model.options)).toBe(true);
    });

    test('a second fit starts afresh, and fit returns the model', () => {
      const other = problem(kind, input, 2, 6);
      const model = make().fit(other.X, other.y);
      expect(model.fit(X, y)).toBe(model);
      expect(model.nFeaturesIn).toBe(input === 'text' ? 1 : 4);
      expect(saved(model)).toBe(saved(fitted()));
    });

    test('a failed or cancelled fit leaves the model as it was', () => {
      const other = problem(kind, input, 2, 6);
      const model = fitted();
      const state = saved(model);
      expectRefusal(() => model.fit(numeric ? withCell(Infinity) : X.with(7, 3), y), InputError);
      const controller = new AbortController();
      const onProgress = () => controller.abort();
      if (!supervised) controller.abort();
      expect(() => model.fit(other.X, other.y, { signal: controller.signal, onProgress })).toThrow(
        expect.objectContaining({ name: 'AbortError' }),
      );
      expect(saved(model)).toBe(state);
    });

    test('the async methods give the same results', async () => {
      const model = await make().fitAsync(X, y);
      expect(saved(model)).toBe(saved(fitted()));
      if (!answer) expect(await model[`${method}Async`](X)).toEqual(apply(model, X));
      await expect(make().fitAsync([], [])).rejects.toThrow(InputError);
    });

    test.skipIf(fittedOnly)('a row has the same answer alone as among others', () => {
      const model = fitted();
      expectNear(
        X.flatMap((row) => numbersOf(model, [row])),
        numbersOf(model, X),
        1e-12,
      );
    });

    test(`sample weights: ${weights}`, () => {
      const sampleWeight = range(X.length, (i) => i % 4);
      const weighted = (values) => () => make().fit(X, y, { sampleWeight: values });
      if (weights === 'refused') return expectRefusal(weighted(sampleWeight), InputError, /sampleWeight/);
      const answers = numbersOf(weighted(sampleWeight)(), X);
      expect(answers).not.toEqual(numbersOf(fitted(), X));
      const repeat = (list) => list.flatMap((item, i) => range(sampleWeight[i], () => item));
      if (weights === 'repeat') expectNear(answers, numbersOf(make().fit(repeat(X), repeat(y)), X), 1e-4);
      expectRefusal(weighted(sampleWeight.with(5, -1)), InputError, /row 5.*negative/);
      expectRefusal(weighted(sampleWeight.with(5, NaN)), InputError, /row 5/);
      expectRefusal(weighted(sampleWeight.slice(1)), InputError, /61.*60/);
      expectRefusal(weighted(sampleWeight.map(() => 0)), InputError, /sampleWeight/);
    });

    test('a clone has the same options and is not fitted', () => {
      const model = fitted();
      const clone = model.clone();
      expect(clone.constructor).toBe(model.constructor);
      expect(saved(clone)).toBe(saved(make()));
      expectRefusal(() => apply(clone, X), NotFittedError, new RegExp(model.type));
      expect(saved(clone.fit(X, y))).toBe(saved(model));
      expectRefusal(() => model.clone({ noSuchOption: 1 }), InputError, /noSuchOption/);
    });

    test('saving and loading are exact, in both forms', () => {
      const model = fitted();
      const types = Object.values(thetaml).filter(isEstimatorClass);
      for (const again of [
        loadModel(saved(model)),
        loadModel(model.toBytes()),
        model.constructor.load(model.toJSON(), { types }),
      ]) {
        expect(again).toBeInstanceOf(model.constructor);
        expect(saved(again)).toBe(saved(model));
        expect(numbersOf(again, X)).toEqual(numbersOf(model, X));
      }
    });

    test('a damaged saved model is refused, or still works', async () => {
      const text = saved(fitted());
      const wrong = fc.constantFrom(undefined, null, -1, 0, 1e9, 0.5, 'AAAAAAAA8H8=', '', [], {}, true);
      const damage = fc.property(fc.constantFrom(...pathsIn(JSON.parse(text))), wrong, (path, value) => {
        const tree = JSON.parse(text);
        path.slice(0, -1).reduce((node, key) => node[key], tree)[path.at(-1)] = value;
        try {
          expect(flat(apply(loadModel(JSON.stringify(tree)), X))).not.toContain(NaN);
        } catch (error) {
          expect(error).toBeInstanceOf(ThetamlError);
        }
      });
      await fc.assert(damage);
      expectRefusal(() => loadModel({ ...JSON.parse(text), state: {} }), InputError, /damaged/);
    });

    const calls = [(rows) => make().fit(rows, y), ...(fittedOnly ? [] : [(rows) => apply(fitted(), rows)])];

    test.skipIf(numeric)('input of another kind is refused, with its place', () => {
      for (const call of calls) {
        expectRefusal(() => call(X.with(7, 3)), InputError, /\b7\b/);
        for (const table of [[], null, 'X']) expectRefusal(() => call(table), InputError);
      }
    });

    test.runIf(numeric)('bad input is refused, with its place', () => {
      for (const call of calls) {
        for (const cell of [Infinity, '3', undefined, ...(missing ? [] : [NaN, null])]) {
          expectRefusal(() => call(withCell(cell)), InputError, /row 7, column 2/);
        }
        expectRefusal(() => call(X.with(9, [1, 2])), InputError, /row 9/);
        expectRefusal(() => call(X.map(([value]) => value)), InputError, /flat list/);
        for (const table of [[], [[]], null, 'X', { rows: 61, cols: 4, data: [1] }])
          expectRefusal(() => call(table), InputError);
      }
      if (!fittedOnly) expectRefusal(() => apply(fitted(), [[1, 2, 3]]), InputError, /3 columns.*4/);
      expectRefusal(() => make().fit(X, y, { sample_weight: [] }), InputError, /sampleWeight/);
    });

    test.runIf(supervised)('a bad target is refused, with its place', () => {
      expectRefusal(() => make().fit(X, y.slice(1)), InputError, /61.*60/);
      expectRefusal(() => make().fit(X), InputError, /\by\b/);
      for (const target of [NaN, null, kind === 'classifier' ? 1 : '1'])
        expectRefusal(() => make().fit(X, y.with(3, target)), InputError, /row 3/);
      if (kind === 'classifier')
        expectRefusal(
          () =>
            make().fit(
              X,
              y.map(() => 'low'),
            ),
          InputError,
          /one class/,
        );
    });

    test.runIf(missing && numeric)('NaN and null both mean a missing value', () => {
      const model = make().fit(withCell(NaN), y);
      expect(saved(make().fit(withCell(null), y))).toBe(saved(model));
      expect(apply(model, withCell(null))).toEqual(apply(model, withCell(NaN)));
    });

    test.runIf(numeric)(`a CsrMatrix is ${sparse ? 'the same as its dense form' : 'refused'}`, () => {
      const csr = CsrMatrix.from(X);
      if (!sparse) return expectRefusal(() => make().fit(csr, y), InputError, /CsrMatrix/);
      const [model, reference] = [make().fit(csr, y), fitted()];
      expectNear(numbersOf(model, csr), numbersOf(model, X), 1e-12);
      if (rounding) expect(Math.abs(model.score(X, y) - reference.score(X, y))).toBeLessThan(0.15);
      else expectNear(numbersOf(model, X), numbersOf(reference, X), 1e-3);
    });

    test.runIf(supervised)('it learns an easy problem', () => {
      expect(fitted().score(X, y)).toBeGreaterThan(0.6);
    });

    test.runIf(kind === 'classifier')('labels come back as given, and follow the probabilities', () => {
      for (const names of [
        { low: 10, mid: -1, high: 2 },
        { low: '__proto__', mid: 'é', high: 'Z' },
        { low: true, mid: false, high: false },
      ]) {
        const model = loadModel(
          saved(
            make().fit(
              X,
              y.map((label) => names[label]),
            ),
          ),
        );
        const { classes } = model;
        expect(classes).toEqual([...new Set(Object.values(names))].sort((a, b) => (a < b ? -1 : 1)));
        const predicted = model.predict(X);
        expect(classes).toEqual(expect.arrayContaining(predicted));
        for (const [i, row] of probabilitiesOf(model, X).entries()) {
          expectNear(
            row.reduce((sum, share) => sum + share),
            1,
            1e-12,
          );
          expect(row[classes.indexOf(predicted[i])]).toBe(Math.max(...row));
        }
      }
    });
  });

  describe(title, () => {
    test(`the backends agree ${rounding ? 'in quality' : 'to rounding'}`, () => {
      const [wasm, js] = ['wasm', 'js'].map((backend) => {
        configure({ backend });
        return rounding ? fitted().score(X, y) : numbersOf(fitted(), X);
      });
      expectNear(js, wasm, rounding ? 0.1 : 1e-5);
    });
  });
}
