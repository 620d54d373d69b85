import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { CaseBasedReasoner, crossValScore, InputError, loadModel } from '../../src/index.js';
import { expectNear, expectRefusal, range } from '../support/index.js';

const homes = [
  { rooms: 1, town: 'A' },
  { rooms: 5, town: 'A' },
  { rooms: 3, town: 'B' },
];
const fitted = (options, solutions = ['flat', 'villa', 'house']) =>
  new CaseBasedReasoner(options).fit(homes, solutions);

function randomCases(count, seed) {
  const random = new Random(seed);
  const gappy = (value) => (random.normal() > 1 ? null : value);
  return range(count, () => ({
    size: gappy(random.normal()),
    rooms: gappy(Math.round(2 * random.normal())),
    town: gappy(`t${Math.round(random.normal())}`),
    lift: gappy(random.normal() > 0),
  }));
}

/** Gower's similarity of the query to each case, by the definition. */
function gower(query, cases, weights) {
  const spans = Object.fromEntries(
    ['size', 'rooms'].map((key) => {
      const values = [query, ...cases].map((each) => each[key]).filter((value) => value !== null);
      return [key, Math.max(...values) - Math.min(...values)];
    }),
  );
  return cases.map((stored) => {
    let [sum, total] = [0, 0];
    for (const [key, weight] of Object.entries(weights)) {
      if (query[key] === null || stored[key] === null) continue;
      sum +=
        weight *
        (spans[key]
          ? 1 - Math.abs(query[key] - stored[key]) / spans[key]
          : Number(query[key] === stored[key]));
      total += weight;
    }
    return total > 0 ? sum / total : 0;
  });
}

describe('retrieve', () => {
  test('finds the cases that comparing with every one would', async () => {
    const weight = fc.constantFrom(0, 0.1, 1, 30);
    const weighings = fc.record({ size: fc.constant(1), rooms: weight, town: weight, lift: weight });
    const exact = fc.property(
      fc.integer({ min: 1, max: 900 }),
      fc.integer({ min: 1, max: 300 }),
      weighings,
      fc.nat(),
      (count, k, weights, seed) => {
        const [query, ...cases] = randomCases(count + 1, seed);
        const matches = new CaseBasedReasoner({ k, weights }).fit(cases, range(count)).retrieve(query);
        const expected = gower(query, cases, weights);
        const found = matches.map(({ similarity }) => 1 + similarity);
        expectNear(
          found,
          matches.map(({ index }) => 1 + expected[index]),
          1e-12,
        );
        expectNear(
          found,
          expected
            .sort((a, b) => b - a)
            .slice(0, k)
            .map((value) => 1 + value),
          1e-12,
        );
        expect(new Set(matches.map(({ index }) => index)).size).toBe(matches.length);
      },
    );
    await fc.assert(exact);
  });

  test('explains a match by attribute', () => {
    expect(fitted({ weights: { town: 3 } }).retrieve({ town: 'A', rooms: 4 })).toEqual([
      {
        index: 1,
        similarity: 3.75 / 4,
        case: homes[1],
        solution: 'villa',
        byFeature: { rooms: 0.75, town: 1 },
      },
    ]);
    expect(fitted().retrieve({ town: 'B' })[0].byFeature).toEqual({ rooms: null, town: 1 });
  });

  test('a tie goes to the case compared on more, and then to the earlier', () => {
    const model = new CaseBasedReasoner().fit([{ a: 1 }, ...range(600, () => ({ a: 1, b: 2 }))], range(601));
    expect(model.retrieve({ a: 1, b: 2 }, { k: 3 }).map(({ index }) => index)).toEqual([1, 2, 3]);
  });

  test('a query beyond every case is nearest to the last of them, however large', () => {
    expect(fitted().predict([{ rooms: 100 }])).toEqual(['villa']);
    const huge = new CaseBasedReasoner().fit([{ x: -1.6e308 }, { x: 1.6e308 }], ['low', 'high']);
    expectNear(huge.retrieve({ x: 0.8e308 })[0].similarity, 0.75, 1e-15);
  });

  test('dates are compared by time, and survive saving', () => {
    const cases = [{ sold: new Date('2026-01-01') }, { sold: new Date('2026-01-11') }];
    const model = loadModel(JSON.stringify(new CaseBasedReasoner().fit(cases, [1, 2])));
    expect(model.retrieve({ sold: '2026-01-09' })).toMatchObject([{ similarity: 0.8, case: cases[1] }]);
  });

  test('a function compares any value, and must answer from 0 to 1', () => {
    const cases = [{ tags: ['a'] }, { tags: null }, { tags: ['a', 'b'] }];
    const using = (tags) => new CaseBasedReasoner({ similarity: { tags } }).fit(cases, range(3));
    const overlap = (query, stored) => query.filter((tag) => stored.includes(tag)).length / query.length;
    expect(using(overlap).predict([{ tags: ['b'] }])).toEqual([2]);
    expectRefusal(() => using(() => 2).retrieve(cases[0]), InputError, /gave 2.*"tags"/);
    expectRefusal(() => new CaseBasedReasoner().fit(cases, range(3)), InputError, /row 0, key "tags"/);
  });

  test('misspelt keys and useless weights are refused', () => {
    expectRefusal(() => fitted().retrieve({ Rooms: 2 }), InputError, /"Rooms" but not "rooms"/);
    expectRefusal(() => fitted({ weights: { room: 2 } }), InputError, /Did you mean "rooms"/);
    expectRefusal(() => fitted({ weights: { rooms: 0, town: 0 } }), InputError, /weight of 0/);
  });
});

describe('reuse', () => {
  // The similarities to the three homes are 0.625, 0.875 and 0.375.
  const query = [{ rooms: 4, town: 'A' }];

  test('quantities are averaged, and labels voted on, by similarity', () => {
    expectNear(fitted({ k: 2 }, [100, 400, 900]).predict(query), (0.625 * 100 + 0.875 * 400) / 1.5, 1e-15);
    expect(fitted({ k: 3 }, ['x', 'y', 'x']).predict(query)).toEqual(['x']);
    expect(fitted({ k: 3 }, [0, 1, 0]).predict(query)).toEqual([0]);
    expect(fitted({ k: 2, reuse: 'vote' }, [100, 400, 900]).predict(query)).toEqual([400]);
    expectRefusal(() => fitted({ reuse: 'mean' }), InputError, /needs numbers/);
  });

  test('objects are the same solution when their contents are', () => {
    expect(fitted({ k: 3 }, [{ a: 1, b: 2 }, { a: 0 }, { b: 2, a: 1 }]).predict(query)).toEqual([
      { a: 1, b: 2 },
    ]);
    const sets = [1, 2, 3].map((part) => new Set([part]));
    expect(fitted({}, sets).score(homes, [sets[0], sets[0], sets[0]])).toBe(1 / 3);
  });

  test('adapt works on a copy, and must return the solution', () => {
    const adapt = (solution, { rooms }, [best]) =>
      Object.assign(solution, { price: (solution.price * rooms) / best.case.rooms });
    const model = fitted({ adapt }, [{ price: 10 }, { price: 50 }, { price: 30 }]);
    expect(model.predict([...query, ...query])).toEqual([{ price: 40 }, { price: 40 }]);
    expectRefusal(
      () => fitted({ adapt: () => undefined }).predict(query),
      InputError,
      /adapt returned nothing/,
    );
  });

  test('it can be cross-validated', () => {
    const cases = range(60, (i) => ({ size: i % 6, town: 'ab'[i % 2] }));
    expect([
      ...crossValScore(
        new CaseBasedReasoner({ k: 3 }),
        cases,
        cases.map(({ town }) => town),
        { cv: 3 },
      ),
    ]).toEqual([1, 1, 1]);
  });
});

describe('retain', () => {
  test('case by case gives the model that fit does', async () => {
    const same = fc.property(fc.nat(), (seed) => {
      const [query, ...cases] = randomCases(40, seed);
      const [grown, whole] = [
        new CaseBasedReasoner({ k: 5 }),
        new CaseBasedReasoner({ k: 5 }).fit(cases, range(39)),
      ];
      cases.forEach((solved, i) => grown.retain(solved, i));
      expect(JSON.stringify(grown)).toBe(JSON.stringify(whole));
      expect(grown.retrieve(query)).toEqual(whole.retrieve(query));
    });
    await fc.assert(same, { numRuns: 30 });
  });

  test('a case may bring a new key', () => {
    const model = fitted().retain({ rooms: 3, pool: true }, 'mansion');
    expect([model.nCases, model.featureNamesIn]).toEqual([4, ['rooms', 'town', 'pool']]);
    expect(model.predict([{ pool: true }])).toEqual(['mansion']);
  });

  test('a refused case changes nothing', () => {
    const model = fitted();
    const before = JSON.stringify(model);
    expectRefusal(() => model.retain({ rooms: 99, town: {} }, 'x'), InputError, /"town"/);
    expectRefusal(() => model.retain({ Rooms: 99 }, 'x'), InputError, /"Rooms"/);
    expectRefusal(() => model.retain({ rooms: 99 }, 7), InputError, /one type/);
    expect(JSON.stringify(model)).toBe(before);
    expect(model.retrieve({ rooms: 4 })).toEqual(fitted().retrieve({ rooms: 4 }));
  });

  test('neither what was given nor what is returned is shared with the model', () => {
    const [solved, solution] = [{ sold: new Date(0) }, { steps: ['paint'] }];
    const model = new CaseBasedReasoner().retain(solved, solution);
    const before = JSON.stringify(model);
    const [match] = model.retrieve(solved);
    for (const { sold } of [solved, match.case]) sold.setTime(5);
    for (const { steps } of [solution, match.solution]) steps.push('sell');
    expect(JSON.stringify(model)).toBe(before);
  });
});
