// The kernel matrix of some points, a row at a time as it is needed. When the room for rows is full, the oldest goes.
//
// In memory: the words below, 8 points of staging, the panels, each row's slot, each slot's row, and the slots.
import { padded } from '../distance/block';
import { lesser } from '../machine/integer';
import { atF64, atI32, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { addressIn, countIn } from '../words';
import { kernelBlock, KernelKind, packMembers, pointAt, Space } from './values';

enum Gram {
  space,
  members,
  width,
  count,
  slots,
  next,
  panels,
  slotOf,
}

/** Values that a Gram matrix takes, with room for `slots` rows: at least 2, and at most `count`. */
export function gramSize(count: i32, cols: i32, slots: i32): f64 {
  return 4 + 8 * <f64>cols + <f64>padded(count) * <f64>(cols + 1 + slots);
}

export function openGram(gram: usize, space: usize, members: usize, count: i32, slots: i32): void {
  const cols = countIn(space, Space.cols);
  const panels = atF64(gram, 4 + 8 * cols);
  const slotOf = atF64(panels, padded(count) * cols);
  packMembers(space, members, count, atF64(gram, 4), panels);
  setI32(gram, Gram.space, <i32>space);
  setI32(gram, Gram.members, <i32>members);
  setI32(gram, Gram.width, padded(count));
  setI32(gram, Gram.count, count);
  setI32(gram, Gram.slots, slots);
  setI32(gram, Gram.next, 0);
  setI32(gram, Gram.panels, <i32>panels);
  setI32(gram, Gram.slotOf, <i32>slotOf);
  for (let i = 0; i < 2 * padded(count); i++) setI32(slotOf, i, -1);
}

/** The address of row i. Row `spared`, if it is there, stays. */
export function gramRow(gram: usize, i: i32, spared: i32): usize {
  const width = countIn(gram, Gram.width);
  const slotOf = addressIn(gram, Gram.slotOf);
  let slot = getI32(slotOf, i);
  if (slot < 0) {
    const rowIn = atI32(slotOf, width);
    do {
      slot = countIn(gram, Gram.next);
      setI32(gram, Gram.next, (slot + 1) % countIn(gram, Gram.slots));
    } while (getI32(rowIn, slot) == spared);
    if (getI32(rowIn, slot) >= 0) setI32(slotOf, getI32(rowIn, slot), -1);
    setI32(rowIn, slot, i);
    setI32(slotOf, i, slot);
    fill(gram, i, 0, countIn(gram, Gram.count), atF64(slotOf, width * (1 + slot)));
  }
  return atF64(slotOf, width * (1 + slot));
}

/** Entry (i, i). `scratch` holds 8 values. */
export function gramDiagonal(gram: usize, i: i32, scratch: usize): f64 {
  if (countIn(addressIn(gram, Gram.space), Space.kind) == <i32>KernelKind.rbf) return 1;
  fill(gram, i, i & ~7, 8, scratch);
  return getF64(scratch, i & 7);
}

function fill(gram: usize, i: i32, first: i32, count: i32, out: usize): void {
  const space = addressIn(gram, Gram.space);
  const panels = atF64(addressIn(gram, Gram.panels), first * countIn(space, Space.cols));
  kernelBlock(space, pointAt(space, getI32(addressIn(gram, Gram.members), i)), 1, panels, count, out);
}

export const TABLE_ROWS = 16;

/** Rows and columns [from, to) of the whole matrix, as far as its diagonal. Scratch: TABLE_ROWS padded(count) values. */
export function fillTable(
  from: i32,
  to: i32,
  scratch: usize,
  space: usize,
  panels: usize,
  table: usize,
  count: i32,
): void {
  for (let first = from; first < to; first += TABLE_ROWS) {
    const end = lesser(first + TABLE_ROWS, to);
    kernelBlock(space, pointAt(space, first), end - first, panels, end, scratch);
    for (let j = 0; j < end; j++) {
      for (let i = first; i < end; i++) {
        const value = getF64(scratch, (i - first) * padded(end) + j);
        setF64(table, i * count + j, value);
        setF64(table, j * count + i, value);
      }
    }
  }
}
