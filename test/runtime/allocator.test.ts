import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { aligned, ALIGNMENT, Allocator } from '../../src/runtime/allocator.js';

const START = 1024;

/** The lowest address where `bytes` fit between the blocks in use. */
function lowestGap(blocks, bytes) {
  const ends = [START, ...blocks.map((block) => block.address + block.bytes)].sort((a, b) => a - b);
  return ends.find((at) =>
    blocks.every((block) => block.address + block.bytes <= at || block.address >= at + bytes),
  );
}

test('sizes are rounded up to whole cache lines', () => {
  expect([1, 64, 65, 2 ** 32 - 1].map(aligned)).toEqual([64, 64, 128, 2 ** 32]);
});

test('each block takes the lowest gap that holds it, whatever the order of releases', async () => {
  const moves = fc.array(fc.record({ release: fc.boolean(), n: fc.nat(9) }), { maxLength: 80, size: 'max' });
  await fc.assert(
    fc.property(moves, (sequence) => {
      const allocator = new Allocator(START);
      const blocks = [];
      for (const { release, n } of sequence) {
        if (release && blocks.length > 0) {
          const [{ address, bytes }] = blocks.splice(n % blocks.length, 1);
          allocator.release(address, bytes);
        } else {
          const bytes = (n + 1) * ALIGNMENT;
          const address = allocator.allocate(bytes);
          expect(address).toBe(lowestGap(blocks, bytes));
          blocks.push({ address, bytes });
        }
        expect(allocator.lent).toBe(blocks.reduce((sum, { bytes }) => sum + bytes, 0));
      }
    }),
  );
});

test('addresses go on past 2 GiB', () => {
  const allocator = new Allocator(0);
  allocator.allocate(3 * 2 ** 30);
  expect(allocator.allocate(64)).toBe(3 * 2 ** 30);
});
