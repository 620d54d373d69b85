import { expect, test } from 'vitest';
import { InputError, Perceptron, SGDRegressor } from '../../src/index.js';
import { expectRefusal } from '../support/index.js';

const started = () => new Perceptron().partialFit([[1, 0]], ['b'], { classes: ['c', 'a', 'b', 'a'] });

test('the first call needs the classes, and a batch may lack some', () => {
  expectRefusal(() => new Perceptron().partialFit([[1]], ['a']), InputError, /\{ classes \}/);
  for (const classes of [['a', 'a'], [], 'ab', ['a', 1]])
    expectRefusal(() => new Perceptron().partialFit([[1]], ['a'], { classes }), InputError, /classes/);
  const model = started().partialFit([[0, 1]], ['c']);
  expect(model.classes).toEqual(['a', 'b', 'c']);
  expect(
    model.predict([
      [5, 0],
      [0, 5],
    ]),
  ).toEqual(['b', 'c']);
});

test('a later call is checked against the first, and changes nothing if it fails', () => {
  const model = started();
  const before = model.toJSON();
  for (const [args, pattern] of [
    [
      [
        [
          [1, 0],
          [0, 1],
        ],
        ['a', 'd'],
      ],
      /row 1.*"d"/,
    ],
    [[[[1, 0]], [1]], /one type/],
    [[[[1, 0]], ['a'], { classes: ['a', 'b'] }], /has learned/],
    [[[[1]], ['a']], /1 column.*2/],
    [[[[1, NaN]], ['a']], /row 0, column 1/],
    [[[[1, 0]], ['a'], { sampleWeight: [-1] }], /negative/],
    [[[[1, 0]], ['a'], ['a', 'b', 'c']], /as an object/],
  ])
    expectRefusal(() => model.partialFit(...args), InputError, pattern);
  const controller = new AbortController();
  const supervision = { signal: controller.signal, onProgress: () => controller.abort() };
  expect(() => model.partialFit([[1, 0]], ['a'], supervision)).toThrow(/abort/i);
  expect(model.toJSON()).toEqual(before);
});

test('a first call that fails leaves the model unfitted', () => {
  const model = new SGDRegressor();
  expectRefusal(() => model.partialFit([[1]], [NaN]), InputError, /y at row 0/);
  expect(model.isFitted).toBe(false);
});
