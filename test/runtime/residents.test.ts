import { expect, test, vi } from 'vitest';
import { Allocator } from '../../src/runtime/allocator.js';
import { PAGE_BYTES } from '../../src/runtime/backend.js';
import { Engine } from '../../src/runtime/engine.js';
import { CapacityError } from '../../src/runtime/errors.js';
import { Residents } from '../../src/runtime/residents.js';
import { Workspace } from '../../src/runtime/workspace.js';
import { range } from '../support/index.js';

const MIB = 2 ** 20;

/** An engine whose host grants `granted` pages of the 40 that it may ask for. */
function smallEngine(granted = 40) {
  let heap = new Float64Array(0);
  const resize = (pages) => {
    if (pages > granted) throw new RangeError('no room');
    const resized = new Float64Array((pages * PAGE_BYTES) / 8);
    resized.set(heap.subarray(0, resized.length));
    return (heap = resized);
  };
  return new Engine({ name: 'js', kernelsOf: () => ({}), maxPages: 40, resize });
}

function inWorkspace(engine, body) {
  const ws = new Workspace(engine);
  try {
    return body(ws);
  } finally {
    ws.close();
  }
}

/** Uses the resident of `key`, and says whether it had to be written. */
function wasCopied(engine, key, bytes = MIB) {
  const fill = vi.fn();
  inWorkspace(engine, (ws) => ws.resident(key, bytes, fill));
  return fill.mock.calls.length > 0;
}

test('a model is copied once, and is not lent between calls', () => {
  const [engine, first, second] = [smallEngine(), {}, {}];
  expect([first, second, first, second].map((key) => wasCopied(engine, key))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(engine.lent).toBe(0);
});

test.each([40, 30])(
  'an idle model gives way to a job that needs its room, with %i pages to be had',
  (granted) => {
    const [engine, key] = [smallEngine(granted), {}];
    wasCopied(engine, key, 16 * PAGE_BYTES);
    inWorkspace(engine, (ws) => ws.bytes((granted - 15) * PAGE_BYTES));
    expect(wasCopied(engine, key)).toBe(true);
  },
);

test('a model in use stays, even when a job is refused for it', () => {
  const [engine, key] = [smallEngine(), {}];
  inWorkspace(engine, (running) => {
    running.resident(key, MIB, () => undefined);
    expect(wasCopied(engine, key)).toBe(false);
    expect(() => inWorkspace(engine, (ws) => ws.bytes(2 * MIB))).toThrow(CapacityError);
    expect(wasCopied(engine, key)).toBe(false);
  });
});

test('a memory that shrinks forgets its models', () => {
  const [engine, key] = [smallEngine(), {}];
  wasCopied(engine, key);
  engine.heap = engine.backend.resize(2);
  expect(wasCopied(engine, key)).toBe(true);
});

test('a model that fails to be written is not kept', () => {
  const [engine, key] = [smallEngine(), {}];
  const fail = () => expect.fail('half written');
  expect(() => inWorkspace(engine, (ws) => ws.resident(key, MIB, fail))).toThrow('half written');
  expect(wasCopied(engine, key)).toBe(true);
});

test('past the bounds, the least recently used leave first', () => {
  const allocator = new Allocator(0);
  const residents = new Residents(allocator);
  const copied = [];
  const use = (key, bytes) => residents.leave(residents.enter(key, bytes, () => copied.push(key.name)));
  const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ name }));
  for (const key of [a, b, a, c, a, b]) use(key, 100 * MIB);
  expect(copied).toEqual(['a', 'b', 'c', 'b']);
  for (const key of range(2000, () => ({}))) use(key, 64);
  expect(allocator.lent).toBe(1024 * 64);
});
