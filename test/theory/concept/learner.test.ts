// The estimators' contract, as far as it applies to records with labels of true and false.
import { describe, expect, test } from 'vitest';
import { InputError, loadModel, NotFittedError, ThetamlError } from '../../../src/index.js';
import { CandidateElimination, FindS } from '../../../src/theory/index.js';
import { expectRefusal } from '../../support/index.js';
import { sport } from './problems.js';

const { X, y } = sport;
const saved = (model) => JSON.stringify(model);
const fixtures = import.meta.glob('./saved/*.json', { eager: true, import: 'default' });

/** Calls `visit` with every object or list in a tree and each of its keys. */
function walk(node, visit) {
  if (typeof node !== 'object' || node === null) return;
  for (const key of Object.keys(node)) {
    walk(node[key], visit);
    visit(node, key);
  }
}

describe.each([
  { Class: FindS, options: {}, getters: ['hypothesis', 'history', 'attributes'] },
  {
    Class: CandidateElimination,
    options: { domains: { sky: ['Sunny', 'Cloudy', 'Rainy'] } },
    getters: ['specific', 'general', 'history', 'attributes'],
  },
])('$Class.type', ({ Class, options, getters }) => {
  const make = () => new Class(options);
  const fitted = () => make().fit(X, y);
  const shown = (model) => [model.predict(X), ...getters.map((name) => model[name])];

  test('a clone has the same options and is not fitted', () => {
    const clone = fitted().clone();
    expect(saved(clone)).toBe(saved(make()));
    for (const name of getters) expectRefusal(() => clone[name], NotFittedError);
    expectRefusal(() => clone.predict(X), NotFittedError);
    expectRefusal(() => clone.clone({ noSuchOption: 1 }), InputError, /noSuchOption/);
  });

  test('a second fit starts afresh, and batches add up to one fit', () => {
    const model = make().fit([{ sky: 'Cloudy', other: 1 }], [true]);
    expect(model.fit(X, y)).toBe(model);
    expect([saved(model), model.nFeaturesIn]).toEqual([saved(fitted()), 6]);
    const half = loadModel(saved(make().partialFit(X.slice(0, 2), y.slice(0, 2))));
    expect(shown(half.partialFit(X.slice(2), y.slice(2)))).toEqual(shown(model));
  });

  test('a failed or cancelled fit leaves the model as it was', () => {
    const model = fitted();
    const other = X.map((x) => ({ ...x, air: 'Hot' }));
    for (const method of ['fit', 'partialFit']) {
      expectRefusal(() => model[method]([other[0], null], [true, true]), InputError, /row 1/);
      const controller = new AbortController();
      const supervision = { signal: controller.signal, onProgress: () => controller.abort() };
      expect(() => model[method](other, y, supervision)).toThrow(
        expect.objectContaining({ name: 'AbortError' }),
      );
    }
    expect(saved(model)).toBe(saved(fitted()));
  });

  test('the async methods give the same results', async () => {
    const model = await make().fitAsync(X, y);
    expect(saved(model)).toBe(saved(fitted()));
    expect(await model.predictAsync(X)).toEqual(y);
    await expect(make().fitAsync([], [])).rejects.toThrow(InputError);
  });

  test('editing its input or what it returns does not change it', () => {
    const input = structuredClone([X, y]);
    const model = make().fit(...input);
    expect(input).toEqual([X, y]);
    walk([input, shown(model)], (node, key) => (node[key] = 7));
    expect(shown(model)).toEqual(shown(fitted()));
  });

  test('records are read by key, and __proto__ is a key like any other', () => {
    const reversed = X.map((x) => Object.fromEntries([['note', 1], ...Object.entries(x).reverse()]));
    expect(fitted().predict(reversed)).toEqual(y);
    const odd = JSON.parse('[{ "__proto__": "a", "constructor": 1, "$": true, "sky": "Sunny" }]');
    const model = loadModel(saved(make().fit(odd, [true])));
    expect(JSON.stringify(model.hypothesis ?? model.specific[0])).toBe(JSON.stringify(odd[0]));
  });

  test('bad input is refused, with its place', () => {
    for (const call of [(rows) => make().fit(rows, y), (rows) => fitted().predict(rows)]) {
      for (const air of [null, undefined, NaN, Infinity, {}])
        expectRefusal(() => call(X.with(2, { ...X[2], air })), InputError, /row 2, key "air"/);
      for (const rows of [[], [{}], null, X[0], X.map(Object.values)])
        expectRefusal(() => call(rows), InputError);
    }
    expectRefusal(() => make().fit(X, y.with(3, 'Yes')), InputError, /row 3.*true or false/);
    expectRefusal(() => make().fit(X, y.slice(1)), InputError, /4 rows.*3 values/);
    for (const method of ['fit', 'partialFit'])
      expectRefusal(() => make()[method](X, y, { sampleWeight: [1, 1, 1, 1] }), InputError, /sampleWeight/);
  });

  test('saving and loading are exact, in both forms', () => {
    const model = fitted();
    for (const again of [loadModel(saved(model)), loadModel(model.toBytes()), Class.load(model.toJSON())]) {
      expect(again).toBeInstanceOf(Class);
      expect([saved(again), shown(again)]).toEqual([saved(model), shown(model)]);
    }
  });

  test('a model saved by an earlier release opens, and answers as it did', () => {
    expect(shown(loadModel(fixtures[`./saved/${Class.type}.json`]))).toEqual(shown(fitted()));
  });

  test('a damaged saved model is refused, or still works', () => {
    const tree = JSON.parse(saved(fitted()));
    walk(tree.state, (node, key) => {
      const sound = node[key];
      for (node[key] of [undefined, null, -1, 0, 99, 0.5, '', [], {}, true]) {
        try {
          walk(shown(loadModel(JSON.stringify(tree))), (parent, name) => expect(parent[name]).toBeDefined());
        } catch (error) {
          expect(error).toBeInstanceOf(ThetamlError);
        }
      }
      node[key] = sound;
    });
    tree.state.examples[0].codes[0] = 9;
    expectRefusal(() => loadModel(tree), InputError, /damaged/);
  });
});
