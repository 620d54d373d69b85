// One thread's room for searching features, and the best split that it has found.
import { atF64, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { classes } from './plan';
import { SORT_SPARE } from './sort';

/** The i32 fields at the start of a lane. */
export enum Best {
  feature,
  /** The greatest rank that goes left, and the least that goes right. */
  lastLeft,
  firstRight,
  missing,
  /** 1 once a feature was seen to vary in the node. */
  sawVariation,
}

/** The f64 fields, which follow them. */
export enum BestMeasure {
  /** −1 until a split is found. */
  grade = 3,
  /** Only of a random split. */
  threshold,
  end,
}

/** The most cells in a histogram: with more, it would leave the first-level cache. */
export const MOST_CELLS: i32 = 4096;

export let best: usize = 0;
/** The least and the greatest of `keys`. */
export let range: usize = 0;
export let keys: usize = 0;
export let order: usize = 0;
/** Room for a sort, and afterwards for an f64 for each row. */
export let spare: usize = 0;
export let classSums: usize = 0;
/** Each has an entry for every cell of a histogram. */
export let cellWeights: usize = 0;
export let cellLabels: usize = 0;
export let cellKeys: usize = 0;
export let cellCounts: usize = 0;

function keyRoom(capacity: i32): i32 {
  return (capacity >> 1) + 10;
}

/** The f64 in a lane for nodes of up to `capacity` rows. */
export function laneSize(capacity: i32): i32 {
  return (
    <i32>BestMeasure.end + 1 + 2 * classes + 3 * MOST_CELLS + 2 * keyRoom(capacity) + capacity + SORT_SPARE
  );
}

export function useLane(address: usize, capacity: i32): void {
  best = address;
  range = atF64(address, BestMeasure.end);
  classSums = atF64(range, 1);
  cellWeights = atF64(classSums, 2 * classes);
  cellLabels = atF64(cellWeights, MOST_CELLS);
  cellKeys = atF64(cellLabels, MOST_CELLS);
  cellCounts = atF64(cellKeys, MOST_CELLS >> 1);
  keys = atF64(cellCounts, MOST_CELLS >> 1);
  order = atF64(keys, keyRoom(capacity));
  spare = atF64(order, keyRoom(capacity));
}

export function forgetBest(): void {
  setF64(best, BestMeasure.grade, -1);
  setI32(best, Best.sawVariation, 0);
}

/** Takes over the split of another lane, if that is better. */
export function adoptBetter(other: usize): void {
  if (getI32(other, Best.sawVariation) != 0) setI32(best, Best.sawVariation, 1);
  if (getF64(other, BestMeasure.grade) <= getF64(best, BestMeasure.grade)) return;
  for (let field = 0; field < <i32>Best.sawVariation; field++) setI32(best, field, getI32(other, field));
  setF64(best, BestMeasure.grade, getF64(other, BestMeasure.grade));
  setF64(best, BestMeasure.threshold, getF64(other, BestMeasure.threshold));
}
