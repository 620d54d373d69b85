import { Random } from '../../src/core/random.js';
import { range } from '../support/index.js';

/** Kinds of column, each a different path through ranking and searching. */
export const COLUMNS = {
  continuous: (random) => random.normal(),
  fewValued: (random) => random.below(4) - 1,
  mostlyZero: (random) => (random.below(5) === 0 ? random.below(200) : random.below(2) ? 0 : -0),
  constant: () => 7,
  closeTogether: (random) => (random.below(2) ? 1 : -1) * (1 + random.below(500) * Number.EPSILON),
  withMissing: (random) => (random.below(4) === 0 ? NaN : random.normal()),
  fewWithMissing: (random) => (random.below(3) === 0 ? NaN : random.below(2)),
  allMissing: () => NaN,
};

/** `classes` is 0 for regression. The first rows hold two classes, and have weight. */
export function makeProblem({ seed = 0, rows, columns, classes = 0, weighing = 'none' }) {
  const random = new Random(seed);
  const X = range(rows, () => columns.map((kind) => COLUMNS[kind](random)));
  const signal = X.map((row) => Math.tanh(row[0] || 0) + Math.tanh(row.at(-1) || 0) + 0.5 * random.normal());
  const y =
    classes === 0
      ? signal
      : signal.map((value, i) => (i < 2 ? i : Math.floor(Math.abs(value + 3) * 1.5) % classes));
  const draw = { none: null, whole: () => random.below(4), real: () => Math.exp(2 * random.normal()) }[
    weighing
  ];
  return { X, y, weights: draw && range(rows, (i) => (i < 2 ? 1 : draw())) };
}
