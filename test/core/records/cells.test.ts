import { expect, test } from 'vitest';
import {
  categoryOf,
  isMissing,
  numberOf,
  timeOf,
  truthOf,
  typeOfCell,
} from '../../../src/core/records/cells.js';

test('every reader agrees on what is missing', () => {
  for (const cell of [null, undefined, NaN, '', ' \t', new Date(NaN)]) {
    expect([numberOf(cell), truthOf(cell), timeOf(cell)]).toEqual([NaN, NaN, NaN]);
    expect([isMissing(cell), categoryOf(cell), typeOfCell(cell)]).toEqual([true, null, null]);
  }
  expect([0, false, ' a', 'NA'].some(isMissing)).toBe(false);
});

test('numbers are read from decimal digits and from nothing else', () => {
  expect([' 1.5 ', '-2e3', '.5', '007', 4n].map(numberOf)).toEqual([1.5, -2000, 0.5, 7, 4]);
  for (const cell of ['0x10', '1,5', 'Infinity', '1e999', Infinity, true, [1], new Date(0)])
    expect(numberOf(cell)).toBeUndefined();
});

test('booleans are read as forms and databases spell them', () => {
  expect([true, 'TRUE', 'on', 1, false, 'no', '0'].map(truthOf)).toEqual([1, 1, 1, 1, 0, 0, 0]);
  for (const cell of [2, 'maybe', [1]]) expect(truthOf(cell)).toBeUndefined();
});

test('ISO text is in UTC unless it names a zone, and must be a day that exists', () => {
  const noon = Date.UTC(2024, 1, 29, 12);
  for (const text of [
    '2024-02-29T12:00',
    '2024-02-29 12:00:00.000Z',
    '2024-02-29T17:30+0530',
    '2024-02-29 07:00-05',
  ])
    expect(timeOf(text)).toBe(noon);
  for (const cell of ['2023-02-29', '2024-13-01', '03/04/2026', 5]) expect(timeOf(cell)).toBeUndefined();
});

test('text has the type that it spells, and a code with a leading zero is text', () => {
  const cells = ['12', '0.5', '012', 'False', '2020-01-01', 'a', new Date(0), {}];
  expect(cells.map(typeOfCell)).toEqual([
    'number',
    'number',
    'string',
    'boolean',
    'date',
    'string',
    'date',
    undefined,
  ]);
});
