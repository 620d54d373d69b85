import { Standardizing } from '../../assembly/table/standardize.js';
import { firstNonFinite } from '../core/floats.js';
import { largestOf } from '../core/lists.js';
import { batchRows } from '../core/transfer.js';
import { unitFactor } from '../linalg/blocks/arrange.js';
import type { Block } from '../runtime/block.js';
import { NumericalError, overflowError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';

export function tooLarge(): NumericalError {
  return overflowError('The result', 'Rescale X.');
}

export interface Centred {
  /** In the original units. */
  mean: Float64Array;
  /** The power of two by which the whole table was multiplied. */
  factor: number;
  /** Each column's sum of squares, as it now stands. */
  squares: Float64Array;
}

/** Centres the columns of a dense table, and scales all alike so that their squares neither overflow nor vanish. */
export function* centre(ws: Workspace, table: Block): Work<Centred> {
  const { rows, cols } = table;
  const height = batchRows(table);
  const origin = ws.read(table.address, cols);
  const mapping = ws.block(3, cols);
  const job = ws.record(Standardizing, {
    table: table.address,
    rows,
    cols,
    batchRows: height,
    mapping: mapping.address,
    weights: 0,
    totalWeight: rows,
    weighRows: 0,
    lastColumn: 0,
  });
  ws.write(mapping.at(0), origin);
  const batches = { count: Math.ceil(rows / height), cost: 6 * height * cols };
  const survey = yield* ws.sum('surveyBatches', batches, 2 * cols + 1, job);
  if (firstNonFinite(survey) >= 0) throw tooLarge();
  const factor = unitFactor(largestOf(survey));
  ws.write(mapping.at(1), survey.fill(factor, cols).subarray(0, 2 * cols));
  const squares = yield* ws.sum('standardizeRows', { count: rows, cost: 6 * cols, least: 32 }, cols, job);
  return { mean: origin.map((start, j) => start + survey[j]), factor, squares };
}
