import { Grid } from '../../assembly/distance/screen.js';
import type { Block } from '../runtime/block.js';
import type { Workspace } from '../runtime/workspace.js';

/** The rows of a sample whose median centres each column. */
const CENTRING_ROWS = 15;

/**
 * The grid of levels for a screen, from a sample of the points. Any grid gives exact answers. This one spans twice
 * what nearly all rows need, so that a few outliers do not make it coarse.
 */
export function gridOf(ws: Workspace, sample: Block): Float64Array {
  const { rows, cols } = sample;
  const grid = new Float64Array(Grid.centres + cols);
  const spans = new Float64Array(rows);
  for (let j = 0; j < cols; j++) {
    const column = ws.column(sample.colRange(j));
    const centre = column.slice(0, CENTRING_ROWS).sort()[CENTRING_ROWS >> 1];
    grid[Grid.centres + j] = centre;
    for (let i = 0; i < rows; i++) spans[i] = Math.max(spans[i], Math.abs(column[i] - centre));
  }
  spans.sort();
  const span = 2 * (spans[Math.floor(0.95 * rows)] || spans[rows - 1] || 1);
  grid[Grid.levels] = Math.min(16000, Math.floor(Math.sqrt(2 ** 30 / cols)));
  grid[Grid.scale] = grid[Grid.levels] / Math.min(Math.max(span, 1e-290), 1e290);
  return grid;
}
