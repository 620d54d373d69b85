import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { GroupKFold, InputError, KFold, StratifiedKFold, TimeSeriesSplit } from '../../src/index.js';
import { expectRefusal, range } from '../support/index.js';

const X = range(15, (i) => [i]);
const y = [...'bbacbbcaabbcbab'];
const groups = [3, 3, 1, 1, 1, 2, 7, 7, 7, 7, 5, 5, 4, 2, 9];
const spelled = (folds, side) => Array.from(folds, (fold) => fold[side].join(' ')).join(' | ');

test.each([
  [new KFold({ nSplits: 4 }), '0 1 2 3 | 4 5 6 7 | 8 9 10 11 | 12 13 14'],
  [new StratifiedKFold({ nSplits: 3 }), '0 1 2 3 4 | 5 6 7 9 10 | 8 11 12 13 14'],
  [new GroupKFold({ nSplits: 3 }), '6 7 8 9 14 | 2 3 4 5 13 | 0 1 10 11 12'],
  [new TimeSeriesSplit({ nSplits: 3 }), '6 7 8 | 9 10 11 | 12 13 14'],
])('$type tests the rows that scikit-learn does', (splitter, expected) => {
  expect(spelled(splitter.split(X, y, groups), 'test')).toBe(expected);
});

test('a time series trains on the latest rows before the gap', () => {
  const folds = new TimeSeriesSplit({ nSplits: 2, gap: 2, testSize: 3, maxTrainSize: 8 }).split(X);
  expect(spelled(folds, 'train')).toBe('0 1 2 3 4 5 6 | 2 3 4 5 6 7 8 9');
  expect(spelled(folds, 'test')).toBe('9 10 11 | 12 13 14');
});

test('folds test each row once, spread classes evenly and keep groups whole', async () => {
  const labels = fc.array(fc.nat(4), { maxLength: 40 }).map((rest) => [0, 0, 0, 0, 1, 2, 3, ...rest]);
  const options = fc.record({
    nSplits: fc.integer({ min: 2, max: 4 }),
    shuffle: fc.boolean(),
    randomState: fc.nat(),
  });
  const spread = (counts) => Math.max(...counts) - Math.min(...counts);
  await fc.assert(
    fc.property(labels, options, (y, options) => {
      for (const Class of [KFold, StratifiedKFold, GroupKFold]) {
        const folds = [...new Class(options).split(y, y, y)];
        const all = range(y.length);
        expect(folds.flatMap(({ test }) => [...test]).sort((a, b) => a - b)).toEqual(all);
        for (const { train, test } of folds) expect([...train]).toEqual(all.filter((i) => !test.includes(i)));
        if (Class !== GroupKFold) expect(spread(folds.map(({ test }) => test.length))).toBeLessThan(2);
        for (const label of new Set(y)) {
          const counts = folds.map(({ test }) => test.filter((i) => y[i] === label).length);
          if (Class === StratifiedKFold) expect(spread(counts)).toBeLessThan(2);
          if (Class === GroupKFold) expect(counts.filter(Boolean)).toHaveLength(1);
        }
      }
    }),
  );
});

test.each([KFold, StratifiedKFold, GroupKFold])('a seed shuffles %o, the same way each time', (Class) => {
  const tests = (options) => spelled(new Class({ nSplits: 3, ...options }).split(X, y, groups), 'test');
  expect(tests({ randomState: 1 })).toBe(tests({ randomState: 1, shuffle: true }));
  expect(new Set([tests(), tests({ randomState: 1 }), tests({ randomState: 2 })]).size).toBe(3);
});

test.each([
  [() => new KFold({ nSplits: 1 }), /nSplits/],
  [() => new KFold({ n_splits: 3 }), /Did you mean nSplits/],
  [() => new KFold(5), /as an object/],
  [() => new KFold({ nSplits: 16 }).split(X), /16 folds from 15 rows/],
  [() => new StratifiedKFold().split(X, range(15)), /largest class/],
  [() => new StratifiedKFold().split(X), /\by\b/],
  [() => new GroupKFold().split(X, y), /groups/],
  [() => new GroupKFold().split(X, y, y), /3 groups/],
  [() => new TimeSeriesSplit({ testSize: 3 }).split(X), /needs 16 rows/],
])('an impossible split is refused: %#', (action, pattern) => expectRefusal(action, InputError, pattern));
