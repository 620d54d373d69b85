// Fits a screen to a sample of the points. Any grid gives exact answers: these choices decide only the speed.
import { Measure } from '../../assembly/distance/measure.js';
import { Grid } from '../../assembly/distance/screen.js';
import { upTo } from '../core/lists.js';
import type { Block } from '../runtime/block.js';
import type { Workspace } from '../runtime/workspace.js';
import type { Metric } from './metric.js';

export interface ScreenGrid {
  /** The fields of `Grid`, with a centre for each of `columns`. */
  values: Float64Array;
  columns: Int32Array;
}

/** The rows of a sample whose median centres each column. */
const CENTRING_ROWS = 15;
/** The share of the spread that may be left out, and the share of the columns that this must save. */
const LOST_SPREAD = 0.02;
const LEAST_SAVING = 1 / 8;

/** The grid spans twice what nearly all rows need, so that a few outliers do not make it coarse. */
export function gridOf(ws: Workspace, sample: Block, { measure }: Metric): ScreenGrid {
  const { rows, cols } = sample;
  const cells = ws.heap.subarray(sample.address / 8);
  const few = new Float64Array(CENTRING_ROWS);
  const centres = new Float64Array(cols).map((_, j) => {
    for (let i = 0; i < CENTRING_ROWS; i++) few[i] = cells[i * cols + j];
    return few.sort()[CENTRING_ROWS >> 1];
  });
  const spans = new Float64Array(rows).map((_, i) => {
    let widest = 0;
    for (let j = 0; j < cols; j++) widest = Math.max(widest, Math.abs(cells[i * cols + j] - centres[j]));
    return widest;
  });
  spans.sort();
  const needed = spans[Math.floor(0.95 * rows)] || spans[rows - 1] || 1;
  const span = Math.min(Math.max(2 * needed, 1e-290), 1e290);
  const isManhattan = measure === (Measure.sizes as number);
  const spreadsOver = (from: number, to: number): Float64Array =>
    centres.map((centre, j) => {
      let sum = 0;
      for (let i = from; i < to; i++) {
        const gap = Math.min(Math.abs(cells[i * cols + j] - centre) / span, 1);
        sum += isManhattan ? gap : gap * gap;
      }
      return sum;
    });
  const columns = tellingColumns(spreadsOver(0, rows >> 1), spreadsOver(rows >> 1, rows));
  const values = new Float64Array(Grid.centres + columns.length);
  values[Grid.levels] = Math.min(16000, Math.floor(Math.sqrt(2 ** 30 / columns.length)));
  values[Grid.scale] = values[Grid.levels] / span;
  columns.forEach((column, j) => (values[Grid.centres + j] = centres[column]));
  return { values, columns };
}

/**
 * The columns that hold nearly all of the spread. One half of the sample ranks them and the other counts the loss,
 * since columns that are rarely set, such as words, can look idle in a sample and yet matter together.
 */
function tellingColumns(ranking: Float64Array, spreads: Float64Array): Int32Array {
  const cols = spreads.length;
  const order = upTo(cols).sort((a, b) => ranking[a] - ranking[b]);
  // A few very wide columns part the rows into clumps, within which the others decide; so none counts for much.
  const cap = spreads.slice().sort()[Math.floor(0.75 * (cols - 1))];
  let allowed = LOST_SPREAD * spreads.reduce((total, spread) => total + Math.min(spread, cap), 0);
  let idle = 0;
  while (idle < cols && (allowed -= spreads[order[idle]]) >= 0) idle++;
  return order.slice(idle < LEAST_SAVING * cols || idle === cols ? 0 : idle).sort();
}
