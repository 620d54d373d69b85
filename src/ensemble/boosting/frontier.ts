// The leaves of a growing tree that may yet be split, with their histograms and their best splits.
import { HISTOGRAM_SCRATCH } from '../../../assembly/boosting/histogram.js';
import { Search, Split, SPLIT_FIELDS } from '../../../assembly/boosting/split.js';
import { insertSorted } from '../../core/lists.js';
import { treeKit } from '../../runtime/embedded/tree.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { FeatureChooser } from './allowed.js';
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
export interface Candidate {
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

interface Policy {
  minSamplesLeaf: number;
  maxDepth: number | null;
  /** Whether the number of leaves can bind. If not, the order is free, and depth first holds the fewest histograms. */
  isBestFirst: boolean;
  chooseFeatures: FeatureChooser | null;
}

export class Frontier {
  /** Two Search records, one for each side of a split. */
  readonly #searches: Searching[];
  readonly #spareHistograms: number[] = [];
  #histogramsToCome: number;
  /** The candidates that have a histogram. */
  readonly #holders = new Set<Leaf>();
  /** The next to be split is the last. */
  readonly #candidates: Candidate[] = [];

  constructor(
    private readonly ws: Workspace,
    private readonly table: BinnedTable,
    private readonly growth: number,
    private readonly policy: Policy,
  ) {
    const { rows, cols, groups, histogramSize } = table;
    this.#histogramsToCome = Math.max(2, Math.floor(Math.max(HISTOGRAM_ROOM, rows * cols) / histogramSize));
    this.#searches = [0, 1].map(() => {
      const allowed = ws.putInts(new Int32Array(cols).fill(1));
      const splits = ws.floats(groups * SPLIT_FIELDS);
      const parts = { allowed, bounds: ws.floats(2), splits };
      return { address: ws.words(Search, { leaf: 0, histogram: 0, isWanted: 0, ...parts }), ...parts };
    });
  }

  canSplit({ rows, depth }: Leaf): boolean {
    return rows >= 2 * this.policy.minSamplesLeaf && depth !== this.policy.maxDepth;
  }

  takeNext(): Candidate | undefined {
    const next = this.#candidates.pop();
    if (next) this.#holders.delete(next.leaf);
    return next;
  }

  clear(): void {
    for (const { leaf } of this.#candidates.splice(0)) this.dropHistogram(leaf);
  }

  /** Builds the histogram of `built`, and subtracts it from that of `sibling`. Those with a gain become candidates. */
  *search(built: Leaf, sibling: Leaf | null): Work {
    const { ws, table } = this;
    const [first, second] = this.#searches;
    built.histogram = this.#takeHistogram();
    if (sibling) this.#ask(second, sibling);
    this.#ask(first, built);
    const extent = {
      count: table.groups,
      cost: 5 * table.width * built.rows + (20 * table.histogramSize) / table.groups,
    };
    yield* ws
      .using(treeKit)
      .eachWithScratch(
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
    ints[address / 4 + Search.isWanted] = Number(this.canSplit(leaf));
    heap[bounds / 8] = leaf.lowest;
    heap[bounds / 8 + 1] = leaf.highest;
    if (this.canSplit(leaf))
      this.policy.chooseFeatures?.(leaf.path, ints.subarray(allowed / 4, allowed / 4 + this.table.cols));
  }

  #collect(search: Searching, leaf: Leaf): void {
    const { ws } = this;
    const { heap } = ws;
    const splits = search.splits / 8;
    let best = splits;
    for (let at = splits; at < splits + this.table.groups * SPLIT_FIELDS; at += SPLIT_FIELDS)
      if (heap[at + Split.gain] > heap[best + Split.gain]) best = at;
    const gain = heap[best + Split.gain];
    if (!this.canSplit(leaf) || gain === 0) {
      this.dropHistogram(leaf);
      return;
    }
    const split: number[] = [];
    for (let at = best; at < best + Split.sides; at++) split.push(heap[at]);
    const { isCategorical, bins } = this.table.features[split[Split.col]];
    const sides = isCategorical ? ws.readInts(8 * (best + Split.sides), bins + 1) : null;
    const candidate = { leaf, split, sides };
    this.#holders.add(leaf);
    if (this.policy.isBestFirst)
      insertSorted(this.#candidates, candidate, (other) => other.split[Split.gain]);
    else this.#candidates.push(candidate);
  }

  /** Where there is no room for another, the candidate that has waited longest gives up its own. */
  #takeHistogram(): number {
    if (this.#spareHistograms.length === 0 && this.#histogramsToCome <= 0) {
      const holder = this.#holders.values().next().value;
      if (holder) this.dropHistogram(holder);
    }
    const spare = this.#spareHistograms.pop();
    if (spare) return spare;
    this.#histogramsToCome--;
    return this.ws.floats(this.table.histogramSize);
  }

  dropHistogram(leaf: Leaf): void {
    if (leaf.histogram) this.#spareHistograms.push(leaf.histogram);
    leaf.histogram = 0;
    this.#holders.delete(leaf);
  }
}
