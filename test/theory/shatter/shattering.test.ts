import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CapacityError, InputError, Matrix } from '../../../src/index.js';
import {
  countDichotomies,
  halfspaces,
  intervals,
  rectangles,
  shatters,
  thresholds,
  vcDimension,
} from '../../../src/theory/index.js';
import { expectRefusal, randomRows, range } from '../../support/index.js';

const labellings = (count) => range(2 ** count, (bits) => range(count, (k) => ((bits >> k) & 1) === 1));
const column = (values) => values.map((x) => [x]);
const everything = { realizes: () => true };

// Every hypothesis that can be told apart on the grid 0..3.
const ticks = range(5);
const spans = ticks.flatMap((low) => ticks.map((high) => (x) => low <= x && x <= high));
const slopes = range(13, (k) => k - 6);
const listed = [
  {
    name: 'thresholds',
    H: thresholds,
    axes: 1,
    members: ticks.map(
      (t) =>
        ([x]) =>
          x >= t,
    ),
  },
  {
    name: 'intervals',
    H: intervals,
    axes: 1,
    members: spans.map(
      (inside) =>
        ([x]) =>
          inside(x),
    ),
  },
  {
    name: 'rectangles',
    H: rectangles,
    axes: 2,
    members: spans.flatMap((a) =>
      spans.map(
        (b) =>
          ([x, y]) =>
            a(x) && b(y),
      ),
    ),
  },
  {
    name: 'halfspaces',
    H: halfspaces,
    axes: 2,
    members: slopes.flatMap((a) =>
      slopes.flatMap((b) =>
        range(
          75,
          (c) =>
            ([x, y]) =>
              a * x + b * y >= c - 37,
        ),
      ),
    ),
  },
];

test.each(listed)('$name agree with a list of all their hypotheses', async ({ H, axes, members }) => {
  const point = fc.array(fc.nat(3), { minLength: axes, maxLength: axes });
  const property = fc.property(fc.array(point, { maxLength: 6 }), (points) => {
    const maskOf = (labels) => labels.reduce((bits, label, k) => bits | (label << k), 0);
    const realised = new Set(members.map((h) => maskOf(points.map(h))));
    const all = labellings(points.length);
    expect(all.map((labels) => H.realizes(points, labels))).toEqual(all.map((_, bits) => realised.has(bits)));
    const sizes = all.map((chosen, subset) => {
      const size = chosen.filter(Boolean).length;
      return new Set([...realised].map((bits) => bits & subset)).size === 2 ** size ? size : 0;
    });
    // The second goes through the searches that serve a user's own class.
    for (const asked of [H, { realizes: H.realizes }]) {
      expect(countDichotomies(asked, points)).toBe(realised.size);
      const { shattered, counterexample } = shatters(asked, points);
      expect(shattered).toBe(realised.size === all.length);
      if (shattered) expect(counterexample).toBeNull();
      else
        expect([counterexample.length, realised.has(maskOf(counterexample))]).toEqual([points.length, false]);
      const { dimension, witness } = vcDimension(asked, points);
      expect(dimension).toBe(Math.max(...sizes));
      expect(points).toEqual(expect.arrayContaining(witness));
      expect(new Set(members.map((h) => maskOf(witness.map(h)))).size).toBe(2 ** dimension);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('in higher dimensions, the shortcuts for half-spaces agree with the linear programme', async () => {
  const point = fc.array(fc.integer({ min: -1, max: 1 }), { minLength: 4, maxLength: 4 });
  const property = fc.property(fc.array(point, { minLength: 3, maxLength: 7 }), (points) => {
    const count = labellings(points.length).filter((labels) => halfspaces.realizes(points, labels)).length;
    expect(countDichotomies(halfspaces, points)).toBe(count);
    const { counterexample } = shatters(halfspaces, points);
    expect(counterexample ? !halfspaces.realizes(points, counterexample) : count === 2 ** points.length).toBe(
      true,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("points in general position have Cover's number of dichotomies", () => {
  const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
  for (const [count, axes] of [
    [60, 2],
    [20, 3],
    [11, 5],
  ]) {
    const expected = 2 * range(axes + 1, (k) => choose(count - 1, k)).reduce((a, b) => a + b);
    expect(countDichotomies(halfspaces, randomRows(count, axes))).toBe(expected);
  }
});

test('half-spaces tell a line from a bend of one bit, at any scale and offset', () => {
  for (const [scale, offset] of [
    [1, 0],
    [2 ** -1000, 0],
    [2 ** 1000, 0],
    [1, 2 ** 52],
  ]) {
    const bit = offset ? 1 : scale * 2 ** -52;
    const bent = (by) => [0, 1, 2].map((k) => [k * scale + offset, k * scale + offset + (k === 1 ? by : 0)]);
    expect(shatters(halfspaces, bent(0)).shattered).toBe(false);
    expect(halfspaces.realizes(bent(0), [true, false, true])).toBe(false);
    expect(shatters(halfspaces, bent(bit)).shattered).toBe(true);
    expect(halfspaces.realizes(bent(bit), [true, false, true])).toBe(true);
  }
});

test('points that look dependent only modulo the screening prime are still shattered', () => {
  const points = column([0, 67_108_859]);
  expect([shatters(halfspaces, points).shattered, vcDimension(halfspaces, points).dimension]).toEqual([
    true,
    2,
  ]);
});

test('hundreds of points are separable until one label is flipped', () => {
  const points = [[0.5, 0, 0, 0], ...randomRows(400, 4)];
  const labels = points.map(([a, b]) => a + b > 0);
  expect(halfspaces.realizes(points, labels)).toBe(true);
  expect(halfspaces.realizes(points, labels.with(0, false))).toBe(false);
});

test('large pools give the known dimensions', () => {
  const dimensionOf = (H, count, axes) => vcDimension(H, Matrix.from(randomRows(count, axes))).dimension;
  expect([dimensionOf(thresholds, 5000, 1), dimensionOf(intervals, 5000, 1)]).toEqual([1, 2]);
  expect([dimensionOf(rectangles, 300, 2), dimensionOf(rectangles, 40, 3)]).toEqual([4, 6]);
  expect([dimensionOf(halfspaces, 2000, 2), dimensionOf(halfspaces, 120, 100)]).toEqual([3, 101]);
});

test('searches beyond the limits are refused, unless an early counterexample settles them', () => {
  const points = column(range(40));
  expectRefusal(() => shatters(everything, points), CapacityError, /20 points/);
  expectRefusal(() => countDichotomies(everything, points), CapacityError, /countDichotomies.*limit/);
  expectRefusal(() => vcDimension(everything, points), CapacityError, /vcDimension.*limit/);
  const atMostTwo = { realizes: (_, labels) => labels.filter(Boolean).length <= 2 };
  expect(shatters(atMostTwo, points).counterexample).toEqual(range(40, (k) => k < 3));
});

test('bad classes, points and labels are refused', () => {
  expectRefusal(() => shatters([[1]], halfspaces), InputError);
  expectRefusal(() => shatters(undefined, [[1]]), InputError, /hypothesis class/);
  expectRefusal(() => shatters({ realizes() {} }, [[1]]), InputError, /true or false/);
  expectRefusal(() => shatters(intervals, [1, 2]), InputError, /flat list/);
  expectRefusal(() => vcDimension(halfspaces, [[1], [NaN]]), InputError, /pool at row 1/);
  for (const H of [thresholds, intervals])
    expectRefusal(() => countDichotomies(H, [[1, 2]]), InputError, /one coordinate/);
  expectRefusal(() => rectangles.realizes([[1], [2]], [true]), InputError, /2 rows.*1 value/);
  expectRefusal(() => rectangles.realizes([[1]], [1]), InputError, /true or false/);
});
