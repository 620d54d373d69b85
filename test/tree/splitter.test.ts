import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { configure, DecisionTreeClassifier, DecisionTreeRegressor, Matrix } from '../../src/index.js';
import { onBothBackends, range } from '../support/index.js';
import { expectBestSplits } from './naive.js';
import { COLUMNS, makeProblem } from './problems.js';

const problems = (rows) =>
  fc.record({
    seed: fc.nat(),
    rows,
    columns: fc.array(fc.constantFrom(...Object.keys(COLUMNS)), { minLength: 1, maxLength: 3 }),
    classes: fc.constantFrom(0, 2, 3, 7),
    weighing: fc.constantFrom('none', 'whole', 'real'),
  });

const limits = fc.record(
  {
    minSamplesLeaf: fc.integer({ min: 1, max: 6 }),
    minSamplesSplit: fc.integer({ min: 2, max: 9 }),
    minWeightFractionLeaf: fc.constantFrom(0.05, 0.25),
  },
  { requiredKeys: [] },
);

async function check(rows, options, numRuns) {
  const criteria = fc.constantFrom('gini', 'entropy', 'error');
  const property = fc.property(problems(rows), criteria, limits, (problem, criterion, limit) => {
    const { X, y, weights } = makeProblem(problem);
    const model = problem.classes
      ? new DecisionTreeClassifier({ criterion, ...limit, ...options })
      : new DecisionTreeRegressor({ ...limit, ...options });
    expectBestSplits(model.fit(X, y, { sampleWeight: weights }), X, y, weights);
  });
  await fc.assert(property, { numRuns });
}

onBothBackends('the splitter', () => {
  test('every split of a small tree is the best that a naive search finds', async () => {
    await check(fc.integer({ min: 2, max: 45 }), {}, 200);
  });

  test('so are the splits of nodes large enough to be sorted by radix', async () => {
    await check(fc.integer({ min: 90, max: 300 }), { maxDepth: 2 }, 30);
  });

  test('random splits keep to the limits, and their leaves hold the rows that reach them', async () => {
    await check(fc.integer({ min: 2, max: 60 }), { splitter: 'random' }, 100);
  });

  test('a threshold is found exactly among more values than 16 bits can rank', () => {
    const rows = 140_000;
    const values = Float64Array.from({ length: rows }, (_, i) => (i * 7919) % rows);
    const y = values.map((value) => Number(value > 100_000) + Number(value > 130_123));
    const { trees } = new DecisionTreeClassifier().fit(new Matrix(rows, 1, values), y).grown();
    expect([...trees.values.filter((_, node) => trees.children[node])]).toEqual([100_000.5, 130_123.5]);
  });

  test('a large node draws further features while those that it drew are constant', () => {
    const X = range(70_000, (i) => [1, 1, 1, i % 2, 1, 1]);
    const y = X.map((row) => row[3]);
    expect(new DecisionTreeClassifier({ maxFeatures: { count: 1 } }).fit(X, y).nodeCount).toBe(3);
  });
});

test.each([
  [2, {}],
  [5, { maxFeatures: 5, criterion: 'entropy' }],
  [0, { splitter: 'random' }],
  [0, { maxLeafNodes: 40 }],
])('a tree of %i classes with %j is the same on any number of threads', (classes, options) => {
  const columns = Object.keys(COLUMNS).concat('continuous');
  const { X, y } = makeProblem({ rows: 15_000, columns, classes });
  const [alone, ...shared] = [1, 2, 5].map((threads) => {
    configure({ threads });
    return JSON.stringify(new (classes ? DecisionTreeClassifier : DecisionTreeRegressor)(options).fit(X, y));
  });
  for (const saved of shared) expect(saved === alone).toBe(true);
});
