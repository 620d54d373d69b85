import { expect, test } from 'vitest';
import { Matrix } from '../../../src/core/matrix.js';
import { readRecords, readTable } from '../../../src/core/records/table.js';

test('records are read by key, whatever the order of their keys', () => {
  const table = readTable('X', [{ a: 1, b: 'x' }, { b: 'y', a: 2 }, { c: true }]);
  expect(table.keys).toEqual(['a', 'b', 'c']);
  expect(table.columns()).toEqual([
    [1, 2, undefined],
    ['x', 'y', undefined],
    [undefined, undefined, true],
  ]);
  expect(table.columns(1, 2)).toEqual([[2], ['y'], [undefined]]);
});

test('rows and matrices are read by position', () => {
  expect(
    readTable('X', [
      ['a', 1],
      ['b', null],
    ]).columns(),
  ).toEqual([
    ['a', 'b'],
    [1, null],
  ]);
  expect(readTable('X', Matrix.from([[1, 2]])).columns()).toEqual([[1], [2]]);
});

test('keys that every object inherits are plain data, and the getters of a class are read', () => {
  const records = [JSON.parse('{ "__proto__": 1, "constructor": 2 }'), {}];
  expect(readTable('X', records).columns()).toEqual([
    [1, undefined],
    [2, undefined],
  ]);
  class House {
    #size = 3;
    get size() {
      return this.#size;
    }
  }
  expect(readRecords('X', [new House()], ['size']).columns()).toEqual([[3]]);
});

test('an unknown key is refused only where it resembles one that is absent', () => {
  const read = (record) => () => readRecords('X', [record], ['size', 'bill_length', 'x1', 'age']).columns();
  for (const key of ['Size', 'szie', 'siz', 'billLength', 'X1']) expect(read({ [key]: 1 })).toThrow(key);
  for (const record of [
    { x2: 1, size: 1 },
    { name: 1, x1: 1 },
    { Size: 1, size: null },
  ])
    expect(read(record)).not.toThrow();
  expect(() => readTable('X', [{ size: 1 }, { Size: 2 }])).toThrow(/row 1.*"Size".*"size"/);
});

test('a table of the wrong form is refused with its cure', () => {
  const [records, rows] = [readTable('X', [{ a: 1 }]), readTable('X', [[1]])];
  expect(() => readTable('X', { a: 1 }, records)).toThrow('[record]');
  expect(() => readTable('X', [[1]], records).columns()).toThrow(/row 0.*a record/);
  expect(() => readTable('X', [{ a: 1 }], rows)).toThrow('fitted on rows');
  expect(() => readTable('X', [[1, 2]], rows)).toThrow('2 columns');
  expect(() => readTable('X', [['a'], []]).columns()).toThrow('same length');
  expect(() => readTable('X', ['a', 'b'])).toThrow('[value]');
  expect(() => readTable('X', [{}])).toThrow('empty');
});

test('records that share no keys are refused before their gaps fill the memory', () => {
  const records = Array.from({ length: 5000 }, (_, i) => ({ [`k${i}`]: 1 }));
  expect(() => readTable('X', records)).toThrow('5000 different keys');
});
