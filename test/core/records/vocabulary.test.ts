import { expect, test } from 'vitest';
import {
  categoryList,
  compareCategories,
  MISSING,
  UNREADABLE,
  UNSEEN,
  Vocabulary,
  vocabularyOf,
} from '../../../src/core/records/vocabulary.js';

test('values with the same text are one category', () => {
  const vocabulary = new Vocabulary();
  const cells = [3, '3', '__proto__', 'true', true, null, {}];
  expect(cells.map((cell) => vocabulary.add(cell))).toEqual([0, 0, 1, 2, 2, MISSING, UNREADABLE]);
  expect(vocabularyOf(vocabulary.categories).codeOf('03')).toBe(UNSEEN);
});

test('small whole numbers are categories like any other', () => {
  const vocabulary = new Vocabulary();
  const cells = ['7', 7, 0, -0, 255, 256, 0.5, -1, 255, 0];
  expect(cells.map((cell) => vocabulary.add(cell))).toEqual([0, 0, 1, 1, 2, 3, 4, 5, 2, 1]);
  expect(vocabulary.codeOf(1)).toBe(UNSEEN);
});

test('numbers sort by value, before strings', () => {
  expect(['b', 10, 'a', 9, true].sort(compareCategories)).toEqual([true, 9, 10, 'a', 'b']);
});

test('a saved list holds neither a gap nor a repeat', () => {
  const lists = [['a', 1], [1, '1'], [null], [''], [undefined], [[]]];
  expect(lists.map((list) => categoryList().accepts(list))).toEqual([
    true,
    false,
    false,
    false,
    false,
    false,
  ]);
});
