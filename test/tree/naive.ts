// CART by its definition, as the judge of a fitted tree: every cut of every column is tried on the node's own rows.
import { expect } from 'vitest';
import { NodeKind } from '../../assembly/tree/predict.js';
import { range } from '../support/index.js';

export const sum = (list) => list.reduce((total, value) => total + value, 0);

function classShares(rows) {
  const totals = new Map();
  for (const { y, weight } of rows) totals.set(y, (totals.get(y) ?? 0) + weight);
  const total = sum([...totals.values()]);
  return new Map([...totals].map(([label, weight]) => [label, weight / total]));
}

const weightOf = (rows) => sum(rows.map(({ weight }) => weight));
const meanOf = (rows, value) => sum(rows.map((row) => row.weight * value(row))) / weightOf(rows);

/** The rows' weight times their impurity. */
export function risk(rows, criterion) {
  if (criterion === 'squaredError') {
    const mean = meanOf(rows, ({ y }) => y);
    return sum(rows.map(({ y, weight }) => weight * (y - mean) ** 2));
  }
  const shares = [...classShares(rows).values()];
  const impurity = {
    gini: () => 1 - sum(shares.map((share) => share * share)),
    entropy: () => -sum(shares.map((share) => share * Math.log2(share))),
    error: () => 1 - Math.max(...shares),
  }[criterion]();
  return weightOf(rows) * impurity;
}

function divide(rows, column, threshold, missingLeft) {
  const goesLeft = ({ x }) => (Number.isNaN(x[column]) ? missingLeft : x[column] <= threshold);
  return [rows.filter(goesLeft), rows.filter((row) => !goesLeft(row))];
}

const valuesIn = (rows, column) =>
  [...new Set(rows.map(({ x }) => x[column]).filter((value) => !Number.isNaN(value)))].sort((a, b) => a - b);

/** The least risk of the two sides of any split that `isAllowed`; Infinity where there is none. */
function leastRisk(rows, criterion, isAllowed) {
  let least = Infinity;
  for (const column of range(rows[0].x.length)) {
    const hasMissing = rows.some(({ x }) => Number.isNaN(x[column]));
    for (const threshold of valuesIn(rows, column)) {
      for (const missingLeft of hasMissing ? [false, true] : [false]) {
        const sides = divide(rows, column, threshold, missingLeft);
        if (sides.every(isAllowed)) least = Math.min(least, sum(sides.map((side) => risk(side, criterion))));
      }
    }
  }
  return least;
}

/** Each node of the fitted tree, with its depth and the training rows that reach it. */
export function nodesOf(model, X, y, weights) {
  const { kinds, features, children, values } = model.grown().trees;
  const rows = X.map((x, i) => ({ x, y: y[i], weight: weights?.[i] ?? 1 })).filter(
    ({ weight }) => weight > 0,
  );
  const nodes = [{ rows, depth: 0 }];
  children.forEach((left, node) => {
    if (left === 0) return;
    const { rows, depth } = nodes[node];
    const sides = divide(rows, features[node], values[node], kinds[node] === NodeKind.missingLeft);
    Object.assign(nodes[node], { sides, left, column: features[node], threshold: values[node] });
    sides.forEach((side, k) => (nodes[left + k] = { rows: side, depth: depth + 1 }));
  });
  return nodes;
}

/** Every split is a best one, at the midpoint; every leaf had to be one, and predicts its own rows. */
export function expectBestSplits(model, X, y, weights) {
  const { criterion, maxDepth, minSamplesSplit, minSamplesLeaf, minWeightFractionLeaf, splitter } =
    model.options;
  const nodes = nodesOf(model, X, y, weights);
  const leastWeight = minWeightFractionLeaf * weightOf(nodes[0].rows) * (1 - 1e-13);
  const isAllowed = (side) => side.length >= minSamplesLeaf && weightOf(side) >= leastWeight;
  for (const { rows, depth, sides, column, threshold } of nodes) {
    const maySplit =
      depth < (maxDepth ?? Infinity) &&
      rows.length >= minSamplesSplit &&
      rows.some((row) => row.y !== rows[0].y);
    const least = maySplit && splitter === 'best' ? leastRisk(rows, criterion, isAllowed) : Infinity;
    if (!sides) {
      expect(least).toBe(Infinity);
      expectLeaf(model, rows);
      continue;
    }
    expect(maySplit && sides.every(isAllowed)).toBe(true);
    if (splitter === 'random') continue;
    expect(sum(sides.map((side) => risk(side, criterion))) - least).toBeLessThan(
      1e-9 * risk(rows, criterion),
    );
    const [low, high] = [valuesIn(sides[0], column).at(-1), valuesIn(sides[1], column)[0] ?? Infinity];
    expect(threshold + 0).toBe(low / 2 + high / 2 === high && high < Infinity ? low : low / 2 + high / 2 + 0);
  }
}

function expectLeaf(model, rows) {
  if (!model.classes)
    return expect(model.predict([rows[0].x])[0]).toBeCloseTo(
      meanOf(rows, ({ y }) => y),
      9,
    );
  const shares = classShares(rows);
  const { data } = model.predictProba([rows[0].x]);
  model.classes.forEach((label, code) => expect(data[code]).toBeCloseTo(shares.get(label) ?? 0, 12));
}
