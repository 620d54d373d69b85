import { range } from '../support/index.js';

/** Thirty rows in unlike units, made by a formula so that scikit-learn can be given the same. */
export const X = range(30, (i) => [(i * 7) % 11, ((i * 5) % 13) / 10, (i % 4) * 100]);
export const signal = X.map((row, i) => row[0] - 4 * row[1] + ((i * 3) % 5));
export const sampleWeight = range(30, (i) => 1 + (i % 3));
