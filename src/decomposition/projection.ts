import { counted } from '../core/describe.js';
import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import { firstNonFinite } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import { readRows, type MatrixLike, type Rows } from '../core/rows.js';
import { boolean, floats, integer } from '../core/rules.js';
import { batchRows, loadBatch, unload } from '../core/transfer.js';
import { MatrixTransformer, type TransformationData } from '../core/transformer.js';
import { addInto, indices, zeros } from '../linalg/blocks/arrange.js';
import { addProduct } from '../linalg/blocks/multiply.js';
import { Block } from '../runtime/block.js';
import { InputError } from '../runtime/errors.js';
import { complete, type Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';
import { sparseProduct } from './axes.js';
import { tooLarge } from './centre.js';

export interface Components {
  nComponents: number;
  /** A row for each component. */
  components: Float64Array;
  nIter: number;
  converged: boolean;
}

/** Sends a row x to (x − before) W + after. */
interface AffineMap {
  /** Names W among the arrays that stay in the workspace between calls. */
  key: object;
  outputs: number;
  weight(input: number, output: number): number;
  before?: Float64Array;
  after?: Float64Array;
}

/** Dense rows pass through the workspace a batch at a time, so there may be any number of them. */
function* mapRows(ws: Workspace, X: Rows, map: AffineMap): Work<Matrix> {
  const { rows, cols } = X;
  const { outputs, before, after } = map;
  const address = ws.resident(map.key, 8 * cols * outputs, (start) => {
    const { heap } = ws;
    for (let i = 0, at = start / 8; i < cols; i++)
      for (let j = 0; j < outputs; j++) heap[at++] = map.weight(i, j);
  });
  const weights = new Block(address, cols, outputs);
  const isSpoilt = (part: Block): boolean =>
    Number.isNaN(ws.kernels.magnitude(part.address, part.rows * outputs));
  if (X.sparse) {
    const scores = (yield* sparseProduct(ws, X.sparse)(weights.t)).t;
    if (isSpoilt(scores)) throw tooLarge();
    return yield* unload(ws, scores);
  }

  const result = new Matrix(rows, outputs);
  const repeated = (row?: Float64Array): Block | undefined =>
    row && new Block(ws.put(row).address, rows, row.length, 0);
  const [shift, offset] = [repeated(before?.map((value) => -value)), repeated(after)];
  const height = Math.max(64, 8 * batchRows({ rows, cols: cols + outputs }));
  for (let from = 0; from < rows; from += height) {
    const mark = ws.mark();
    const batch = ws.block(Math.min(height, rows - from), cols);
    X.copy(from, from + batch.rows, ws.heap, batch.address / 8);
    if (shift) yield addInto(ws, shift, batch);
    const part = yield* zeros(ws, batch.rows, outputs);
    yield* addProduct(ws, batch, weights, part);
    if (offset) yield addInto(ws, offset, part);
    // A value that is not finite spoils its whole row of the result, so the input is checked only then.
    if (isSpoilt(part)) {
      loadBatch(ws, X, from, batch);
      throw tooLarge();
    }
    result.data.set(ws.heap.subarray(part.address / 8, part.at(part.rows) / 8), from * outputs);
    ws.releaseTo(mark);
  }
  return result;
}

/** A transformer that measures each row along some directions, its components. */
export abstract class Projection<
  Options extends object,
  Learned extends Components & { mean?: Float64Array },
> extends MatrixTransformer<Options, Learned> {
  /** @internal */
  override get traits(): Traits {
    return { weights: false };
  }

  /** The number of components kept. */
  get nComponents(): number {
    return this.state.nComponents;
  }

  /** A row for each component, and a column for each column of X. */
  get components(): Matrix {
    return new Matrix(this.nComponents, this.nFeaturesIn, this.state.components.slice());
  }

  /** The steps taken; 0 where a direct method was used. */
  get nIter(): number {
    return this.state.nIter;
  }

  get converged(): boolean {
    return this.state.converged;
  }

  /** Takes transformed rows back to the columns of X, less whatever the components left out. */
  inverseTransform(X: MatrixLike): Matrix {
    const { nComponents, nFeaturesIn, components, mean } = this.state;
    const rows = readRows('X', X);
    if (rows.cols !== nComponents) {
      throw new InputError(
        `X has ${counted(rows.cols, 'column')}, but this ${this.type} has ${counted(nComponents, 'component')}. Pass what transform returns.`,
      );
    }
    const map = { key: components, outputs: nFeaturesIn, weight: this.backward(), after: mean };
    return complete(withWorkspace((ws) => mapRows(ws, rows, map)));
  }

  protected *train({ X }: TransformationData): Work<Learned> {
    const learned = yield* this.decompose(X);
    for (const field of Object.values(learned))
      if (field instanceof Float64Array && firstNonFinite(field) >= 0) throw tooLarge();
    return learned;
  }

  protected apply(X: Rows, state: Learned): Work<Matrix> {
    const { components, nComponents: outputs, mean: before } = state;
    const weight = (j: number, k: number): number => components[k * X.cols + j] / (this.unit(k) || Infinity);
    return withWorkspace((ws) => mapRows(ws, X, { key: state, outputs, weight, before }));
  }

  /** What the scores of component k are divided by. With 0, they all become 0. */
  protected unit(k: number): number;
  protected unit(): number {
    return 1;
  }

  /** What a score of 1 for component k adds to column j. */
  protected backward(): (k: number, j: number) => number {
    const { components, nFeaturesIn } = this.state;
    return (k, j) => components[k * nFeaturesIn + j] * this.unit(k);
  }

  protected nameColumns(): string[] {
    return indices(this.nComponents).map((k) => `${this.type.toLowerCase()}${k}`);
  }

  protected abstract decompose(X: Rows): Work<Learned>;
}

export function componentRules({ nComponents, nFeaturesIn }: Components & Fitted): StateRules<Components> {
  return {
    nComponents: integer(1, nFeaturesIn),
    components: floats(nComponents * nFeaturesIn),
    nIter: integer(0),
    converged: boolean(),
  };
}
