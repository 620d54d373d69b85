// Grows one tree, always splitting the leaf that gains most. Only the smaller side of a split has its histogram
// built from rows; the larger takes over the parent's, less that one.
import { HISTOGRAM_SCRATCH } from '../../../assembly/boosting/histogram.js';
import { Growth, Limit } from '../../../assembly/boosting/layout.js';
import { Search, Split, SPLIT_FIELDS } from '../../../assembly/boosting/split.js';
import type { Step, Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { FeatureChooser } from './allowed.js';
import type { Draft } from './draft.js';
import type { BoostingOptions } from './options.js';
import type { BinnedTable } from './table.js';

export interface Leaf {
  /** Its place among the leaves. A left child keeps its parent's. */
  readonly id: number;
  readonly node: number;
  readonly rows: number;
  readonly depth: number;
  /** The features that splits above it have used. */
  readonly path: readonly number[];
  /** −G / (H + λ) in the units of the packed gradients, and its bounds. */
  readonly value: number;
  readonly lowest: number;
  readonly highest: number;
  /** An address, or 0 when it has none. */
  histogram: number;
}

/** A leaf that can be split, with the fields of its best Split. */
interface Candidate {
  leaf: Leaf;
  split: number[];
  sides: Int32Array | null;
}

/** A Search record, and the addresses in it. */
interface Searching {
  address: number;
  allowed: number;
  bounds: number;
  splits: number;
}

/** Histograms may always take this many values, 32 MiB, and as many as X has. Past that, some are built again. */
const HISTOGRAM_ROOM = 2 ** 22;

export class Grower {
  /** The address of the Growth record. */
  readonly growth: number;
  readonly mostLeaves: number;
  /** The addresses of the packed gradients, and of the Limit record. */
  readonly pairs: number;
  readonly limits: number;
  readonly #order: number;
  readonly #ranges: number;
  readonly #shards: number;
  readonly #sides: number;
  /** Two Search records, one for each side of a split. */
  readonly #searches: Searching[];
  /** Whether `maxLeafNodes` can bind. If not, the order is free, and depth first holds the fewest histograms. */
  readonly #isBestFirst: boolean;
  readonly #spareHistograms: number[] = [];
  #histogramsToCome: number;
  /** The next to be split is the last. */
  readonly #candidates: Candidate[] = [];

  constructor(
    private readonly ws: Workspace,
    private readonly table: BinnedTable,
    private readonly training: number,
    private readonly options: BoostingOptions,
    private readonly chooseFeatures: FeatureChooser | null,
  ) {
    const { rows, cols, groups, histogramSize } = table;
    const possible = Math.min(
      Math.ceil(training / options.minSamplesLeaf),
      2 ** (options.maxDepth ?? Infinity),
    );
    this.mostLeaves = Math.min(possible, options.maxLeafNodes ?? Infinity);
    this.#isBestFirst = this.mostLeaves < possible;
    this.#histogramsToCome = Math.max(2, Math.floor(Math.max(HISTOGRAM_ROOM, rows * cols) / histogramSize));
    this.#shards = ws.threads + 1;
    this.#ranges = ws.floats(this.mostLeaves * this.#shards);
    this.#sides = ws.bytes(4 * 256);
    this.#searches = [0, 1].map(() => {
      const allowed = ws.putInts(new Int32Array(cols).fill(1));
      const splits = ws.floats(groups * SPLIT_FIELDS);
      const parts = { allowed, bounds: ws.floats(2), splits };
      return { address: ws.words(Search, { leaf: 0, histogram: 0, isWanted: 0, ...parts }), ...parts };
    });
    this.pairs = ws.floats(2 * rows);
    this.#order = ws.floats(rows);
    this.limits = ws.record(Limit, { leastRows: options.minSamplesLeaf, leastHessian: 0, l2: 0 });
    this.growth = ws.words(Growth, {
      table: table.address,
      pairs: this.pairs,
      order: this.#order,
      shards: this.#shards,
      ranges: this.#ranges,
      limits: this.limits,
    });
  }

  /** Grows a tree on the packed gradients into `draft`, and returns its leaves by id. */
  *grow(draft: Draft): Work<Leaf[]> {
    const leaves = [this.#plantRoot()];
    if (this.#canSplit(leaves[0])) yield* this.#search(leaves[0], null);
    for (let next; leaves.length < this.mostLeaves && (next = this.#candidates.pop());) {
      const { leaf } = next;
      const [left, right] = this.#split(next, draft, leaves.length);
      leaves[left.id] = left;
      leaves.push(right);
      const extent = { count: this.#shards, cost: (20 * leaf.rows) / (this.#shards - 1) };
      yield this.ws.each(
        'partitionLeaf',
        extent,
        this.growth,
        left.id,
        right.id,
        next.split[Split.col],
        this.#sides,
      );
      const [smaller, larger] = left.rows < right.rows ? [left, right] : [right, left];
      if (leaves.length === this.mostLeaves || !this.#canSplit(larger)) {
        this.#dropHistogram(leaf);
      } else if (leaf.histogram) {
        larger.histogram = leaf.histogram;
        yield* this.#search(smaller, larger);
      } else {
        yield* this.#search(larger, null);
        if (this.#canSplit(smaller)) yield* this.#search(smaller, null);
      }
    }
    for (const { leaf } of this.#candidates.splice(0)) this.#dropHistogram(leaf);
    return leaves;
  }

  /** To be yielded: adds to each row's score, of which there is one every `step`, the value of its leaf. */
  addToScores(values: number, leaves: number, scores: number, step: number): Step {
    const extent = { count: this.#shards, cost: (10 * this.training) / (this.#shards - 1) };
    return this.ws.each('addLeafValues', extent, this.growth, values, leaves, scores, step);
  }

  /** The training rows of a leaf. */
  rowsOf({ id, rows }: Leaf): Int32Array {
    const { ints } = this.ws;
    const order = this.#order / 4;
    const found = new Int32Array(rows);
    for (let at = this.#ranges / 4 + 2 * id * this.#shards, count = 0; count < rows; at += 2) {
      found.set(ints.subarray(order + ints[at], order + ints[at + 1]), count);
      count += ints[at + 1] - ints[at];
    }
    return found;
  }

  #plantRoot(): Leaf {
    const { ints } = this.ws;
    const start = (shard: number): number => Math.floor((this.training * shard) / (this.#shards - 1));
    for (let shard = 0; shard < this.#shards; shard++) {
      ints[this.#ranges / 4 + 2 * shard] = start(shard);
      ints[this.#ranges / 4 + 2 * shard + 1] = shard + 1 < this.#shards ? start(shard + 1) : this.table.rows;
    }
    const rows = this.training;
    return {
      id: 0,
      node: 0,
      rows,
      depth: 0,
      path: [],
      value: 0,
      lowest: -Infinity,
      highest: Infinity,
      histogram: 0,
    };
  }

  #canSplit({ rows, depth }: Leaf): boolean {
    return rows >= 2 * this.options.minSamplesLeaf && depth !== this.options.maxDepth;
  }

  /** Writes the table of sides and the draft's node, and returns the children. */
  #split({ leaf, split, sides }: Candidate, draft: Draft, rightId: number): Leaf[] {
    const { ws } = this;
    const col = split[Split.col];
    const feature = this.table.features[col];
    const at = this.#sides / 4;
    if (sides) {
      ws.ints.set(sides, at);
    } else {
      ws.ints.fill(1, at, at + feature.bins).fill(0, at, at + split[Split.bin] + 1);
      ws.ints[at + feature.bins] = split[Split.missingSide];
    }
    const node = draft.split(ws, leaf.node, col, feature, this.#sides, split[Split.bin]);
    const path = !this.chooseFeatures || leaf.path.includes(col) ? leaf.path : [...leaf.path, col];
    // Under a monotonic constraint, no value on one side may pass the middle of the two.
    const middle = (split[Split.leftValue] + split[Split.rightValue]) / 2;
    const child = (id: number, side: number, rows: number, value: number, rise: number): Leaf => ({
      id,
      node: node + side,
      rows,
      depth: leaf.depth + 1,
      path,
      value,
      lowest: rise > 0 ? middle : leaf.lowest,
      highest: rise < 0 ? middle : leaf.highest,
      histogram: 0,
    });
    return [
      child(leaf.id, 0, split[Split.leftRows], split[Split.leftValue], -feature.direction),
      child(rightId, 1, leaf.rows - split[Split.leftRows], split[Split.rightValue], feature.direction),
    ];
  }

  /** Builds the histogram of `built`, and subtracts it from that of `sibling`. Those with a gain become candidates. */
  *#search(built: Leaf, sibling: Leaf | null): Work {
    const { ws, table } = this;
    const [first, second] = this.#searches;
    built.histogram = this.#takeHistogram();
    if (sibling) this.#ask(second, sibling);
    this.#ask(first, built);
    const extent = {
      count: table.groups,
      cost: 5 * table.width * built.rows + (20 * table.histogramSize) / table.groups,
    };
    yield* ws.eachWithScratch(
      'searchHistograms',
      extent,
      HISTOGRAM_SCRATCH,
      this.growth,
      first.address,
      sibling ? second.address : 0,
    );
    if (sibling) this.#collect(second, sibling);
    this.#collect(first, built);
  }

  #ask({ address, allowed, bounds }: Searching, leaf: Leaf): void {
    const { heap, ints } = this.ws;
    ints[address / 4 + Search.leaf] = leaf.id;
    ints[address / 4 + Search.histogram] = leaf.histogram;
    ints[address / 4 + Search.isWanted] = Number(this.#canSplit(leaf));
    heap[bounds / 8] = leaf.lowest;
    heap[bounds / 8 + 1] = leaf.highest;
    if (this.#canSplit(leaf))
      this.chooseFeatures?.(leaf.path, ints.subarray(allowed / 4, allowed / 4 + this.table.cols));
  }

  #collect(search: Searching, leaf: Leaf): void {
    const { ws } = this;
    const { heap } = ws;
    const splits = search.splits / 8;
    let best = splits;
    for (let at = splits; at < splits + this.table.groups * SPLIT_FIELDS; at += SPLIT_FIELDS)
      if (heap[at + Split.gain] > heap[best + Split.gain]) best = at;
    const gain = heap[best + Split.gain];
    if (!this.#canSplit(leaf) || gain === 0) {
      this.#dropHistogram(leaf);
      return;
    }
    const split: number[] = [];
    for (let at = best; at < best + Split.sides; at++) split.push(heap[at]);
    const { isCategorical, bins } = this.table.features[split[Split.col]];
    const sides = isCategorical ? ws.readInts(8 * (best + Split.sides), bins + 1) : null;
    const candidates = this.#candidates;
    let place = candidates.length;
    while (this.#isBestFirst && place > 0 && candidates[place - 1].split[Split.gain] >= gain) place--;
    candidates.splice(place, 0, { leaf, split, sides });
  }

  /** Where there is no room for another, the candidate least likely to be split gives up its own. */
  #takeHistogram(): number {
    if (this.#spareHistograms.length === 0 && this.#histogramsToCome <= 0) {
      const holder = this.#candidates.find(({ leaf }) => leaf.histogram !== 0);
      if (holder) this.#dropHistogram(holder.leaf);
    }
    const spare = this.#spareHistograms.pop();
    if (spare) return spare;
    this.#histogramsToCome--;
    return this.ws.floats(this.table.histogramSize);
  }

  #dropHistogram(leaf: Leaf): void {
    if (leaf.histogram) this.#spareHistograms.push(leaf.histogram);
    leaf.histogram = 0;
  }
}
