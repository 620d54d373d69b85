import { Random } from '../../src/core/random.js';
import { range } from '../support/index.js';

/** The value in row i and column j of each kind of awkward table. */
const KINDS = {
  normal: (random) => random.normal(),
  ties: (random) => Math.round(random.normal()),
  constant: () => 3,
  'heavy tails': (random) => random.normal() / random.normal() ** 3,
  outliers: (random, i) => random.normal() * (i % 37 === 5 ? 1e12 : 1),
  sentinels: (random, i) => (i % 41 === 7 ? Math.sign(random.normal()) * 1e307 : random.normal()),
  'offset columns': (random, _, j) => (j % 2 ? 1.7e12 : 0) + Math.round(1000 * random.normal()),
  'two far clumps': (random, i) => (i % 2) * 1e9 + random.normal(),
  'mixed units': (random, _, j) => random.normal() * 10 ** ((3 * j) % 11),
  sorted: (random, i) => i + random.normal(),
  'mostly zeros': (random) => (random.normal() > 1 ? 1 : 0),
  'idle columns': (random, i, j) => random.normal() * (j % 3 === 0 ? 1 : i % 97 === 3 ? 5 : 0.02),
  tiny: (random) => 1e-200 * random.normal(),
  huge: (random) => 1e200 * random.normal(),
};

export const KIND_NAMES = Object.keys(KINDS);

export function awkwardRows(kind, rows, cols, seed) {
  const random = new Random(seed);
  return range(rows, (i) => range(cols, (j) => KINDS[kind](random, i, j) + 0));
}

export const METRICS = [
  { p: 1 },
  { p: 2 },
  { p: Infinity },
  { p: 1.5 },
  { p: 3 },
  { p: 9 },
  { p: 1000 },
  { metric: 'cosine' },
];
