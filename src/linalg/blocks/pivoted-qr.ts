import { indexOfLargest } from '../../core/lists.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { indices } from './arrange.js';

export interface PivotedTriangle {
  /** Column k of R is column order[k] of the matrix. */
  order: number[];
  /** Upper triangular, over the memory of `columns`, with a row for each column taken. */
  r: Block;
}

/** Given the squared length left in each candidate, and which columns they are: the one to take, or −1 to stop. */
export type PivotRule = (remainders: Float64Array, columns: number[]) => number;

/** The column with most left over, until none has more than 1. */
function mostLeftOver(remainders: Float64Array): number {
  const best = indexOfLargest(remainders);
  return remainders[best] > 1 ? best : -1;
}

/**
 * QR with column pivoting (Businger and Golub, 1965) of the matrix whose columns are the rows of `columns`.
 * Each step takes one of the first `candidates`.
 */
export function* factorPivoted(
  ws: Workspace,
  columns: Block,
  candidates: number,
  choose: PivotRule = mostLeftOver,
): Work<PivotedTriangle> {
  const { kernels } = ws;
  const { rows: count, cols: length } = columns;
  const order = indices(count);
  const remainders = ws.put(order.map((j) => kernels.dot(columns.at(j), columns.at(j), length)));
  let rank = 0;
  for (; rank < Math.min(candidates, length); rank++) {
    const best = rank + choose(ws.read(remainders.at(rank), candidates - rank), order.slice(rank));
    if (best < rank) break;
    kernels.swap(columns.at(rank), columns.at(best), length);
    [order[rank], order[best]] = [order[best], order[rank]];

    const reflector = columns.at(rank, rank);
    const rest = columns.part(rank + 1, rank);
    const pivot = kernels.makeReflector(reflector, rest.cols);
    yield ws.each(
      'reflectAndMeasure',
      { count: rest.rows, cost: 6 * rest.cols },
      rest.address,
      rest.rowStep,
      rest.cols,
      reflector,
      remainders.at(rank + 1),
    );
    kernels.clear(reflector, rest.cols);
    ws.set(columns, rank, rank, pivot);
  }
  return { order, r: columns.t.rowRange(0, rank) };
}
