// The rows of each leaf, a shard at a time.
import { addF64, getF64, getI32, getU8, setI32 } from '../machine/memory';
import { addressIn, countIn } from '../words';
import { Binned, Feature, featureAt, Growth, rangeAt } from './layout';

/**
 * Keeps in `leaf` the rows whose code in `col` has 0 in `sides`, and gives `right` those with 1. Each row is
 * written at both ends of the gap and one end moves on, which needs no branch.
 */
export function partitionLeaf(
  from: i32,
  to: i32,
  growth: usize,
  leaf: i32,
  right: i32,
  col: i32,
  sides: usize,
): void {
  const table = addressIn(growth, Growth.table);
  const order = addressIn(growth, Growth.order);
  const rows = countIn(table, Binned.rows);
  const codes = addressIn(featureAt(table, col), Feature.column);
  for (let shard = from; shard < to; shard++) {
    const range = rangeAt(growth, leaf, shard);
    const start = getI32(range, 0);
    const end = getI32(range, 1);
    const shift = start < rows ? rows : -rows;
    let low = start + shift;
    let high = end + shift - 1;
    for (let k = start; k < end; k++) {
      const row = getI32(order, k);
      const side = getI32(sides, getU8(codes, row));
      setI32(order, low, row);
      setI32(order, high, row);
      low += 1 - side;
      high -= side;
    }
    setI32(range, 0, start + shift);
    setI32(range, 1, low);
    setI32(rangeAt(growth, right, shard), 0, low);
    setI32(rangeAt(growth, right, shard), 1, end + shift);
  }
}

/** Adds each leaf's value to the scores of its rows, which lie `step` values apart. */
export function addLeafValues(
  from: i32,
  to: i32,
  growth: usize,
  values: usize,
  leaves: i32,
  scores: usize,
  step: i32,
): void {
  const order = addressIn(growth, Growth.order);
  for (let shard = from; shard < to; shard++) {
    for (let leaf = 0; leaf < leaves; leaf++) {
      const value = getF64(values, leaf);
      const range = rangeAt(growth, leaf, shard);
      for (let k = getI32(range, 0), end = getI32(range, 1); k < end; k++) {
        const at = getI32(order, k) * step;
        addF64(scores, at, value);
      }
    }
  }
}
