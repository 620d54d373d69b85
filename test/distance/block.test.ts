import { expect, test } from 'vitest';
import { padded } from '../../assembly/distance/block.js';
import { Measure } from '../../assembly/distance/measure.js';
import { unload } from '../../src/core/transfer.js';
import { pack } from '../../src/distance/block.js';
import { Block } from '../../src/runtime/block.js';
import { distanceKit } from '../../src/runtime/embedded/distance.js';
import { complete } from '../../src/runtime/work.js';
import { withWorkspace } from '../../src/runtime/workspace.js';
import { onBothBackends, randomRows } from '../support/index.js';

const FOLDS = {
  squares: (sum, a, b) => sum + (a - b) * (a - b),
  products: (sum, a, b) => sum + a * b,
  sizes: (sum, a, b) => sum + Math.abs(a - b),
  largest: (sum, a, b) => Math.max(sum, Math.abs(a - b)),
};

onBothBackends('measureRows', () => {
  test.each(Object.entries(FOLDS))('%s have the bits of a plain loop', (name, fold) => {
    for (const [height, count, cols] of [
      [1, 1, 1],
      [7, 13, 3],
      [9, 70, 600],
    ]) {
      const [queries, points] = [randomRows(height, cols, 1), randomRows(count, cols, 2)];
      const measuring = withWorkspace(function* (ws) {
        const put = (rows) => new Block(ws.put(rows.flat()).address, rows.length, cols);
        const panels = yield* pack(ws, put(points));
        const out = ws.block(height, padded(count));
        const { measureRows } = ws.using(distanceKit).kernels;
        measureRows(
          0,
          height,
          Measure[name],
          put(queries).address,
          panels.address,
          count,
          cols,
          out.address,
          out.cols,
        );
        return yield* unload(ws, out.colRange(0, count));
      });
      expect(complete(measuring).toArray()).toEqual(
        queries.map((a) => points.map((b) => a.reduce((sum, value, j) => fold(sum, value, b[j]), 0))),
      );
    }
  });
});
