// Dealing rows into parts so that each class has its quota of each: all stratified splits work this way.
import type { EncodedLabels } from '../core/labels.js';
import { upTo } from '../core/lists.js';
import type { Random } from '../core/random.js';

/** 0 to count − 1, shuffled if there is a generator. */
export function rowOrder(count: number, random?: Random | null): Int32Array {
  const order = upTo(count);
  return random ? random.shuffle(order) : order;
}

export function classSizes({ classes, codes }: EncodedLabels): number[] {
  const sizes = classes.map(() => 0);
  for (let i = 0; i < codes.length; i++) sizes[codes[i]]++;
  return sizes;
}

/**
 * The part that each entry of `order` goes to. The rows of a class fill part 0 up to its quota, then part 1, and so
 * on; the quotas of a class must add up to its size at least.
 */
export function deal(
  order: Int32Array,
  { classes, codes }: EncodedLabels,
  quota: (code: number, part: number) => number,
): Int32Array {
  const filling = new Int32Array(classes.length).fill(-1);
  const room = new Int32Array(classes.length);
  const parts = new Int32Array(order.length);
  // In a loop of their own, these scattered reads overlap.
  for (let i = 0; i < order.length; i++) parts[i] = codes[order[i]];
  for (let i = 0; i < order.length; i++) {
    const code = parts[i];
    while (room[code] === 0) room[code] = quota(code, ++filling[code]);
    room[code]--;
    parts[i] = filling[code];
  }
  return parts;
}

/** The `rows` whose entry in `parts` is `part`, and the others, both in order. */
export function separate(rows: Int32Array, parts: Int32Array, part: number): [Int32Array, Int32Array] {
  let count = 0;
  for (let i = 0; i < parts.length; i++) count += Number(parts[i] === part);
  const [inside, outside] = [new Int32Array(count), new Int32Array(parts.length - count)];
  for (let i = 0, held = 0; i < parts.length; i++) {
    if (parts[i] === part) inside[held++] = rows[i];
    else outside[i - held] = rows[i];
  }
  return [inside, outside];
}
