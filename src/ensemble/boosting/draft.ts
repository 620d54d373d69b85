import { NodeKind } from '../../../assembly/tree/predict.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Trees } from '../../tree/nodes.js';
import type { BinnedFeature } from './table.js';

/** A tree for one output while it grows, in the layout of `Trees`. */
export class Draft {
  readonly #kinds = [NodeKind.leaf];
  readonly #features: number[];
  readonly #children = [0];
  readonly #values = [0];
  readonly #extras: number[] = [];

  constructor(private readonly output: number) {
    this.#features = [output];
  }

  /** Splits `node` as the table of i32 at `sides` parts the codes of `col`, and returns its left child. */
  split(
    ws: Workspace,
    node: number,
    col: number,
    feature: BinnedFeature,
    sides: number,
    lastLeftBin: number,
  ): number {
    const { heap, ints } = ws;
    const { bins, edges } = feature;
    const missingSide = ints[sides / 4 + bins];
    const left = this.#kinds.length;
    this.#features[node] = col;
    this.#children[node] = left;
    if (feature.isCategorical) {
      const listed = heap
        .subarray(edges / 8, edges / 8 + bins)
        .filter((_, bin) => ints[sides / 4 + bin] !== missingSide);
      this.#kinds[node] = missingSide ? NodeKind.categoriesLeft : NodeKind.categoriesRight;
      this.#values[node] = this.#extras.length;
      this.#extras.push(listed.length, ...listed);
    } else {
      this.#kinds[node] = missingSide ? NodeKind.missingRight : NodeKind.missingLeft;
      this.#values[node] = heap[edges / 8 + lastLeftBin];
    }
    this.#kinds.push(NodeKind.leaf, NodeKind.leaf);
    this.#features.push(this.output, this.output);
    this.#children.push(0, 0);
    this.#values.push(0, 0);
    return left;
  }

  setLeaf(node: number, value: number): void {
    this.#values[node] = value;
  }

  finish(outputs: number): Trees {
    return {
      outputs,
      starts: Int32Array.of(0, this.#kinds.length),
      kinds: new Uint8Array(this.#kinds),
      features: new Int32Array(this.#features),
      children: new Int32Array(this.#children),
      values: new Float64Array(this.#values),
      extras: new Float64Array(this.#extras),
    };
  }
}
