// A far value on the side that the other rows predict costs nothing, so the optimum is that of the other rows.
// On the wrong side it pins its coefficient to 0, so the optimum is that of the other columns.
import { describe, expect, test } from 'vitest';
import { CsrMatrix, LinearSVC, LogisticRegression } from '../../src/index.js';
import { expectNear, randomRows, warnings } from '../support/index.js';

const noisy = randomRows(200, 4, 5);
const X = noisy.map((row) => row.slice(0, 3));
const signal = noisy.map(([a, b, , noise]) => 2 * a - b + 2 * noise);
const y = signal.map((value) => Number(value > 0));
const SIZES = [1e7, 1e10, 1e13, 1e15, 1e18, 1e30, 1e100];

describe.each(
  [
    ['LogisticRegression', () => new LogisticRegression()],
    ['LogisticRegression by Newton', () => new LogisticRegression({ solver: 'newton' }), 'dense only'],
    ['LogisticRegression with L1', () => new LogisticRegression({ penalty: 'l1' })],
    ['LinearSVC', () => new LinearSVC()],
    ['LinearSVC with the plain hinge', () => new LinearSVC({ loss: 'hinge' })],
  ].map(([name, make, denseOnly]) => ({
    name,
    make,
    forms: denseOnly ? [Array.from] : [Array.from, (rows) => CsrMatrix.from(rows)],
  })),
)('$name beside one stray value', ({ make, forms }) => {
  function expectScores(size, label, expected) {
    for (const form of forms) {
      const model = make().fit(form([[size, 0.5, 0.5], ...X]), [label, ...y]);
      expectNear(model.decisionFunction(X), expected, 2e-3);
    }
    expect(warnings).toEqual([]);
  }

  test.each(SIZES)('%d on the right side changes nothing', (size) => {
    expectScores(size, 1, make().fit(X, y).decisionFunction(X));
  });

  test.each(SIZES)('%d on the wrong side takes away its column', (size) => {
    const rest = X.map((row) => row.slice(1));
    expectScores(size, 0, make().fit(rest, y).decisionFunction(rest));
  });
});

test.each(SIZES)('among three classes, a stray %d on the right side changes nothing', (size) => {
  const labels = signal.map((value) => Number(value > -1) + Number(value > 1));
  expectNear(
    new LogisticRegression().fit([[size, 0.5, 0.5], ...X], [2, ...labels]).predictProba(X),
    new LogisticRegression().fit(X, labels).predictProba(X),
    1e-3,
  );
  expect(warnings).toEqual([]);
});
