// A k-d tree (Friedman, Bentley and Finkel 1977) that is only an order of the points.
//
// The tree is complete, and node k has the children 2k and 2k + 1, from the root 1. The nodes of a level share the
// strips out evenly. Each inner node has a record of its children's bounding boxes, laid out for `measureBoxes`, and
// then their least row numbers. The boxes are taken from the points, so a search is exact in any order.
import { isBelow, least, measureBoxes, most } from '../machine/distance';
import { lesser, quotient } from '../machine/integer';
import { atF64, atI32, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { addressIn, countIn } from '../words';
import { begin, finish, mayWant, offerStrip } from './nearest';
import { measureOf, queryOf, Search, stripCount } from './search';

/** Points from which the widest column of a node is judged. */
const SAMPLED = 16;

export function recordValues(cols: i32): i32 {
  return 4 * cols + 2;
}

/** The first strip of the node at that place in a level of `width` nodes. */
function firstStrip(strips: i32, width: i32, place: i32): i32 {
  return <i32>Math.floor((<f64>strips * <f64>place) / <f64>width);
}

/** Splits nodes [from, to) of a level at the median of their widest column. `keys` has room for a value a row. */
export function splitNodes(
  from: i32,
  to: i32,
  width: i32,
  rows: usize,
  count: i32,
  cols: i32,
  order: usize,
  keys: usize,
): void {
  const strips = (count + 7) >> 3;
  for (let place = from; place < to; place++) {
    const first = 8 * firstStrip(strips, width, place);
    const size = lesser(count, 8 * firstStrip(strips, width, place + 1)) - first;
    const ids = atI32(order, first);
    const column = atF64(rows, widestColumn(rows, cols, ids, size));
    for (let i = 0; i < size; i++) setF64(keys, first + i, getF64(column, getI32(ids, i) * cols));
    select(atF64(keys, first), ids, size, 8 * firstStrip(strips, 2 * width, 2 * place + 1) - first);
  }
}

function widestColumn(rows: usize, cols: i32, ids: usize, size: i32): i32 {
  const step = quotient(size, size > 1024 ? 8 * SAMPLED : SAMPLED) + 1;
  let widest = 0;
  let width: f64 = 0;
  for (let j = 0; j < cols; j++) {
    let low: f64 = Infinity;
    let high: f64 = -Infinity;
    for (let i = 0; i < size; i += step) {
      const value = getF64(rows, getI32(ids, i) * cols + j);
      low = least(low, value);
      high = most(high, value);
    }
    if (high - low > width) widest = j;
    width = most(width, high - low);
  }
  return widest;
}

/** Moves the `rank` least keys to the front, with their ids. */
function select(keys: usize, ids: usize, size: i32, rank: i32): void {
  let place: f64 = 0;
  for (let low = 0, high = size; low < rank && rank < high;) {
    // Pivots from places that wander by the golden ratio, which no order of the rows keeps in step with.
    place += 0.6180339887;
    place -= Math.floor(place);
    const third = <f64>(high - low) / 3;
    const a = getF64(keys, low + <i32>Math.floor(place * third));
    const b = getF64(keys, low + <i32>Math.floor((place + 1) * third));
    const c = getF64(keys, high - 1 - <i32>Math.floor(place * third));
    const pivot = most(least(a, b), least(most(a, b), c));
    let middle = partition(keys, ids, low, high, pivot, 0);
    if (middle == low) middle = lesser(rank, partition(keys, ids, low, high, pivot, 1));
    if (middle <= rank) low = middle;
    else high = middle;
  }
}

/** Moves the keys below the pivot, or if `takesEqual` those not above it, to the front, without a branch on them. */
function partition(keys: usize, ids: usize, low: i32, high: i32, pivot: f64, takesEqual: i32): i32 {
  for (let i = low; i < high; i++) {
    const key = getF64(keys, i);
    const id = getI32(ids, i);
    setF64(keys, i, getF64(keys, low));
    setI32(ids, i, getI32(ids, low));
    setF64(keys, low, key);
    setI32(ids, low, id);
    low += takesEqual == 1 ? 1 - isBelow(pivot, key) : isBelow(key, pivot);
  }
  return low;
}

/** Writes the boxes of nodes [from, to) of a level into their parents' records. The level below must be done. */
export function boundNodes(from: i32, to: i32, width: i32, search: usize, boxes: usize, leaves: i32): void {
  const cols = countIn(search, Search.cols);
  const strips = stripCount(search);
  for (let place = from; place < to; place++) {
    const own = atF64(boxes, (width + place) * recordValues(cols));
    const box = atF64(boxes, ((width + place) >> 1) * recordValues(cols) + (place & 1));
    if (width == leaves) {
      const end = lesser(countIn(search, Search.count), 8 * firstStrip(strips, width, place + 1));
      boundPoints(search, 8 * firstStrip(strips, width, place), end, box);
      continue;
    }
    for (let j = 0; j < recordValues(cols); j += 2) {
      const left = getF64(own, j);
      const right = getF64(own, j + 1);
      setF64(box, j, j & 2 ? most(left, right) : least(left, right));
    }
  }
}

function boundPoints(search: usize, first: i32, end: i32, box: usize): void {
  const cols = countIn(search, Search.cols);
  const panels = addressIn(search, Search.panels);
  for (let j = 0; j < cols; j++) {
    let low: f64 = Infinity;
    let high: f64 = -Infinity;
    for (let i = first; i < end; i++) {
      const value = getF64(panels, (i & ~3) * cols + (i & 3) + 4 * j);
      low = least(low, value);
      high = most(high, value);
    }
    setF64(box, 4 * j, low);
    setF64(box, 4 * j + 2, high);
  }
  let id = countIn(search, Search.count);
  for (let i = first; i < end; i++) id = lesser(id, getI32(addressIn(search, Search.ids), i));
  setF64(box, 4 * cols, <f64>id);
}

/** Searches a tree of that many leaves for queries [from, to). Returns the number of strips that it measured. */
export function descendQueries(
  from: i32,
  to: i32,
  scratch: usize,
  search: usize,
  boxes: usize,
  leaves: i32,
): i32 {
  let measured = 0;
  for (let i = from; i < to; i++) {
    begin(search, i);
    measured += descend(search, i, boxes, leaves, 1, scratch);
    finish(search, i);
  }
  return measured;
}

function descend(search: usize, i: i32, boxes: usize, leaves: i32, node: i32, scratch: usize): i32 {
  if (node >= leaves) {
    const first = firstStrip(stripCount(search), leaves, node - leaves);
    const end = firstStrip(stripCount(search), leaves, node - leaves + 1);
    for (let strip = first; strip < end; strip++) offerStrip(search, i, strip, scratch);
    return end - first;
  }
  const cols = countIn(search, Search.cols);
  const record = atF64(boxes, node * recordValues(cols));
  const ids = atF64(record, 4 * cols);
  measureBoxes(measureOf(search), queryOf(search, i), record, cols, scratch);
  const left = getF64(scratch, 0);
  const right = getF64(scratch, 1);
  const near = left == right ? isBelow(getF64(ids, 1), getF64(ids, 0)) : isBelow(right, left);
  let measured = 0;
  if (mayWant(search, i, least(left, right), <i32>getF64(ids, near)))
    measured += descend(search, i, boxes, leaves, 2 * node + near, scratch);
  if (mayWant(search, i, most(left, right), <i32>getF64(ids, 1 - near)))
    measured += descend(search, i, boxes, leaves, 2 * node + 1 - near, scratch);
  return measured;
}
