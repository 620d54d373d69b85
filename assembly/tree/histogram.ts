// Where a feature has few ranks in a node, adding up the rows of each rank is faster than sorting them, and
// leaves fewer cuts to weigh. A cell is a rank, or a rank and a class.
import { sumSides } from '../machine/keys';
import { addF64, atF64, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { axpy, clear } from '../machine/vector';
import { cellCounts, cellKeys, cellLabels, cellWeights, keys, MOST_CELLS, order, spare } from './lane';
import { minLeaf } from './plan';
import { classWeights, rowLabels, rowWeights } from './survey';

/** Fills the lane's cells from its n keys, lists those that are not empty in `order`, and returns their number. */
export function fillCells(n: i32, least: i32, span: i32, present: i32): i32 {
  if (span == 2 && present == 0) return fillSides(n, least);
  const width = present == 0 ? 1 : present;
  clear(cellWeights, span * width);
  if (present == 0) addMoments(n, least, span);
  else addClasses(n, least, span * present, present);
  if (minLeaf > 1) countRows(n, least, span * width, present);

  const weights = cellWeights;
  const listed = order;
  const keyOfCell = cellKeys;
  const labels = cellLabels;
  let count = 0;
  for (let key = 0, cell = 0; key < span; key++) {
    for (let code = 0; code < width; code++, cell++) {
      setI32(listed, count, cell);
      setI32(keyOfCell, cell, least + key);
      if (present != 0) setI32(labels, cell, code);
      count += getF64(weights, cell) > 0 ? 1 : 0;
    }
  }
  return count;
}

/** The two cells of a feature with two ranks, as a random split has: their sums can stay in registers. */
function fillSides(n: i32, least: i32): i32 {
  sumSides(keys, n, least, rowWeights, cellWeights);
  sumSides(keys, n, least, rowLabels, cellLabels);
  if (minLeaf > 1) countRows(n, least, 2, 0);
  for (let side = 0; side < 2; side++) {
    setI32(order, side, side);
    setI32(cellKeys, side, least + side);
  }
  return 2;
}

function addMoments(n: i32, least: i32, span: i32): void {
  const ranks = keys;
  const weights = rowWeights;
  const moments = rowLabels;
  const weightSums = cellWeights;
  const momentSums = cellLabels;

  clear(momentSums, span);
  for (let i = 0; i < n; i++) {
    const cell = getI32(ranks, i) - least;
    addF64(weightSums, cell, getF64(weights, i));
    addF64(momentSums, cell, getF64(moments, i));
  }
}

/** Adding to a cell waits for the last addition to it, so where cells are few, rows take turns between four copies. */
function addClasses(n: i32, least: i32, cells: i32, present: i32): void {
  const ranks = keys;
  const weights = rowWeights;
  const codes = rowLabels;
  const sums = cellWeights;
  const step = 8 * cells <= n && 4 * cells <= MOST_CELLS ? cells : 0;
  clear(atF64(sums, cells), 3 * step);
  let i = 0;
  for (; i + 4 <= n; i += 4) {
    const a = (getI32(ranks, i) - least) * present + getI32(codes, i);
    const b = (getI32(ranks, i + 1) - least) * present + getI32(codes, i + 1) + step;
    const c = (getI32(ranks, i + 2) - least) * present + getI32(codes, i + 2) + 2 * step;
    const d = (getI32(ranks, i + 3) - least) * present + getI32(codes, i + 3) + 3 * step;
    addF64(sums, a, getF64(weights, i));
    addF64(sums, b, getF64(weights, i + 1));
    addF64(sums, c, getF64(weights, i + 2));
    addF64(sums, d, getF64(weights, i + 3));
  }
  for (; i < n; i++)
    addF64(sums, (getI32(ranks, i) - least) * present + getI32(codes, i), getF64(weights, i));
  if (step != 0) for (let copy = 1; copy < 4; copy++) axpy(1, atF64(sums, copy * step), sums, cells);
}

function countRows(n: i32, least: i32, cells: i32, present: i32): void {
  const counts = cellCounts;
  clear(counts, (cells + 1) >> 1);
  for (let i = 0; i < n; i++) {
    const key = getI32(keys, i) - least;
    const cell = present == 0 ? key : key * present + getI32(rowLabels, i);
    setI32(counts, cell, getI32(counts, cell) + 1);
  }
}

/**
 * Where most rows have rank 0, as in counts and images, only the others need sorting. Gives each of those a cell,
 * after the cells of rank 0, which hold what remains of the node's totals. Returns the number of cells, or 0 where
 * that would save too little.
 */
export function poolLeastRank(n: i32, present: i32): i32 {
  const ranks = keys;
  const others = spare;
  let count = 0;
  for (let i = 0; i < n; i++) {
    setI32(others, count, i);
    count += getI32(ranks, i) != 0 ? 1 : 0;
  }
  const pooled = present == 0 ? 1 : present;
  if (pooled + count > n - (n >> 2) || pooled + count > MOST_CELLS - 16) return 0;

  const weights = cellWeights;
  const labels = cellLabels;
  for (let cell = 0; cell < pooled; cell++) {
    setI32(cellKeys, cell, 0);
    setF64(weights, cell, present == 0 ? 1 : getF64(classWeights, cell));
    setI32(labels, cell, cell);
  }
  let moment: f64 = 0;
  for (let k = 0; k < count; k++) {
    const i = getI32(others, k);
    const weight = getF64(rowWeights, i);
    const code = present == 0 ? 0 : getI32(rowLabels, i);
    setI32(cellKeys, pooled + k, getI32(ranks, i));
    setF64(weights, pooled + k, weight);
    addF64(weights, code, -weight);
    if (present == 0) {
      setF64(labels, pooled + k, getF64(rowLabels, i));
      moment -= getF64(rowLabels, i);
    } else {
      setI32(labels, pooled + k, code);
    }
  }
  if (present == 0) setF64(labels, 0, moment);
  for (let cell = 0; cell < pooled; cell++) if (getF64(weights, cell) < 0) setF64(weights, cell, 0);
  if (minLeaf > 1) {
    for (let cell = 0; cell < pooled + count; cell++) setI32(cellCounts, cell, cell < pooled ? 0 : 1);
    setI32(cellCounts, 0, n - count);
  }
  return pooled + count;
}
