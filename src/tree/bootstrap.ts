import { treeKit } from '../runtime/embedded/tree.js';
import { CapacityError } from '../runtime/errors.js';
import type { Workspace } from '../runtime/workspace.js';

/** Draws in one sample beyond the number of rows: about a second of drawing. */
const MOST_EXTRA_DRAWS = 1e8;

/** Samples of `draws` rows, with replacement. A row's chance follows its weight. */
export class Bootstrap {
  /** The running sums of the chances, or 0 where they are equal. */
  readonly cumulative: number;

  constructor(
    private readonly ws: Workspace,
    private readonly rows: number,
    readonly draws: number,
    weights: Float64Array | null,
  ) {
    if (draws > rows + MOST_EXTRA_DRAWS) {
      throw new CapacityError(
        `maxSamples asks for ${draws} draws from ${rows} rows, and the limit is ${rows + MOST_EXTRA_DRAWS}. Lower it.`,
      );
    }
    this.cumulative = weights ? ws.put(runningShares(weights)).address : 0;
  }

  /** How often each row is in the sample with this seed. */
  counts(seed: number): Float64Array {
    const { ws, rows } = this;
    const mark = ws.mark();
    const address = ws.floats(rows);
    ws.using(treeKit).kernels.drawRows(address, rows, this.draws, seed | 0, this.cumulative);
    const counts = ws.read(address, rows);
    ws.releaseTo(mark);
    return counts;
  }
}

function runningShares(weights: Float64Array): Float64Array {
  const shares = new Float64Array(weights.length);
  let total = 0;
  for (let i = 0; i < weights.length; i++) shares[i] = total += weights[i];
  for (let i = 0; i < weights.length; i++) shares[i] /= total;
  return shares;
}
