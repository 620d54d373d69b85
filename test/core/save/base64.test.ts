import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromBase64, toBase64 } from '../../../src/core/save/base64.js';

function expectSameAsNode(bytes) {
  const text = Buffer.from(bytes).toString('base64');
  expect(toBase64(bytes)).toBe(text);
  expect(Buffer.compare(fromBase64(text), bytes)).toBe(0);
}

test("base64 agrees with Node's in both directions", () => {
  fc.assert(fc.property(fc.uint8Array(), expectSameAsNode));
});

test('more bytes than a call can take as arguments are encoded whole', () => {
  expectSameAsNode(Uint8Array.from({ length: 500_001 }, (_, i) => i * 7));
});
