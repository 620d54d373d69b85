import { CapacityError } from '../runtime/errors.js';
import { kindOf, treeCount, usesExtras, type Trees } from './nodes.js';

/** A forest must fit into working memory to predict, at 16 bytes a node. */
const MOST_BYTES = 2 ** 32;
/** Room beyond the projected size. The host commits none of it until it is written. */
const SPARE = 1.2;

type Part = Uint8Array | Int32Array | Float64Array;

/** `part`, or a longer copy of it, with `added` written at `at`. */
function appended<Kind extends Part>(part: Kind, at: number, added: Kind, growth: number): Kind {
  const end = at + added.length;
  const target =
    end <= part.length
      ? part
      : new (part.constructor as new (length: number) => Kind)(Math.ceil(end * growth));
  if (target !== part) target.set(part.subarray(0, at));
  target.set(added, at);
  return target;
}

/** Gathers `total` trees into one set as they come, so that a forest is never held twice. */
export class Shelf {
  readonly #outputs: number;
  readonly #total: number;
  readonly #starts = [0];
  #kinds: Uint8Array = new Uint8Array(0);
  #features: Int32Array = new Int32Array(0);
  #children: Int32Array = new Int32Array(0);
  #values: Float64Array = new Float64Array(0);
  #extras: Float64Array = new Float64Array(0);
  #extraCount = 0;

  constructor(outputs: number, total: number) {
    this.#outputs = outputs;
    this.#total = total;
  }

  get count(): number {
    return this.#starts.length - 1;
  }

  add(set: Trees): void {
    const at = this.#starts[this.count];
    const end = at + set.kinds.length;
    const projection = this.#total / (this.count + treeCount(set));
    const bytes = projection * (16 * end + 8 * (this.#extraCount + set.extras.length));
    if (bytes > MOST_BYTES) {
      throw new CapacityError(
        `${this.#total} such trees would take ${(bytes / 2 ** 30).toFixed(1)} GiB, and the limit is 4 GiB. ` +
          'Lower nEstimators, or limit the trees with minSamplesLeaf, maxDepth or maxSamples.',
      );
    }
    const growth = SPARE * projection;
    this.#kinds = appended(this.#kinds, at, set.kinds, growth);
    this.#features = appended(this.#features, at, set.features, growth);
    this.#children = appended(this.#children, at, set.children, growth);
    this.#values = appended(this.#values, at, set.values, growth);
    this.#extras = appended(this.#extras, this.#extraCount, set.extras, growth);
    for (let node = 0; set.extras.length > 0 && at + node < end; node++)
      if (usesExtras(kindOf(set, node))) this.#values[at + node] += this.#extraCount;
    this.#extraCount += set.extras.length;
    for (const start of set.starts.subarray(1)) this.#starts.push(at + start);
  }

  get trees(): Trees {
    const nodes = this.#starts[this.count];
    return {
      outputs: this.#outputs,
      starts: Int32Array.from(this.#starts),
      kinds: this.#kinds.subarray(0, nodes),
      features: this.#features.subarray(0, nodes),
      children: this.#children.subarray(0, nodes),
      values: this.#values.subarray(0, nodes),
      extras: this.#extras.subarray(0, this.#extraCount),
    };
  }
}

/** All the trees of `sets`, in order. There is at least one set, and all have the same outputs. */
export function joinTrees(sets: readonly Trees[]): Trees {
  const shelf = new Shelf(
    sets[0].outputs,
    sets.reduce((count, set) => count + treeCount(set), 0),
  );
  for (const set of sets) shelf.add(set);
  return shelf.trees;
}
