import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { weightedQuantile } from '../../../src/ensemble/boosting/quantile.js';
import { range } from '../../support/index.js';

test('a weighted quantile is that of the values repeated and sorted', async () => {
  const entries = fc.array(fc.tuple(fc.integer({ min: -9, max: 9 }), fc.integer({ min: 1, max: 3 })), {
    minLength: 1,
    maxLength: 40,
  });
  const property = fc.property(entries, fc.integer({ min: 1, max: 7 }), (pairs, eighths) => {
    const sorted = pairs.flatMap(([value, weight]) => range(weight, () => value)).sort((a, b) => a - b);
    const place = (sorted.length * eighths) / 8;
    const [values, weights] = [0, 1].map((k) => Float64Array.from(pairs, (pair) => pair[k]));
    expect(weightedQuantile(values, weights, eighths / 8)).toBe(
      (sorted[Math.ceil(place) - 1] + sorted[Math.floor(place)]) / 2,
    );
  });
  await fc.assert(property, { numRuns: 300 });
});
