// A leaf's histogram has three runs for each feature: the sums of its gradients, of its hessians and of its rows,
// each cumulative over the bins. The missing values come last, so a run ends with the leaf's total.
import { addToBins, BIN_STRIDE, GATHER_BYTES } from '../machine/bins';
import { lesser } from '../machine/integer';
import { atF64, atI32, atU8, getF64, getI32, setF64 } from '../machine/memory';
import { axpy, clear } from '../machine/vector';
import { ONE_ROW } from './gradients';
import { addressIn, countIn } from '../words';
import { Binned, Feature, featureAt, Growth, rangeAt } from './layout';
import { Search, searchFeature, Split, SPLIT_FIELDS } from './split';

/** The most features in a group. Their bins, 41 kB, stay in the nearest cache. */
export const MOST_WIDTH: i32 = 10;
/** Scratch for a thread, in f64: what `addToBins` needs, then the runs of one feature. */
export const HISTOGRAM_SCRATCH: i32 = ((GATHER_BYTES + MOST_WIDTH * BIN_STRIDE) >> 3) + 3 * 256;
/** The most rows whose packed hessians add up to less than 2⁵³. */
const MOST_PACKED: i32 = 32767;

function runLength(table: usize, col: i32): i32 {
  return getI32(featureAt(table, col), Feature.bins) + 1;
}

function runsOf(table: usize, histogram: usize, col: i32): usize {
  return atF64(histogram, getI32(featureAt(table, col), Feature.offset));
}

/** Writes one feature's packed bins as runs. */
function unpack(packed: usize, runs: usize, length: i32): void {
  const hessians = atF64(runs, length);
  const counts = atF64(hessians, length);
  const perRow = 1 / ONE_ROW;
  let gradient: f64 = 0;
  let both: f64 = 0;
  for (let b = 0; b < length; b++) {
    gradient += getF64(packed, 2 * b);
    both += getF64(packed, 2 * b + 1);
    const count = Math.floor(both * perRow);
    setF64(runs, b, gradient);
    setF64(hessians, b, both - count * ONE_ROW);
    setF64(counts, b, count);
  }
}

/** Writes the histogram of the features [first, end), which are one group, over a leaf's training rows. */
function build(scratch: usize, growth: usize, search: usize, first: i32, end: i32): void {
  const table = addressIn(growth, Growth.table);
  const histogram = addressIn(search, Search.histogram);
  const packed = atU8(scratch, GATHER_BYTES);
  const width = countIn(table, Binned.width);
  const codes = addressIn(featureAt(table, first), Feature.grouped);
  const pairs = addressIn(growth, Growth.pairs);
  const shards = countIn(growth, Growth.shards) - 1;
  const spareRuns = atU8(packed, MOST_WIDTH * BIN_STRIDE);
  for (let shard = 0, done = 0, pass = 0; shard < shards; pass++) {
    for (let col = first; col < end; col++)
      clear(atU8(packed, (col - first) * BIN_STRIDE), 2 * runLength(table, col));
    for (let room = MOST_PACKED; room > 0 && shard < shards;) {
      const range = rangeAt(growth, countIn(search, Search.leaf), shard);
      const start = getI32(range, 0) + done;
      const n = lesser(room, getI32(range, 1) - start);
      addToBins(atI32(addressIn(growth, Growth.order), start), n, codes, width, pairs, scratch);
      room -= n;
      done = room == 0 ? done + n : 0;
      if (room > 0) shard++;
    }
    for (let col = first; col < end; col++) {
      const runs = runsOf(table, histogram, col);
      unpack(atU8(packed, (col - first) * BIN_STRIDE), pass == 0 ? runs : spareRuns, runLength(table, col));
      if (pass > 0) axpy(1, spareRuns, runs, 3 * runLength(table, col));
    }
  }
}

function searchGroup(scratch: usize, growth: usize, search: usize, group: i32, first: i32, end: i32): void {
  const table = addressIn(growth, Growth.table);
  const allowed = addressIn(search, Search.allowed);
  const best = atF64(addressIn(search, Search.splits), group * SPLIT_FIELDS);
  setF64(best, Split.gain, 0);
  for (let col = first; col < end; col++) {
    const runs = runsOf(table, addressIn(search, Search.histogram), col);
    if (getI32(allowed, col) != 0) searchFeature(scratch, growth, search, col, runs, best);
  }
}

/**
 * For the groups of features [from, to): builds the histogram of the leaf of `built`, and finds its best split in
 * each group. `sibling`, unless it is 0, holds their parent's histogram, which becomes its own by subtraction.
 */
export function searchHistograms(
  from: i32,
  to: i32,
  scratch: usize,
  growth: usize,
  built: usize,
  sibling: usize,
): void {
  const table = addressIn(growth, Growth.table);
  const width = countIn(table, Binned.width);
  for (let group = from; group < to; group++) {
    const first = group * width;
    const end = lesser(first + width, countIn(table, Binned.cols));
    build(scratch, growth, built, first, end);
    if (countIn(built, Search.isWanted) != 0) searchGroup(scratch, growth, built, group, first, end);
    if (sibling == 0) continue;
    for (let col = first; col < end; col++) {
      const part = runsOf(table, addressIn(built, Search.histogram), col);
      axpy(-1, part, runsOf(table, addressIn(sibling, Search.histogram), col), 3 * runLength(table, col));
    }
    searchGroup(scratch, growth, sibling, group, first, end);
  }
}
