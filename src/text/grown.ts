import { CapacityError } from '../runtime/errors.js';

const MOST_ENTRIES = 2 ** 29;

/** `array` if it has `length` entries; otherwise a copy with room to spare. */
export function grown<List extends Int32Array | Uint16Array>(array: List, length: number): List {
  if (length <= array.length) return array;
  if (length > MOST_ENTRIES)
    throw new CapacityError(
      `The documents need more than ${MOST_ENTRIES} counts or characters of terms. Use fewer, or a narrower ngramRange.`,
    );
  const larger = new (array.constructor as new (length: number) => List)(Math.min(2 * length, MOST_ENTRIES));
  larger.set(array);
  return larger;
}
