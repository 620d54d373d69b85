// Ranks the columns of a table once, so that every later sort is one of small whole numbers. See plan.ts for the layout.
//
// The bits of an f64, with all but the sign flipped in a negative one, order as the numbers do. Values are sorted
// by their high word, and then only the runs that share one by their low word.
import { lesser } from '../machine/integer';
import { bitLength, keyRange } from '../machine/keys';
import { atF64, atI32, getF64, getI32, setF64, setI32, setU16 } from '../machine/memory';
import { hasNarrowRanks, missingRanks, orders, ranksOf, readTable, rows, valuesOf } from './plan';
import { SORT_SPARE, sortKeys } from './sort';

/** Above the high word of every finite number. */
const MISSING_KEY: i32 = 0x7ff00000;

/** A lane's scratch for ranking, in f64. */
export function rankScratch(count: i32): i32 {
  return 2 * count + (count >> 1) + SORT_SPARE + 32;
}

/** Replaces the values of the columns [from, to) with the distinct ones, and fills in the rest of `table`. */
export function rankColumns(from: i32, to: i32, scratch: usize, table: usize): void {
  readTable(table);
  for (let column = from; column < to; column++) rankColumn(column, scratch);
}

/** The lanes [from, to), which have a scratch each, rank `each` of the columns [first, end). */
export function rankInLanes(
  from: i32,
  to: i32,
  scratch: usize,
  table: usize,
  first: i32,
  end: i32,
  each: i32,
): void {
  readTable(table);
  rankColumns(
    first + from * each,
    lesser(end, first + to * each),
    atF64(scratch, from * rankScratch(rows)),
    table,
  );
}

function rankColumn(column: i32, scratch: usize): void {
  const sorted = scratch;
  const order = orders == 0 ? atF64(sorted, rows) : atI32(orders, column * rows);
  const sorting = atF64(sorted, rows + (rows >> 1) + 1);
  const values = valuesOf(column);
  const present = sortHighWords(values, order, sorting);
  for (let k = 0; k < present; k++) setF64(sorted, k, getF64(values, getI32(order, k)));
  sortLowWords(sorted, present, order, values, sorting);
  setI32(missingRanks, column, assignRanks(sorted, present, order, column));
}

/** `sorting` holds a range, then the keys, then the sort's spare room. */
function keysIn(sorting: usize): usize {
  return atI32(sorting, 2);
}

function sortHeldKeys(sorting: usize, n: i32, differing: i32, order: usize): void {
  const shared = differing == 0 ? 0 : bitLength(differing & -differing) - 1;
  keyRange(keysIn(sorting), n, sorting);
  sortKeys(keysIn(sorting), n, sorting, shared, order, atF64(sorting, (n >> 1) + 10));
}

/** Returns how many values are not missing. */
function sortHighWords(values: usize, order: usize, sorting: usize): i32 {
  const n = rows;
  const keys = keysIn(sorting);
  let present = 0;
  let differing = 0;
  for (let i = 0; i < n; i++) {
    // Adding 0 turns −0 into 0.
    const value = getF64(values, i) + 0;
    setF64(values, i, value);
    const high = getI32(atF64(values, i), 1);
    const key = value == value ? high ^ ((high >> 31) >>> 1) : MISSING_KEY;
    setI32(keys, i, key);
    present += value == value ? 1 : 0;
    differing |= key ^ getI32(keys, 0);
  }
  sortHeldKeys(sorting, n, differing, order);
  return present;
}

/** `moves` is room for n i32. */
function sortLowWords(sorted: usize, n: i32, order: usize, moves: usize, sorting: usize): void {
  for (let k = 1; k < n; k++) {
    if (getF64(sorted, k) >= getF64(sorted, k - 1)) continue;
    const high = getI32(atF64(sorted, k), 1);
    let start = k;
    while (start > 0 && getI32(atF64(sorted, start - 1), 1) == high) start--;
    while (k < n && getI32(atF64(sorted, k), 1) == high) k++;
    sortRun(atF64(sorted, start), k - start, atI32(order, start), moves, sorting);
  }
}

function sortRun(run: usize, n: i32, order: usize, moves: usize, sorting: usize): void {
  const keys = keysIn(sorting);
  const flip = (getI32(run, 1) >> 31) ^ (1 << 31);
  let differing = 0;
  for (let i = 0; i < n; i++) {
    setI32(keys, i, getI32(atF64(run, i), 0) ^ flip);
    differing |= getI32(keys, i) ^ getI32(keys, 0);
  }
  sortHeldKeys(sorting, n, differing, moves);
  for (let k = 0; k < n; k++) {
    const i = getI32(moves, k);
    setI32(atF64(run, k), 0, getI32(keys, i) ^ flip);
    setI32(moves, k, getI32(order, i));
  }
  for (let k = 0; k < n; k++) setI32(order, k, getI32(moves, k));
}

/** Returns the rank of a missing value. */
function assignRanks(sorted: usize, present: i32, order: usize, column: i32): i32 {
  const values = valuesOf(column);
  const ranks = ranksOf(column);
  const isNarrow = hasNarrowRanks();
  let rank = -1;
  let previous: f64 = NaN;
  for (let k = 0; k < present; k++) {
    const value = getF64(sorted, k);
    rank += value != previous ? 1 : 0;
    previous = value;
    setF64(values, rank, value);
    setRank(ranks, isNarrow, getI32(order, k), rank);
  }
  setF64(values, ++rank, NaN);
  for (let k = present; k < rows; k++) setRank(ranks, isNarrow, getI32(order, k), rank);
  return rank;
}

function setRank(ranks: usize, isNarrow: boolean, row: i32, rank: i32): void {
  if (isNarrow) setU16(ranks, row, rank);
  else setI32(ranks, row, rank);
}
