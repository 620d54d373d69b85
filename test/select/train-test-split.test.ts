import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CsrMatrix, InputError, Matrix, trainTestSplit } from '../../src/index.js';
import { expectRefusal, range } from '../support/index.js';

const rows = range(100, (i) => [i, i % 2]);
const ids = range(100);

test.each([
  [{}, 75, 25],
  [{ testSize: 0.07 }, 93, 7],
  [{ testSize: 0.255 }, 74, 26],
  [{ testSize: 1 }, 99, 1],
  [{ trainSize: 0.29 }, 29, 71],
  [{ trainSize: 10, testSize: 0.2 }, 10, 20],
])('%o trains on %i of 100 rows and tests on %i others', (options, train, held) => {
  const { XTrain, XTest, yTrain, yTest } = trainTestSplit(rows, ids, options);
  expect([yTrain.length, yTest.length, new Set([...yTrain, ...yTest]).size]).toEqual([
    train,
    held,
    train + held,
  ]);
  expect([...XTrain, ...XTest].map(([id]) => id)).toEqual([...yTrain, ...yTest]);
});

test.each([
  ['a Matrix', (list) => Matrix.from(list)],
  ['a CsrMatrix', (list) => CsrMatrix.from(list)],
  ['flat storage', (list) => ({ rows: list.length, cols: 2, data: Float32Array.from(list.flat()) })],
  ['a typed array', (list) => Int16Array.from(list, ([id]) => id)],
  ['strings', (list) => list.map(String)],
  ['records', (list) => list.map(([id]) => ({ id }))],
])('%s comes back in the same form', (_, form) => {
  const { XTest, yTrain } = trainTestSplit(form(rows), form(rows));
  const plain = trainTestSplit(rows, ids);
  expect([XTest, yTrain]).toStrictEqual([form(plain.XTest), form(plain.XTrain)]);
});

test('the seed decides the order, and without shuffling the last rows are held out', () => {
  const held = (options) => trainTestSplit(rows, ids, options).yTest;
  expect(held({})).toEqual(held({ randomState: 0 }));
  expect(held({})).not.toEqual(held({ randomState: 1 }));
  expect(held({ shuffle: false })).toEqual(ids.slice(75));
});

test('stratifying gives each class its share, to within a row', async () => {
  const sizes = fc.array(fc.integer({ min: 2, max: 40 }), { minLength: 2, maxLength: 8 });
  await fc.assert(
    fc.property(sizes, fc.constantFrom(0.1, 0.25, 0.5), fc.nat(), (counts, testSize, randomState) => {
      const y = counts.flatMap((count, k) => range(count, () => `class ${k}`));
      const { XTrain, XTest, yTest } = trainTestSplit(range(y.length), y, {
        testSize,
        randomState,
        stratify: true,
      });
      expect([...XTrain, ...XTest].sort((a, b) => a - b)).toEqual(range(y.length));
      expect(yTest).toEqual(XTest.map((i) => y[i]));
      for (const [k, count] of counts.entries()) {
        const held = yTest.filter((label) => label === `class ${k}`).length;
        expect(Math.abs(held - (count * yTest.length) / y.length)).toBeLessThan(1);
      }
    }),
  );
});

test.each([
  [ids.slice(1), {}, /100 rows.*99/],
  [undefined, {}, /y must be/],
  [ids, { testSize: 100 }, /0 to train/],
  [ids, { testSize: 60, trainSize: 60 }, /60 to train and 60 to test/],
  [ids, { testSize: 1.5 }, /testSize/],
  [ids, { stratify: true }, /Only one row of y is 0/],
  [ids, { stratify: ids }, /true or false/],
  [ids, { stratify: true, shuffle: false }, /without shuffling/],
])('an impossible split is refused (%#)', (y, options, message) => {
  expectRefusal(() => trainTestSplit(rows, y, options), InputError, message);
});
