// Dense points in a workspace, searched through a k-d tree or through a screen, whichever is quicker on them.
import { padded } from '../../assembly/distance/block.js';
import { recordValues } from '../../assembly/distance/kd-tree.js';
import { GROUP, screenScratch, sketchBytes } from '../../assembly/distance/screen.js';
import { COSINE } from '../../assembly/distance/search.js';
import { upTo } from '../core/lists.js';
import type { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { batchRows, loadBatch } from '../core/transfer.js';
import { Block } from '../runtime/block.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { gridOf, type ScreenGrid } from './grid.js';
import { normalize, putReals, type Metric } from './metric.js';
import { Kept, lendResults, putSearch, type Searcher, type SearchFields } from './searcher.js';

export type Algorithm = 'auto' | 'brute' | 'kdTree';

/** The most points in a leaf. */
const LEAF_POINTS = 32;
/** Up to this many points, measuring them all is quicker than sketching them. */
const FEW_POINTS = 128;
/** Queries that try a tree out, and the neighbours that each looks for. */
const TRIALS = 16;
const TRIAL_NEIGHBORS = 8;
/** Operations in a task of screening, a few milliseconds of them. */
const TASK_OPERATIONS = 4e8;

/** Readies a batch of rows for the metric. */
function prepare(ws: Workspace, { address, rows, cols }: Block, metric: Metric): void {
  if (metric.power !== COSINE) return;
  for (let i = 0, at = address >>> 3; i < rows; i++, at += cols) normalize(ws.heap, at, at + cols);
}

/** The address of rows [from, to) of `table`, checked and ready for the metric. */
export function loadRows(ws: Workspace, table: Rows, from: number, to: number, metric: Metric): number {
  const batch = ws.block(to - from, table.cols);
  loadBatch(ws, table, from, batch);
  prepare(ws, batch, metric);
  return batch.address;
}

export class DensePoints {
  readonly #points: Matrix;
  readonly #metric: Metric;
  readonly #laidOut = new Kept();
  readonly #sketched = new Kept();
  readonly #leaves: number;
  /** The row at each place in the tree. It outlasts the workspace's memory, since it is the costly part. */
  #order: Int32Array | null = null;
  #grid: ScreenGrid | null = null;
  /** Null until the tree has been tried. */
  #screens: boolean | null;

  constructor(points: Matrix, metric: Metric, algorithm: Algorithm) {
    const { rows, cols } = points;
    const mayPay = cols < 16 && rows > 2 ** Math.min(cols + 3, 15);
    const hasTree = algorithm === 'auto' ? mayPay : algorithm === 'kdTree';
    this.#points = points;
    this.#metric = metric;
    this.#leaves = hasTree ? 2 ** Math.max(0, Math.ceil(Math.log2(rows / LEAF_POINTS))) : 1;
    this.#screens = algorithm === 'kdTree' || rows <= FEW_POINTS ? false : hasTree ? null : true;
  }

  /** @internal */
  *open(ws: Workspace): Work<Searcher> {
    const { rows, cols } = this.#points;
    const leaves = this.#leaves;
    const own = ws.using(distanceKit);
    const boxesAt = 8 * padded(rows) * cols;
    const idsAt = boxesAt + 8 * leaves * recordValues(cols);
    const fieldsAt = (panels: number): SearchFields => ({
      measure: this.#metric.measure,
      cols,
      count: rows,
      panels,
      ids: panels + idsAt,
    });
    const panels = yield* this.#laidOut.enter(ws, idsAt + 4 * rows, (address) =>
      this.#layOut(ws, putSearch(ws, fieldsAt(address)), address, address + boxesAt, address + idsAt),
    );
    const points = fieldsAt(panels);
    const load: Searcher['load'] = (queries, from, to) => loadRows(ws, queries, from, to, this.#metric);
    this.#screens ??= !this.#treePays(ws, points, panels + boxesAt);
    if (!this.#screens) {
      const cost = (leaves > 1 ? 2000 : 4 * rows) * cols;
      return {
        points,
        load,
        run: (search, count) =>
          own.eachWithScratch('descendQueries', { count, cost }, 8 + cols, search, panels + boxesAt, leaves),
      };
    }
    return { load, ...(yield* this.#screen(ws, points)) };
  }

  *#screen(ws: Workspace, fields: SearchFields): Work<Omit<Searcher, 'load'>> {
    const { rows, cols } = this.#points;
    const own = ws.using(distanceKit);
    this.#grid ??= gridOf(ws, this.#sample(ws, FEW_POINTS), this.#metric);
    const { values, columns } = this.#grid;
    const columnsAt = values.byteLength;
    const sketchesAt = 32 * (columns.length + 1);
    const strips = padded(rows) / 8;
    const fieldsAt = (grid: number): SearchFields => ({
      ...fields,
      sketched: grid + columnsAt,
      sketchedCount: columns.length,
    });
    const grid = yield* this.#sketched.enter(
      ws,
      sketchesAt + strips * sketchBytes(columns.length),
      function* (address): Work {
        ws.write(address, values);
        ws.ints.set(columns, (address + columnsAt) / 4);
        const search = putSearch(ws, fieldsAt(address));
        yield own.each(
          'sketchStrips',
          { count: strips, cost: 64 * cols },
          search,
          address,
          address + sketchesAt,
        );
      },
    );
    return {
      points: fieldsAt(grid),
      run(search, count): Work {
        const share = Math.min(
          GROUP,
          count / ws.threads / 2,
          Math.max(16, TASK_OPERATIONS / rows / columns.length),
        );
        const extent = { count, cost: (rows * cols) / 2, least: 4 * Math.ceil(share / 4) };
        return own.eachWithScratch(
          'screenQueries',
          extent,
          screenScratch(cols),
          search,
          grid,
          grid + sketchesAt,
        );
      },
    };
  }

  /** Fills `batch` with the rows that `rowAt` names, ready for the metric. */
  #gather(ws: Workspace, batch: Block, rowAt: (i: number) => number): Block {
    const { cols, data } = this.#points;
    const { heap } = ws;
    for (let i = 0, at = batch.address >>> 3; i < batch.rows; i++)
      for (let from = rowAt(i) * cols, end = from + cols; from < end;) heap[at++] = data[from++];
    prepare(ws, batch, this.#metric);
    return batch;
  }

  /** Up to `count` rows from all over the table. */
  #sample(ws: Workspace, count: number): Block {
    const { rows, cols } = this.#points;
    return this.#gather(ws, ws.block(count, cols), (i) => Math.floor(((i * 0.6180339887) % 1) * rows));
  }

  /** Shows `visit` every row in the given order, a whole number of strips at a time. */
  *#inBatches(
    ws: Workspace,
    order: Int32Array | null,
    place: (from: number, height: number) => Block,
    visit?: (batch: Block, from: number) => void,
  ): Work {
    const { rows, cols, data } = this.#points;
    const height = padded(batchRows(this.#points));
    for (let from = 0; from < rows; from += height) {
      const batch = place(from, Math.min(height, rows - from));
      if (order) this.#gather(ws, batch, (i) => order[from + i]);
      else {
        ws.write(batch.address, data.subarray(from * cols, (from + batch.rows) * cols));
        prepare(ws, batch, this.#metric);
      }
      visit?.(batch, from);
      yield;
    }
  }

  *#layOut(ws: Workspace, search: number, panels: number, boxes: number, ids: number): Work {
    const { rows, cols } = this.#points;
    const leaves = this.#leaves;
    const own = ws.using(distanceKit);
    const mark = ws.mark();
    ws.expect(rows * cols);
    ws.ints.set(this.#order ?? upTo(rows), ids / 4);
    if (leaves > 1 && !this.#order) {
      // The panels' memory holds the plain rows until their order is known.
      const table = new Block(panels, rows, cols);
      yield* this.#inBatches(ws, null, (from, height) => table.rowRange(from, from + height));
      const keys = ws.floats(rows);
      for (let width = 1; width < leaves; width *= 2)
        yield own.each(
          'splitNodes',
          { count: width, cost: (40 * rows) / width },
          width,
          panels,
          rows,
          cols,
          ids,
          keys,
        );
      this.#order = ws.readInts(ids, rows);
    }
    const staging = ws.block(padded(batchRows(this.#points)), cols);
    yield* this.#inBatches(
      ws,
      this.#order,
      (_, height) => staging.rowRange(0, height),
      (batch, from) => {
        own.kernels.packPoints(0, batch.rows, batch.address, cols, panels + 8 * from * cols);
      },
    );
    for (let width = leaves; width > 1; width /= 2)
      yield own.each('boundNodes', { count: width, cost: 100 * cols }, width, search, boxes, leaves);
    ws.releaseTo(mark);
  }

  /** Whether the tree finds the neighbours of a few of the points sooner than a screen would. */
  #treePays(ws: Workspace, points: SearchFields, boxes: number): boolean {
    const { rows, cols } = this.#points;
    const search = putSearch(ws, points, {
      queries: this.#sample(ws, TRIALS).address,
      reals: putReals(ws, this.#metric),
      ...lendResults(ws, TRIALS, TRIAL_NEIGHBORS),
      byRadius: 0,
      sorts: 0,
    });
    const measured = ws
      .using(distanceKit)
      .kernels.descendQueries(0, TRIALS, ws.floats(8 + cols), search, boxes, this.#leaves);
    // A screen measures some 25 strips exactly, and passes over 16 in the time that the tree takes for one.
    return measured / TRIALS < 25 + rows / 8 / 16;
  }
}
