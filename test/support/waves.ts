import { range } from './index.js';

const X = range(24, (i) => range(3, (j) => Math.sin(1 + i * (j + 1) * 1.7 + j)));
const numbers = X.map(([a, b, c]) => a - 2 * b * c + 0.5 * b + 0.3);

/** A small table given by formulas, so that scikit-learn can be run on the same numbers. */
export const waves = {
  X,
  sampleWeight: range(24, (i) => 1 + (i % 3) / 2),
  targets: {
    numbers,
    two: numbers.map((value) => Number(value > 0.3)),
    three: numbers.map((value) => Number(value > -0.2) + Number(value > 0.8)),
  },
};
