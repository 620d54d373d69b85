/** Below this, the built-in sort is faster than clearing and adding up the counts. */
const FEW_VALUES = 10_000;

/** Moves `source` to `target` in order of one 16-bit digit, and otherwise in the order that it had. */
function sortByDigit(source: Float64Array, target: Float64Array, place: number): void {
  const digits = new Uint16Array(source.buffer, source.byteOffset, 4 * source.length);
  const starts = new Int32Array(2 ** 16 + 1);
  for (let at = place; at < digits.length; at += 4) starts[digits[at] + 1]++;
  for (let digit = 1; digit < starts.length; digit++) starts[digit] += starts[digit - 1];
  for (let i = 0; i < source.length; i++) target[starts[digits[4 * i + place]]++] = source[i];
}

/** Sorts numbers other than NaN in place: by radix, since their bits are in the order of their magnitudes. */
export function sortFloats(values: Float64Array): Float64Array {
  if (values.length < FEW_VALUES) return values.sort();
  const spare = new Float64Array(values.length);
  for (let place = 0; place < 4; place += 2) {
    sortByDigit(values, spare, place);
    sortByDigit(spare, values, place + 1);
  }
  // The sign bit has put the negatives last, and falling. Two reversals bring them to the front, rising.
  let negatives = 0;
  for (values.reverse(); values[negatives] < 0 || Object.is(values[negatives], -0);) negatives++;
  values.subarray(negatives).reverse();
  return values;
}
