import { Assigning } from '../../assembly/cluster/assign.js';
import { LISTED_ROWS, Table } from '../../assembly/cluster/records.js';
import { Tally } from '../../assembly/cluster/tally.js';
import { padded } from '../../assembly/distance/block.js';
import type { Block } from '../runtime/block.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import type { Work } from '../runtime/work.js';
import { loadCenters, measure, rowsAt, scratchFor, type Points } from './points.js';

/** A tally is made afresh once its gross sums are this many times what is left of them. */
const MOST_CANCELLATION = 1e5;
/** The ratios for `#tallyMoves`. */
const WHEN_FEW_MOVE = 128;
const WHEN_ALL_MOVE = 16;

/**
 * Rows divided among centres: the steps of Lloyd's algorithm, each doing only the work that the last one left.
 * @internal
 */
export class Partition {
  readonly #points: Points;
  readonly #count: number;
  readonly #job: Record<keyof typeof Assigning, number>;
  /** The labels as the tallies know them. */
  readonly #tallied: number;
  /** A row for each cluster, laid out as `Tally`. */
  #tallies: Block | undefined;
  /** Each cluster's weighted squared distances to its mean. */
  readonly #scatter: Float64Array;

  /** `centers` is moved in place. */
  constructor(
    points: Points,
    readonly centers: Float64Array,
  ) {
    const { ws, rows, cols, fields } = points;
    const count = (this.#count = centers.length / cols);
    this.#points = points;
    this.#scatter = new Float64Array(count);
    this.#tallied = ws.bytes(4 * rows);
    this.#job = {
      table: ws.words(Table, fields),
      labels: this.#zeros(Math.ceil(rows / 2)),
      margins: this.#zeros(rows),
      losses: this.#zeros(count),
      centers: 0,
      distances: 0,
    };
  }

  get labels(): Int32Array {
    return this.#points.ws.readInts(this.#job.labels, this.#points.rows);
  }

  /** The clusters without weight, as of the last `tally`. */
  get empty(): number[] {
    return Array.from(this.#scatter.keys()).filter((c) => this.#get(c, Tally.weight) === 0);
  }

  /** The weighted squared distances from rows to their centres, as of the last `tally`. */
  get inertia(): number {
    const { cols } = this.#points;
    let inertia = 0;
    this.#eachCluster((c, weight, anchor, sums) => {
      let offCenter = 0;
      for (let j = 0; j < cols; j++)
        offCenter += (anchor[j] - this.centers[c * cols + j] + sums[j] / weight) ** 2;
      inertia += this.#scatter[c] + weight * offCenter;
    });
    return inertia;
  }

  /** Labels each row with its nearest centre. */
  *assign(distances = 0): Work {
    const { ws, rows, width, fields } = this.#points;
    const mark = ws.mark();
    const centers = yield* loadCenters(this.#points, this.centers);
    const job = ws.words(Assigning, { ...this.#job, centers, distances });
    const size = scratchFor(this.#points, this.#count);
    const extent = {
      count: rows,
      cost: (padded(this.#count) * (width + 4)) / (fields.grid ? 8 : 1),
      least: 32,
    };
    yield* ws.using(distanceKit).eachWithScratch('assignRows', extent, size, job);
    ws.releaseTo(mark);
  }

  /** Brings the clusters' sums up to date with the labels. Returns whether a row with weight has changed cluster. */
  *tally(): Work<boolean> {
    const { ws, cols } = this.#points;
    const isFirst = !this.#tallies;
    const tallies = (this.#tallies ??= ws.block(this.#count, padded(Tally.sums + cols)));
    if (!isFirst) yield* this.#tallyMoves(tallies, WHEN_FEW_MOVE);
    let hasChanged = isFirst;
    const isStale = this.#scatter.map((scatter, c) => {
      hasChanged ||= this.#get(c, Tally.moves) > 0;
      return Number(
        isFirst ||
          this.#get(c, Tally.grossWeight) > MOST_CANCELLATION * this.#get(c, Tally.weight) ||
          this.#get(c, Tally.grossSquares) > MOST_CANCELLATION * scatter,
      );
    });
    if (isStale.includes(1)) {
      this.#forget(tallies, isStale);
      yield* this.#tallyMoves(tallies, WHEN_ALL_MOVE);
    }
    for (let c = 0; c < this.#count; c++) ws.set(tallies, c, Tally.moves, 0);
    return hasChanged;
  }

  /**
   * Gives each empty cluster the row farthest from its centre, with any rows equal to it. Returns whether there was
   * one to give.
   */
  *refill(): Work<boolean> {
    const { ws, rows, weights } = this.#points;
    const { labels, margins } = this.#job;
    const { empty } = this;
    if (empty.length === 0) return false;
    const mark = ws.mark();
    const scratch = ws.floats(rows);
    ws.kernels.clear(margins, rows);
    yield* this.assign(scratch);
    const distances = ws.read(scratch, rows);
    for (const c of empty) {
      let farthest = -1;
      for (let i = 0, most = 0; i < rows; i++)
        if (distances[i] > most && weights?.[i] !== 0) most = distances[(farthest = i)];
      if (farthest < 0) break;
      yield* measure(this.#points, rowsAt(this.#points, [farthest]), scratch);
      const { heap, ints } = ws;
      for (let i = 0; i < rows; i++) {
        if (heap[scratch / 8 + i] > 0) continue;
        ints[labels / 4 + i] = c;
        distances[i] = heap[margins / 8 + i] = 0;
      }
    }
    ws.releaseTo(mark);
    return yield* this.tally();
  }

  /**
   * Moves each centre to the mean of its rows, and returns the sum of the squared moves. With `counts`, the centre
   * itself joins that mean with its count for a weight, and the rows' weight is added to the count.
   */
  move(counts?: Float64Array): number {
    const { ws, cols, weightUnit } = this.#points;
    const { centers } = this;
    const moves = new Float64Array(this.#count);
    let [shift, longest, second] = [0, 0, 0];
    this.#eachCluster((c, weight, anchor, sums) => {
      const inertness = counts ? counts[c] / (counts[c] += weight / weightUnit) : 0;
      let squared = 0;
      for (let j = 0, at = c * cols; j < cols; j++, at++) {
        const mean = anchor[j] + sums[j] / weight;
        const next = mean + inertness * (centers[at] - mean);
        squared += (next - centers[at]) ** 2;
        centers[at] = next;
      }
      shift += squared;
      moves[c] = Math.sqrt(squared);
      second = Math.max(second, Math.min(longest, moves[c]));
      longest = Math.max(longest, moves[c]);
    });
    ws.write(
      this.#job.losses,
      moves.map((move) => move + (move === longest ? second : longest)),
    );
    return shift;
  }

  #zeros(count: number): number {
    const { ws } = this.#points;
    const address = ws.floats(count);
    ws.kernels.clear(address, count);
    return address;
  }

  #get(c: number, field: Tally): number {
    return this.#points.ws.get(this.#tallies as Block, c, field);
  }

  /** Visits the clusters that have weight. */
  #eachCluster(visit: (c: number, weight: number, anchor: Float64Array, sums: Float64Array) => void): void {
    for (let c = 0; c < this.#count; c++) {
      const weight = this.#get(c, Tally.weight);
      const sums = this.#points.ws.heap.subarray((this.#tallies as Block).at(c, Tally.sums) / 8);
      if (weight > 0) visit(c, weight, rowsAt(this.#points, [this.#get(c, Tally.anchor)]), sums);
    }
  }

  /** Empties the tallies of the marked clusters, and anchors each at its heaviest row. */
  #forget(tallies: Block, isStale: Float64Array): void {
    const { ws, rows, weights } = this.#points;
    const heaviest = isStale.map((stale, c) => {
      if (stale) ws.kernels.clear(tallies.at(c), tallies.cols);
      return 0;
    });
    const { ints } = ws;
    const [labels, tallied] = [this.#job.labels >>> 2, this.#tallied >>> 2];
    for (let i = 0; i < rows; i++) {
      const c = ints[labels + i];
      if (!isStale[c]) continue;
      ints[tallied + i] = -1;
      const weight = weights ? weights[i] : 1;
      if (weight <= heaviest[c]) continue;
      heaviest[c] = weight;
      ws.set(tallies, c, Tally.anchor, i);
    }
  }

  /** Each task has sums of its own. To repay them, its rows hold at least `ratio` times as many values. */
  *#tallyMoves(tallies: Block, ratio: number): Work {
    const { ws, rows, cols, width } = this.#points;
    const { table, labels } = this.#job;
    const count = this.#count;
    const size = count * tallies.cols;
    const extent = { count: rows, cost: width + 4, least: Math.ceil((ratio * size) / (width + 4)) };
    const changes = yield* ws
      .using(distanceKit)
      .sum(
        'tallyMoves',
        extent,
        size + LISTED_ROWS,
        table,
        this.#tallied,
        labels,
        tallies.address,
        tallies.cols,
        size,
      );
    const mark = ws.mark();
    ws.kernels.axpy(1, ws.put(changes).address, tallies.address, size);
    const offset = ws.floats(cols);
    for (let c = 0; c < count; c++) {
      const weight = this.#get(c, Tally.weight);
      const sums = tallies.at(c, Tally.sums);
      // ‖sums‖² / weight, in an order that neither overflows nor vanishes.
      ws.kernels.scale(1 / weight, sums, offset, cols);
      this.#scatter[c] = Math.max(0, this.#get(c, Tally.squares) - ws.kernels.dot(sums, offset, cols)) || 0;
    }
    ws.releaseTo(mark);
  }
}
