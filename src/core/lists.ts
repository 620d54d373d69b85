// Small reductions and searches over lists of numbers.
import { isList } from './describe.js';

export function sumOf(list: ArrayLike<number>): number {
  // A loop that meets one kind of array stays fast.
  const values = list instanceof Float64Array ? list : new Float64Array(list);
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum;
}

/** 0, 1, …, count − 1. */
export function upTo(count: number): Int32Array {
  const places = new Int32Array(count);
  for (let i = 0; i < count; i++) places[i] = i;
  return places;
}

/** The largest |value|, or 0. */
export function largestOf(values: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, Math.abs(values[i]));
  return largest;
}

/** The first, where several are equal. */
export function indexOfLargest(values: Float64Array): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** Keeps `list` in rising order of its keys. The item goes before its equals. */
export function insertSorted<Item>(list: Item[], item: Item, keyOf: (item: Item) => number): void {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyOf(list[middle]) < keyOf(item)) low = middle + 1;
    else high = middle;
  }
  list.splice(low, 0, item);
}

/** The length of a saved field that has not been checked yet: 0 if it is no list. */
export function lengthOf(field: unknown): number {
  return isList(field) ? field.length : 0;
}
