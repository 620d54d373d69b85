// Grows one tree, always splitting the leaf that gains most. Only the smaller side of a split has its histogram
// built from rows; the larger takes over the parent's, less that one.
import { Growth, Limit } from '../../../assembly/boosting/layout.js';
import { Split } from '../../../assembly/boosting/split.js';
import { treeKit } from '../../runtime/embedded/tree.js';
import type { Step, Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { FeatureChooser } from './allowed.js';
import type { Draft } from './draft.js';
import { Frontier, type Candidate, type Leaf } from './frontier.js';
import type { BoostingOptions } from './options.js';
import type { BinnedTable } from './table.js';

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
  readonly #frontier: Frontier;

  constructor(
    private readonly ws: Workspace,
    private readonly table: BinnedTable,
    private readonly training: number,
    options: BoostingOptions,
    private readonly chooseFeatures: FeatureChooser | null,
  ) {
    const { rows } = table;
    const possible = Math.min(
      Math.ceil(training / options.minSamplesLeaf),
      2 ** (options.maxDepth ?? Infinity),
    );
    this.mostLeaves = Math.min(possible, options.maxLeafNodes ?? Infinity);
    this.#shards = ws.threads + 1;
    this.#ranges = ws.floats(this.mostLeaves * this.#shards);
    this.#sides = ws.bytes(4 * 256);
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
    const isBestFirst = this.mostLeaves < possible;
    this.#frontier = new Frontier(ws, table, this.growth, { ...options, isBestFirst, chooseFeatures });
  }

  /** Grows a tree on the packed gradients into `draft`, and returns its leaves by id. */
  *grow(draft: Draft): Work<Leaf[]> {
    const frontier = this.#frontier;
    const leaves = [this.#plantRoot()];
    if (frontier.canSplit(leaves[0])) yield* frontier.search(leaves[0], null);
    for (let next; leaves.length < this.mostLeaves && (next = frontier.takeNext());) {
      const { leaf } = next;
      const [left, right] = this.#split(next, draft, leaves.length);
      leaves[left.id] = left;
      leaves.push(right);
      // Overstated, so that all but small leaves are shared out, and a shard stays in the cache of its thread.
      const extent = { count: this.#shards, cost: (200 * leaf.rows) / (this.#shards - 1) };
      yield this.ws
        .using(treeKit)
        .each('partitionLeaf', extent, this.growth, left.id, right.id, next.split[Split.col], this.#sides);
      const [smaller, larger] = left.rows < right.rows ? [left, right] : [right, left];
      if (leaves.length === this.mostLeaves || !frontier.canSplit(larger)) {
        frontier.dropHistogram(leaf);
      } else if (leaf.histogram) {
        larger.histogram = leaf.histogram;
        yield* frontier.search(smaller, larger);
      } else {
        yield* frontier.search(larger, null);
        if (frontier.canSplit(smaller)) yield* frontier.search(smaller, null);
      }
    }
    frontier.clear();
    return leaves;
  }

  /** To be yielded: adds to each row's score, of which there is one every `step`, the value of its leaf. */
  addToScores(values: number, leaves: number, scores: number, step: number): Step {
    const extent = { count: this.#shards, cost: (10 * this.training) / (this.#shards - 1) };
    return this.ws.using(treeKit).each('addLeafValues', extent, this.growth, values, leaves, scores, step);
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
}
