import { expect, test } from 'vitest';
import { gridOf } from '../../src/distance/grid.js';
import { metricOf } from '../../src/distance/metric.js';
import { Block } from '../../src/runtime/block.js';
import { complete } from '../../src/runtime/work.js';
import { withWorkspace } from '../../src/runtime/workspace.js';
import { randomRows, range } from '../support/index.js';

const [ROWS, COLS] = [128, 40];

/** The columns that a screen sketches, where `make` turns a standard normal value into the one at (i, j). */
function sketched(make) {
  const values = randomRows(ROWS, COLS).flatMap((row, i) => row.map((value, j) => make(value, i, j)));
  const metric = metricOf({ metric: 'euclidean', p: 2 }, COLS);
  const work = withWorkspace(function* (ws) {
    yield;
    return gridOf(ws, new Block(ws.put(values).address, ROWS, COLS), metric);
  });
  return [...complete(work).columns];
}

test('columns that hardly vary are left out of a screen', () => {
  expect(sketched((value, _, j) => (j % 2 ? 7 + value / 100 : value))).toEqual(range(COLS / 2, (j) => 2 * j));
});

test.each([
  ['alike', (value) => value],
  ['constant', () => 3],
  ['narrow beside one that parts two far clumps', (value, i, j) => (j === 0 ? 100 * (i % 2) : value)],
  ['each set in one row alone', (_, i, j) => Number(i === 3 * j + 1)],
])('columns that are %s are all kept', (_, make) => {
  expect(sketched(make)).toEqual(range(COLS));
});
