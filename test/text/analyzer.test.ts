import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CountVectorizer, InputError } from '../../src/index.js';
import { expectRefusal } from '../support/index.js';

const terms = (text, options = {}) => new CountVectorizer(options).analyze(text);

test('words are two or more letters, marks, digits or underscores, in any script', () => {
  const found = terms("I can't pay £20, Größe_2! ПРИВЕТ हिन्दी 𐐀𐐁 𐐀 x");
  expect(found).toEqual(['can', 'pay', '20', 'größe_2', 'привет', 'हिन्दी', '𐐨𐐩']);
});

test('canonically equal text has the same terms, and the marks of an emoji stick to no word', () => {
  expect(terms('CAFE\u0301 caf\u00e9 \u2764\ufe0flove')).toEqual(['caf\u00e9', 'caf\u00e9', 'love']);
});

test('the scan finds what a regular expression does', async () => {
  const unit = fc.constantFrom(...'aB_1 .é\u0301ि𐐀😀\ufe0f\uff21', '\ud800', '\udc00');
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 80 }), (text) => {
      const words = text.normalize().match(/[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]+/gu) ?? [];
      expect(terms(text, { lowercase: false })).toEqual(words);
    }),
  );
});

test('accents come off letters, and vowel signs stay', () => {
  expect(terms('Crème ﬁne किताब 한국', { stripAccents: 'unicode' })).toEqual([
    'creme',
    'fine',
    'किताब',
    '한국',
  ]);
  expect(terms('Crème किताब', { stripAccents: 'ascii' })).toEqual(['creme']);
});

test('n-grams are made after stop words of either case are dropped', () => {
  const options = { ngramRange: [1, 2], stopWords: ['The'] };
  expect(terms('Over the lazy, dog', options)).toEqual(['over', 'lazy', 'dog', 'over lazy', 'lazy dog']);
  expect(terms('just two', { ngramRange: [3, 4] })).toEqual([]);
});

test('n-grams of characters are those of scikit-learn', () => {
  expect(terms('A😀  b', { analyzer: 'char', ngramRange: [2, 3] }).join('|')).toBe('a😀|😀 | b|a😀 |😀 b');
  expect(terms('a word', { analyzer: 'char_wb', ngramRange: [4, 5] }).join('|')).toBe(
    ' a | wor|word|ord | word|word ',
  );
});

test('a pattern or a tokenizer takes the place of the scan', () => {
  expect(terms("I can't", { tokenPattern: '\\S+' })).toEqual(['i', "can't"]);
  expect(terms('#One two #three', { tokenPattern: '#(\\w+)' })).toEqual(['one', 'three']);
  const options = { tokenizer: (text) => text.split(','), ngramRange: [2, 2], stopWords: ['c'] };
  expect(terms('A,,b,c,d', options)).toEqual(['a b', 'b d']);
  expectRefusal(() => terms('a', { tokenizer: (text) => text }), InputError, /list of strings/);
});

test('a word may be of any length', () => {
  expect(terms('ab'.repeat(200_000))).toEqual(['ab'.repeat(200_000)]);
});

test('options that cannot work are refused', () => {
  for (const options of [
    { tokenPattern: '(' },
    { tokenPattern: /a/ },
    { ngramRange: [2, 1] },
    { ngramRange: [1, 1000] },
    { stopWords: 'english' },
    { stopWords: ['a'], analyzer: 'char' },
    { maxDf: 1 },
    { minDf: 1.5 },
    { vocabulary: ['Cat', 'cat'] },
    { vocabulary: [] },
  ])
    expectRefusal(() => new CountVectorizer(options), InputError, new RegExp(Object.keys(options)[0]));
  expectRefusal(() => terms(['a']), InputError, /string/);
});
