import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Estimator } from '../../../src/core/estimator.js';
import { option } from '../../../src/core/options.js';
import { anything } from '../../../src/core/rules.js';
import { InputError, LinearRegression, loadModel, Matrix, Ridge, ThetamlError } from '../../../src/index.js';
import { expectRefusal } from '../../support/index.js';

/** Holds whatever it is given. */
class Box extends Estimator {
  static type = 'Box';

  constructor(options = {}) {
    super(options, { setting: option(anything(), null) });
  }

  get content() {
    return this.state.content;
  }

  stateRules() {
    return { content: anything() };
  }
}

const boxed = (content) => new Box().adopt({ nFeaturesIn: 1, content });
const bothForms = (model) => [JSON.stringify(model), model.toBytes()];
const line = () => new Ridge({ alpha: 2 }).fit([[1], [2], [3]], [3, 5, 7]);

test('any state comes back exactly, from both forms', async () => {
  const keys = fc.oneof(fc.string(), fc.constantFrom('$', '__proto__', 'constructor', 'toJSON'));
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.double(), fc.constantFrom(-0, NaN, -Infinity, null, true, '\ud800'), fc.string()),
      fc.oneof(fc.float64Array(), fc.float32Array(), fc.int32Array(), fc.uint16Array(), fc.uint8Array()),
      fc.float64Array({ minLength: 5, maxLength: 5 }).map((data) => new Matrix(2, 2, data.subarray(1))),
      fc.array(tie('tree')),
      fc.array(fc.tuple(keys, tie('tree'))).map(Object.fromEntries),
      fc.array(fc.tuple(fc.oneof(keys, fc.integer()), tie('tree'))).map((entries) => new Map(entries)),
    ),
  }));
  const exact = fc.property(tree, (content) => {
    for (const saved of bothForms(boxed(content))) expect(Box.load(saved).content).toEqual(content);
  });
  await fc.assert(exact, { numRuns: 300 });
});

test('version 1 of the format opens', () => {
  const floats = (bytes) => ({ $: 'Float64Array', bytes });
  const state = {
    nFeaturesIn: 1,
    coef: floats('AAAAAAAAAEA='),
    intercept: 1,
    rank: null,
    converged: true,
    nIter: 0,
    costHistory: floats(''),
    thetaHistory: null,
  };
  const model = loadModel({ format: 'thetaml', version: 1, type: 'LinearRegression', options: {}, state });
  expect([...model.predict([[4]])]).toEqual([9]);
});

test('nested estimators need their classes, which loadModel has unless they are your own', () => {
  const saved = JSON.stringify(boxed([line()]));
  expectRefusal(() => Box.load(saved), InputError, /Ridge.*types/);
  expectRefusal(() => loadModel(saved), InputError, /Box.*types/);
  for (const box of [Box.load(saved, { types: [Ridge] }), loadModel(saved, { types: [Box] })])
    expect(box.content[0].coef).toEqual(line().coef);
  expectRefusal(
    () => LinearRegression.load(line().toJSON(), { types: [Ridge] }),
    InputError,
    /a Ridge, not a LinearRegression/,
  );
});

test('a file opens however it was read, and the model does not keep it', () => {
  const [text, bytes] = bothForms(line());
  const buffer = Buffer.concat([Buffer.alloc(3), bytes]).subarray(3);
  const models = [
    bytes.buffer,
    buffer,
    Buffer.from(text),
    `\ufeff${text}\r\n`,
    JSON.stringify(JSON.parse(text), null, 2),
  ].map((saved) => loadModel(saved));
  buffer.fill(0);
  for (const model of models) expect(JSON.stringify(model)).toBe(text);
});

test('an unfitted model saves its options', () => {
  const again = loadModel(JSON.stringify(new Ridge({ alpha: 5 })));
  expect([again.isFitted, again.options.alpha]).toEqual([false, 5]);
});

test('an option that is a function says that it cannot be saved', () => {
  expectRefusal(
    () => JSON.stringify(new Box({ setting: () => 1 })),
    InputError,
    /Box\.options\.setting is a function/,
  );
});

test('a file cut short anywhere is refused, and a changed byte never gives an untyped error', async () => {
  const [text, bytes] = bothForms(line());
  for (const saved of [text, bytes]) {
    for (let length = 0; length < saved.length; length++)
      expectRefusal(() => loadModel(saved.slice(0, length)), InputError);
  }
  const typed = fc.property(fc.nat(bytes.length - 1), fc.nat(255), (place, value) => {
    try {
      expect(loadModel(bytes.with(place, value)).predict([[1]])[0]).not.toBeNaN();
    } catch (error) {
      expect(error).toBeInstanceOf(ThetamlError);
    }
  });
  await fc.assert(typed, { numRuns: 500 });
});

test('what is not a model of this version is refused', () => {
  const saved = line().toJSON();
  expectRefusal(() => loadModel({ ...saved, version: 2 }), InputError, /version 2.*upgrade/);
  expectRefusal(() => loadModel({ ...saved, type: 'constructor' }), InputError, /not known/);
  expectRefusal(
    () => loadModel({ ...saved, state: { ...saved.state, extra: 1 } }),
    InputError,
    /no field extra/,
  );
  expectRefusal(
    () =>
      loadModel(
        `{"format":"thetaml","version":1,"type":"Ridge","options":${'['.repeat(1e5)}${']'.repeat(1e5)}}`,
      ),
    InputError,
    /damaged/,
  );
  for (const other of [null, 3, '{}', []]) expectRefusal(() => loadModel(other), InputError, /not a saved/);
});
