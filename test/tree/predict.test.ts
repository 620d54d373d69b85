import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { NodeKind } from '../../assembly/tree/predict.js';
import { Random } from '../../src/core/random.js';
import { readRows } from '../../src/core/rows.js';
import { complete } from '../../src/runtime/work.js';
import { treesOf } from '../../src/tree/nodes.js';
import { joinTrees } from '../../src/tree/shelf.js';
import { findLeaves, sumTrees } from '../../src/tree/predict.js';
import { onBothBackends, range } from '../support/index.js';

const [COLS, OUTPUTS] = [4, 3];
const VALUES = [-1, 0, 1, 2, 31, 32, 40, 63, 63.5, 64];

/** A random tree, both as flat arrays and as a function from a row to its leaf. */
function randomTree(below, splitKinds, mostDepth) {
  const tree = { kinds: [], features: [], children: [], values: [], extras: [] };
  let size = 1;
  function grow(node, depth) {
    const emit = (...fields) =>
      ([tree.kinds[node], tree.features[node], tree.children[node], tree.values[node]] = fields);
    if (depth === 0 || (depth < 6 && below(5) === 0)) {
      const output = below(OUTPUTS + 1);
      const adds = range(OUTPUTS, (k) => (output === k || output === OUTPUTS ? below(100) : 0));
      if (output < OUTPUTS) emit(NodeKind.leaf, output, 0, adds[output]);
      else emit(NodeKind.wideLeaf, 0, 0, tree.extras.push(...adds) - OUTPUTS);
      return () => ({ node, adds });
    }
    const [kind, col, threshold, child] = [
      NodeKind.missingLeft + below(splitKinds),
      below(COLS),
      VALUES[1 + below(7)],
      size,
    ];
    const listed = VALUES.slice(below(2), 8 + below(3)).filter((value) => value === threshold || below(2));
    const isNumeric = kind < NodeKind.categoriesLeft;
    emit(kind, col, child, isNumeric ? threshold : tree.extras.length);
    if (!isNumeric) tree.extras.push(listed.length, ...listed);
    size += 2;
    const [left, right] = [grow(child, depth - 1), grow(child + 1, depth - 1)];
    const goesLeft = (x) => {
      if (!isNumeric) return listed.includes(x) === (kind === NodeKind.categoriesLeft);
      return Number.isNaN(x) ? kind === NodeKind.missingLeft : x <= threshold;
    };
    return (row) => (goesLeft(row[col]) ? left(row) : right(row));
  }
  const leafOf = grow(0, mostDepth);
  const trees = {
    outputs: OUTPUTS,
    starts: Int32Array.of(0, size),
    kinds: Uint8Array.from(tree.kinds),
    features: Int32Array.from(tree.features),
    children: Int32Array.from(tree.children),
    values: Float64Array.from(tree.values),
    extras: Float64Array.from(tree.extras),
  };
  return { trees, leafOf };
}

function expectNaiveWalk(seed, rows, count, hasCategories, hasMissing, depth = 5) {
  const random = new Random(seed);
  const below = (end) => random.below(end);
  const grown = range(count, () => randomTree(below, hasCategories ? 4 : 2, depth));
  const trees = joinTrees(grown.map((tree) => tree.trees));
  const X = range(rows, () => range(COLS, () => (hasMissing && below(6) === 0 ? NaN : VALUES[below(10)])));
  const table = readRows('X', X, { missing: true });
  const from = below(count);
  const sums = X.map((row) =>
    range(OUTPUTS, (k) => grown.reduce((sum, { leafOf }) => sum + leafOf(row).adds[k], 0)),
  );
  const leaves = X.flatMap((row) =>
    grown.map(({ leafOf }, t) => trees.starts[t] + leafOf(row).node).slice(from),
  );
  expect(treesOf(COLS, OUTPUTS).accepts(trees)).toBe(true);
  expect(complete(sumTrees(trees, table)).toArray()).toEqual(sums);
  expect(Array.from(complete(findLeaves(trees, table, { from })))).toEqual(leaves);
}

onBothBackends('the tree predictor', () => {
  it('agrees with a recursive walk on every kind of node', async () => {
    const sizes = [fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 12 })];
    const cases = fc.tuple(fc.nat(), ...sizes, fc.boolean(), fc.boolean());
    await fc.assert(fc.property(cases, (args) => expectNaiveWalk(...args)));
  });

  it('takes more trees than it has lanes, and more rows than a batch', () => {
    expectNaiveWalk(1, 1, 600, true, true);
    expectNaiveWalk(2, 20_000, 2, false, false);
  });

  it('takes more trees than a job, and large ones', () => {
    expectNaiveWalk(3, 130, 1800, false, true);
    expectNaiveWalk(4, 3000, 3, true, true, 11);
  });
});

it.each([
  ['a child out of range', 'children', 0, 4],
  ['a cycle', 'children', 2, 1],
  ['a child before the root', 'children', 2, -1],
  ['a split with no child', 'children', 0, 0],
  ['a column out of range', 'features', 0, 2],
  ['an output out of range', 'features', 1, 2],
  ['an unknown kind', 'kinds', 0, 6],
  ['a NaN threshold', 'values', 0, NaN],
  ['an infinite leaf', 'values', 1, Infinity],
  ['a wide leaf past the end', 'values', 4, 3],
  ['a list of categories past the end', 'extras', 0, 4],
  ['a tree past the end', 'starts', 1, 6],
])('saved trees with %s are refused', (_, field, index, value) => {
  const { leaf, wideLeaf, missingLeft, categoriesLeft } = NodeKind;
  const trees = {
    outputs: 2,
    starts: Int32Array.of(0, 5),
    kinds: Uint8Array.of(missingLeft, leaf, categoriesLeft, leaf, wideLeaf),
    features: Int32Array.of(1, 1, 0, 0, 0),
    children: Int32Array.of(1, 0, 3, 0, 0),
    values: Float64Array.of(0.5, 1, 0, 1, 2),
    extras: Float64Array.of(1, 7, 0.5, 0.5),
  };
  expect(treesOf(2, 2).accepts(trees)).toBe(true);
  trees[field][index] = value;
  expect(treesOf(2, 2).accepts(trees)).toBe(false);
});
