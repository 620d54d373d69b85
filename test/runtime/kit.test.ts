import { expect, test } from 'vitest';
import { baseKit } from '../../src/runtime/embedded/base.js';
import { defineKit } from '../../src/runtime/kit.js';
import { range } from '../support/index.js';
import { copying, inWorkspace, leftToWorkers, runningPool } from './threads.js';

test('a kit that loads after the workers have started runs at once, and then on workers too', async () => {
  await runningPool(2);
  const late = defineKit(baseKit.portable, baseKit.wasmText);
  for (const give of [(job) => job, leftToWorkers]) {
    const copied = await inWorkspace(function* (ws) {
      const target = ws.floats(16);
      yield give(copying(ws.using(late), ws.put(range(16)).address, target));
      return ws.read(target, 16);
    });
    expect([...copied]).toEqual(range(16));
  }
});
