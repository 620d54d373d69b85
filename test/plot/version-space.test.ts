import { expect, test } from 'vitest';
import { InputError, NotFittedError } from '../../src/index.js';
import { BLUE, ORANGE } from '../../src/plot/draw/palette.js';
import { plotVersionSpace } from '../../src/plot/index.js';
import { CandidateElimination, FindS } from '../../src/theory/index.js';
import { expectRefusal, range } from '../support/index.js';
import { pieces, select, texts } from './picture.js';

const recordOf = (values) => Object.fromEntries(values.map((value, j) => [`a${j}`, value]));
const days = [
  'Sunny Warm Normal Strong Warm Same',
  'Sunny Warm High Strong Warm Same',
  'Rainy Cold High Strong Warm Change',
  'Sunny Warm High Strong Cool Change',
].map((day) => recordOf(day.split(' ')));
const enjoyed = [true, true, false, true];

test('EnjoySport leaves six hypotheses in three rows, joined by seven links', () => {
  const svg = plotVersionSpace(new CandidateElimination().fit(days, enjoyed));
  const labels = texts(svg, 'hypothesis');
  const filled = (colour) =>
    labels.filter((_, i) => select(svg, 'hypothesis', 'rect')[i].fill === colour).sort();
  expect(labels).toHaveLength(6);
  expect(filled(BLUE)).toEqual(['⟨Sunny, Warm, ?, Strong, ?, ?⟩']);
  expect(filled(ORANGE)).toEqual(['⟨?, Warm, ?, ?, ?, ?⟩', '⟨Sunny, ?, ?, ?, ?, ?⟩']);
  expect(select(svg, 'hypothesis').flatMap(pieces)).toHaveLength(7);
});

test('a space too large to list is drawn as its boundaries', () => {
  const model = new CandidateElimination().fit(
    [0, 1].map((value) => recordOf(range(30, () => value))),
    [true, false],
  );
  const labels = texts(plotVersionSpace(model), 'hypothesis');
  expect(labels.slice(1)).toEqual([
    'every hypothesis in between',
    ...range(5, (j) => `a${j} = 0`),
    'and 25 more',
  ]);
});

test('with no positive example, the top rejects everything', () => {
  const model = new CandidateElimination({ domains: { a0: ['x', 'y'] } }).fit([{ a0: 'x' }], [false]);
  expect(texts(plotVersionSpace(model), 'hypothesis')).toEqual(['⟨∅⟩', '⟨y⟩']);
});

test('only a fitted CandidateElimination is drawn', () => {
  expectRefusal(() => plotVersionSpace(new CandidateElimination()), NotFittedError);
  expectRefusal(() => plotVersionSpace(new FindS().fit(days, enjoyed)), InputError, /got FindS/);
});
