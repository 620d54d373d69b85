// Carries the changes in a part of a problem to the gradient of the whole, on every thread.
import { Terms } from '../../assembly/kernel/expand.js';
import { upTo } from '../core/lists.js';
import { collapse } from '../kernel/expansion.js';
import type { TrainingSpace } from '../kernel/space.js';
import { addTerms, kernelCost, newPanels, packInto } from '../kernel/terms.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { isFree, type Dual } from './dual.js';

/** From this many columns on, a row costs so much more than its memory that those of bounded multipliers are kept too. */
const COSTLY_COLS = 32;

/** Holds memory of the workspace from its making on. */
export class Gradient {
  readonly #panels: number;
  /** The addresses of the cached rows of the kernel matrix, by the multiplier's place. */
  readonly #rows = new Map<number, number>();

  /** `room` is the number of values that cached rows may still take. */
  constructor(
    private readonly ws: Workspace,
    private readonly space: TrainingSpace,
    private readonly dual: Dual,
    public room: number,
  ) {
    this.#panels = newPanels(ws, dual.members.length, space.points.cols);
    packInto(ws, space.record, space.points.cols, dual.members, this.#panels);
  }

  /** Takes the multipliers at `places` from `part`. Returns the work done, which does not depend on the cache. */
  *absorb(part: Dual, places: number[]): Work<number> {
    const { ws, space, dual } = this;
    const falls = new Map<number, number>();
    places.forEach((i, k) => {
      if (part.beta[k] !== dual.beta[i]) falls.set(i, dual.beta[i] - part.beta[k]);
      dual.beta[i] = part.beta[k];
    });
    const fresh = [...falls.keys()].filter((i) => !this.#rows.has(i));
    const moved = [...fresh, ...[...falls.keys()].filter((i) => this.#rows.has(i))];
    let rows = Int32Array.from(fresh, (i) => dual.members[i]);
    let weights = Float64Array.from(moved, (i) => falls.get(i) as number);
    let keep = [0];
    if (space.centre) {
      collapse(ws, space, { rows, weights });
      [rows, weights] = [Int32Array.of(space.points.rows - 1), Float64Array.of(1)];
    } else {
      this.#makeRoom(fresh, falls);
      keep = moved.map((i) => this.#rows.get(i) ?? 0);
    }

    const mark = ws.mark();
    const { cols } = space.points;
    const vectors = ws.floats(rows.length * cols);
    ws.using(distanceKit).kernels.gatherMembers(space.record, ws.putInts(rows), rows.length, vectors);
    const terms = ws.words(Terms, {
      space: space.record,
      vectors,
      count: rows.length,
      keep: ws.putInts(keep),
      kept: keep.length - rows.length,
      starts: ws.putInts(upTo(weights.length + 1)),
      sums: ws.putInts(new Int32Array(weights.length)),
      weights: ws.put(weights).address,
    });
    const gradient = ws.put(dual.gradient).t;
    yield* addTerms(ws, terms, this.#panels, gradient, rows.length * kernelCost(cols) + 4 * weights.length);
    dual.gradient = ws.read(gradient.address, gradient.cols);
    ws.releaseTo(mark);
    return gradient.cols * (space.centre ? cols : weights.length);
  }

  /** Free multipliers will move again. When the cache is full, they take the rows of those that have come to a bound. */
  #makeRoom(fresh: number[], moving: Map<number, number>): void {
    const { ws, dual } = this;
    const { length } = dual.members;
    const isCostly = this.space.points.cols >= COSTLY_COLS;
    const idle = [...this.#rows.keys()].filter((i) => !moving.has(i) && !isFree(dual, i));
    for (const i of fresh) {
      if (!isCostly && !isFree(dual, i)) continue;
      const victim = isCostly && this.room >= length ? undefined : idle.pop();
      if (victim !== undefined) {
        this.#rows.set(i, this.#rows.get(victim) as number);
        this.#rows.delete(victim);
      } else if (this.room >= length) {
        this.#rows.set(i, ws.floats(length));
        this.room -= length;
      }
    }
  }
}
