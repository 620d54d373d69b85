import * as fc from 'fast-check';
import { range } from '../../support/index.js';

const day = (text) =>
  Object.fromEntries(
    text
      .split(' ')
      .map((value, j) => [['sky', 'air', 'humidity', 'wind', 'water', 'forecast'][j], value])
      .filter(([, value]) => value !== '?'),
  );

/** EnjoySport, from chapter 2 of Mitchell's Machine Learning. */
export const sport = {
  day,
  X: [
    'Sunny Warm Normal Strong Warm Same',
    'Sunny Warm High Strong Warm Same',
    'Rainy Cold High Strong Warm Change',
    'Sunny Warm High Strong Cool Change',
  ].map(day),
  y: [true, true, false, true],
};

/** Every record that takes one of the values of each attribute; `undefined` leaves the attribute out. */
export function everyRecord(domains) {
  return Object.entries(domains).reduce(
    (records, [key, values]) =>
      records.flatMap((record) =>
        values.map((value) => (value === undefined ? record : { ...record, [key]: value })),
      ),
    [{}],
  );
}

export function everyHypothesis(domains) {
  const orFree = Object.entries(domains).map(([key, values]) => [key, [undefined, ...values]]);
  return [null, ...everyRecord(Object.fromEntries(orFree))];
}

export const accepts = (h, record) => h !== null && Object.keys(h).every((key) => h[key] === record[key]);

/** Small problems, labelled by a conjunction; with `noise`, one label in eight is flipped. */
export const problems = fc
  .array(fc.integer({ min: 1, max: 3 }), { minLength: 1, maxLength: 4 })
  .chain((sizes) => {
    const domains = Object.fromEntries(sizes.map((size, j) => [`a${j}`, range(size, (k) => `v${k}`)]));
    return fc.record({
      domains: fc.constant(domains),
      target: fc.constantFrom(...everyHypothesis(domains)),
      noise: fc.boolean(),
      draws: fc.array(fc.tuple(fc.constantFrom(...everyRecord(domains)), fc.nat(7)), {
        minLength: 1,
        maxLength: 10,
      }),
    });
  })
  .map(({ domains, target, noise, draws }) => ({
    domains,
    X: draws.map(([record]) => record),
    y: draws.map(([record, luck]) => accepts(target, record) !== (noise && luck === 0)),
  }));

/** Haussler's example: one positive, and a negative for each pair of attributes. G doubles with each. */
export function doubling(pairs, width = 2) {
  const record = (pair) =>
    Object.fromEntries(range(width * pairs, (j) => [`a${j}`, Math.floor(j / width) !== pair]));
  return [
    [record(-1), ...range(pairs, record)],
    [true, ...range(pairs, () => false)],
  ];
}
