import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FindS } from '../../../src/theory/index.js';
import { accepts, everyRecord, problems, sport } from './problems.js';

test("EnjoySport gives the textbook's trace", () => {
  const model = new FindS().fit(sport.X, sport.y);
  const second = 'Sunny Warm ? Strong Warm Same';
  expect(model.history).toEqual(
    ['Sunny Warm Normal Strong Warm Same', second, second, 'Sunny Warm ? Strong'].map(sport.day),
  );
  expect(model.hypothesis).toEqual({ sky: 'Sunny', air: 'Warm', wind: 'Strong' });
});

test('the hypothesis is what the positive examples have in common, and null without any', async () => {
  const property = fc.property(problems, ({ domains, X, y }) => {
    const [first, ...rest] = X.filter((_, i) => y[i]);
    const shared = first
      ? Object.fromEntries(
          Object.entries(first).filter(([key, value]) => rest.every((x) => x[key] === value)),
        )
      : null;
    const model = new FindS().fit(X, y);
    expect(model.hypothesis).toEqual(shared);
    expect(model.history.at(-1)).toEqual(shared);
    const instances = everyRecord(domains);
    expect(model.predict(instances)).toEqual(instances.map((x) => accepts(shared, x)));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
