import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { CapacityError, InputError } from '../../../src/index.js';
import { CandidateElimination } from '../../../src/theory/index.js';
import { expectNear, expectRefusal, range } from '../../support/index.js';
import { accepts, doubling, everyHypothesis, everyRecord, problems, sport } from './problems.js';

const asSet = (hypotheses) => Array.from(hypotheses, (h) => JSON.stringify(h)).sort();
const isWithin = (narrow, wide) => narrow === null || accepts(wide, narrow);

function enumerate(domains, X, y) {
  const space = everyHypothesis(domains).filter((h) => X.every((x, i) => accepts(h, x) === y[i]));
  return {
    space,
    specific: space.filter((h) => !space.some((other) => other !== h && isWithin(other, h))),
    general: space.filter((h) => !space.some((other) => other !== h && isWithin(h, other))),
  };
}

test("EnjoySport gives the textbook's boundaries, history and votes", () => {
  const { X, y, day } = sport;
  const model = new CandidateElimination().fit(X, y);
  expect(model.specific).toEqual([day('Sunny Warm ? Strong')]);
  expect(model.general).toEqual([{ sky: 'Sunny' }, { air: 'Warm' }]);
  expect([...model.versionSpace()]).toHaveLength(6);
  expect(model.history[2]).toEqual({
    specific: [day('Sunny Warm ? Strong Warm Same')],
    general: [{ sky: 'Sunny' }, { air: 'Warm' }, { forecast: 'Same' }],
  });
  const days = [
    'Sunny Warm Normal Strong Cool Change',
    'Rainy Cold Normal Light Warm Same',
    'Sunny Warm Normal Light Warm Same',
    'Sunny Cold Normal Strong Warm Same',
  ].map(day);
  expect(model.predict(days)).toEqual([true, false, null, null]);
  expect(model.vote(days)).toEqual(Float64Array.of(1, 0, 3 / 6, 2 / 6));
  expect(model.score(days, [true, false, true, false])).toBe(0.5);
});

test('it equals enumerating every hypothesis, after every example', async () => {
  const met = { contradiction: 0, noPositive: 0, severalGeneral: 0 };
  const property = fc.property(problems, fc.boolean(), ({ domains: declared, X, y }, declare) => {
    const seen = Object.keys(declared).map((key) => [key, [...new Set(X.map((x) => x[key]))]]);
    const domains = declare ? declared : Object.fromEntries(seen);
    const model = new CandidateElimination(declare ? { domains } : {});
    const stages = X.map((_, i) => enumerate(domains, X.slice(0, i + 1), y));
    const emptied = stages.findIndex(({ space }) => space.length === 0);
    if (emptied >= 0) {
      met.contradiction++;
      return expectRefusal(() => model.fit(X, y), InputError, new RegExp(`row ${emptied} `));
    }
    const { space, general } = stages.at(-1);
    met.noPositive += Number(!y.includes(true));
    met.severalGeneral += Number(y.includes(true) && general.length > 1);

    const boundaries = (holder) => [asSet(holder.specific), asSet(holder.general)];
    expect(boundaries(model.fit(X, y))).toEqual(boundaries(stages.at(-1)));
    expect(model.history.map(boundaries)).toEqual(stages.map(boundaries));
    expect(asSet(model.versionSpace())).toEqual(asSet(space));
    const instances = everyRecord(domains);
    const shares = instances.map((x) => space.filter((h) => accepts(h, x)).length / space.length);
    expectNear(model.vote(instances), shares, 1e-15);
    expect(model.predict(instances)).toEqual(shares.map((share) => (share % 1 === 0 ? share === 1 : null)));

    const batched = model.clone();
    X.forEach((x, i) => batched.partialFit([x], [y[i]]));
    expect(batched.toJSON()).toEqual(model.toJSON());
    expect(boundaries(batched)).toEqual(boundaries(model));
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
  expect(Math.min(...Object.values(met))).toBeGreaterThan(20);
});

test('a contradiction names its row in the batch, and changes nothing', () => {
  const model = new CandidateElimination().fit(sport.X, sport.y);
  const before = model.toJSON();
  expectRefusal(
    () => model.partialFit([sport.X[2], sport.X[0]], [false, false]),
    InputError,
    /row 1 empties/,
  );
  expect(model.toJSON()).toEqual(before);
});

test('a value never seen is open to doubt, unless a domain rules it out', () => {
  const open = new CandidateElimination().fit([{ a: 'x' }], [false]);
  expect(open.general).toEqual([null]);
  expect(open.predict([{ a: 'x' }, { a: 'y' }])).toEqual([false, null]);
  expect([...open.vote([{ a: 'x' }, { a: 'y' }])]).toEqual([0, 0.5]);

  const closed = new CandidateElimination({ domains: { a: ['x', 'z'] } });
  expect(closed.fit([{ a: 'x', b: 1 }], [false]).general).toEqual([{ a: 'z' }]);
  expectRefusal(() => closed.predict([{ a: 'y', b: 1 }]), InputError, /row 0, key "a".*domain/);
  expectRefusal(
    () => closed.fit([{ a: 'x' }, { a: 'y' }], [true, true]),
    InputError,
    /row 1, key "a".*domain/,
  );
  expectRefusal(() => closed.fit([{ b: 1 }], [true]), InputError, /domains has the key a/);
});

test.each([[[]], [{ a: 'x' }], [{ a: ['x', 'x'] }], [{ a: [null] }], [new Map()]])(
  'domains of %j are refused',
  (domains) => {
    expectRefusal(() => new CandidateElimination({ domains }), InputError, /domains/);
  },
);

test('G is given up to its limit, and refused beyond it', () => {
  expect(new CandidateElimination().fit(...doubling(13)).general).toHaveLength(2 ** 13);
  expectRefusal(
    () => new CandidateElimination().fit(...doubling(60)),
    CapacityError,
    /10000 hypotheses in G/,
  );
});

test('negative examples that come first do not swell G', () => {
  const random = new Random(0);
  const rows = range(3000, () => Object.fromEntries(range(30, (j) => [`a${j}`, random.below(3)])));
  const target = { a3: 0, a17: 2 };
  const X = rows.toSorted((a, b) => accepts(target, a) - accepts(target, b));
  const model = new CandidateElimination().fit(
    X,
    X.map((x) => accepts(target, x)),
  );
  expect([...model.versionSpace()]).toEqual([target]);
  expectRefusal(() => model.history, CapacityError, /in G/);
});

test('a version space too large to list, or to count in a number, still votes', () => {
  const ones = Object.fromEntries(range(1100, (j) => [`a${j}`, 1]));
  const model = new CandidateElimination().fit([ones, { ...ones, a0: 0, a1: 0 }], [true, false]);
  expectRefusal(() => model.versionSpace(), CapacityError, /1000000 listed/);
  expect([
    ...model.vote([
      { ...ones, a5: 0, a6: 0 },
      { ...ones, a0: 0 },
    ]),
  ]).toEqual([1 / 4, 1 / 3]);
});

test('a count that takes too many steps is refused, and predict still answers', () => {
  const ones = Object.fromEntries(range(6000, (j) => [`a${j}`, 1]));
  const zeros = Object.fromEntries(range(6000, (j) => [`a${j}`, 0]));
  const model = new CandidateElimination().fit([ones, zeros], [true, false]);
  expectRefusal(() => model.vote([zeros]), CapacityError, /steps/);
  expect(model.predict([zeros, ones])).toEqual([false, true]);
});

test('examples that teach nothing new are not kept', () => {
  const repeat = (list) => range(500, () => list).flat();
  const model = new CandidateElimination().fit(repeat(sport.X), repeat(sport.y));
  expect(model.history).toHaveLength(2000);
  expect(model.toJSON().state.examples.length).toBeLessThan(6);
});
