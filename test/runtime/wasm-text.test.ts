import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromWasmText, toWasmText } from '../../src/runtime/wasm-text.js';

test('any bytes come back from their text', async () => {
  await fc.assert(
    fc.property(fc.uint8Array(), (bytes) => void expect(fromWasmText(toWasmText(bytes))).toEqual(bytes)),
  );
});

test('every byte is spelt in characters that a string and a page need not escape', () => {
  const bytes = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  expect(toWasmText(bytes)).toMatch(/^[!-~]+$/);
  expect(toWasmText(bytes)).not.toMatch(/["'`\\$<]/);
  expect(fromWasmText(toWasmText(bytes))).toEqual(bytes);
});
