import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CapacityError, InputError, NumericalError, PolynomialFeatures } from '../../src/index.js';
import { expectRefusal, range } from '../support/index.js';

/** Every choice of `size` columns from `first` on, in dictionary order. */
function choices(cols, size, gap, first = 0) {
  if (size === 0) return [[]];
  return range(cols)
    .slice(first)
    .flatMap((j) => choices(cols, size - 1, gap, j + gap).map((rest) => [j, ...rest]));
}

test('the columns are every product, by degree and then in dictionary order', async () => {
  const options = fc.record({
    degree: fc.integer({ min: 1, max: 5 }),
    interactionOnly: fc.boolean(),
    includeBias: fc.boolean(),
  });
  await fc.assert(
    fc.property(options, fc.integer({ min: 1, max: 5 }), (given, cols) => {
      const X = [
        [2, 3, 5, 7, 11],
        [-1, 0.5, 4, 1, 9],
      ].map((row) => row.slice(0, cols));
      const terms = range(given.degree + 1)
        .slice(given.includeBias ? 0 : 1)
        .flatMap((size) => choices(cols, size, Number(given.interactionOnly)));
      const model = new PolynomialFeatures(given).fit(X);
      expect(model.transform(X).toArray()).toEqual(
        X.map((row) => terms.map((term) => term.reduce((product, j) => product * row[j], 1))),
      );
      expect(model.powers.toArray()).toEqual(
        terms.map((term) => range(cols, (j) => term.filter((k) => k === j).length)),
      );
      expect(model.nOutputFeatures).toBe(terms.length);
    }),
  );
});

test('rows of later batches are expanded like the first', () => {
  const X = range(9000, (i) => [i]);
  expect(new PolynomialFeatures({ includeBias: false }).fitTransform(X).toArray()).toEqual(
    range(9000, (i) => [i, i * i]),
  );
});

test('names are spelled as in scikit-learn', () => {
  const names = new PolynomialFeatures({ degree: 3 }).fit([[1, 2]]).featureNamesOut(['a', 'b']);
  expect(names).toEqual(['1', 'a', 'b', 'a^2', 'a b', 'b^2', 'a^3', 'a^2 b', 'a b^2', 'b^3']);
});

test('a degree that would explode is refused, with one that would not', () => {
  expectRefusal(
    () => new PolynomialFeatures({ degree: 10 }).fit([range(100)]),
    CapacityError,
    /degree of 3 at most/,
  );
  expectRefusal(() => new PolynomialFeatures({ degree: 1e15 }).fit([[1]]), CapacityError);
  expect(new PolynomialFeatures({ degree: 1e15, interactionOnly: true }).fitTransform([[2, 3]]).cols).toBe(4);
  expectRefusal(
    () => new PolynomialFeatures({ degree: 3 }).fitTransform(range(4000, () => range(100))),
    CapacityError,
    /4 GiB/,
  );
});

test('a product that overflows, and a basis without columns, are refused', () => {
  expectRefusal(() => new PolynomialFeatures().fitTransform([[1], [1e200]]), NumericalError, /row 1/);
  expectRefusal(() => new PolynomialFeatures({ degree: 0, includeBias: false }), InputError, /no columns/);
});
