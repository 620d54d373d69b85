import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import { sumOf } from '../core/lists.js';
import { option } from '../core/options.js';
import type { Rows } from '../core/rows.js';
import { integer } from '../core/rules.js';
import type { SparseParts } from '../core/sparse.js';
import { load } from '../core/transfer.js';
import { scaleAll, unitFactor } from '../linalg/blocks/arrange.js';
import { product } from '../linalg/blocks/multiply.js';
import { Block } from '../runtime/block.js';
import type { Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';
import { countComponents, denseAxes, sparseAxes, sparseProduct, type Axes, type Request } from './axes.js';
import { centre } from './centre.js';
import { reducedRules, Reduction, searchOptions, type Reduced, type SearchOptions } from './reduction.js';

export interface TruncatedSVDOptions extends SearchOptions {
  /** Default: 2. */
  nComponents: number;
}

/** The axes of X multiplied by `factor`, the scores of its rows, and their root sum of squares about the mean. */
type Analysis = [axes: Axes, factor: number, scores: Block, spread: number];

function* analyzeDense(ws: Workspace, X: Rows, request: Request): Work<Analysis> {
  ws.expect(X.rows * X.cols);
  const table = ws.block(X.rows, X.cols);
  const factor = unitFactor(yield* load(ws, X, table));
  yield* scaleAll(ws, table, factor);
  const axes = yield* denseAxes(ws, table, request);
  const components = new Block(ws.put(axes.components).address, request.nComponents, X.cols);
  const scores = yield* product(ws, table, components.t);
  const centred = yield* centre(ws, table);
  return [axes, factor, scores, Math.sqrt(sumOf(centred.squares)) / centred.factor];
}

/** The sum over all entries, zeros included, of the squared distance from the column's mean. */
function sparseSquares({ rows, cols, data, indices }: SparseParts): number {
  const [counts, means] = [new Float64Array(cols), new Float64Array(cols)];
  let squares = 0;
  for (let k = 0; k < data.length; k++) {
    const j = indices[k];
    const step = data[k] - means[j];
    squares += step * (data[k] - (means[j] += step / ++counts[j]));
  }
  return squares + sumOf(means.map((mean, j) => mean ** 2 * counts[j] * (1 - counts[j] / rows)));
}

function* analyzeSparse(ws: Workspace, sparse: SparseParts, request: Request): Work<Analysis> {
  ws.expect(2 * request.nComponents * (sparse.rows + sparse.cols));
  const mark = ws.mark();
  const factor = unitFactor(ws.kernels.magnitude(ws.put(sparse.data).address, sparse.data.length));
  const table = { ...sparse, data: sparse.data.map((value) => value * factor) };
  const axes = yield* sparseAxes(ws, table, request);
  ws.releaseTo(mark);
  const components = new Block(ws.put(axes.components).address, request.nComponents, table.cols);
  return [axes, factor, (yield* sparseProduct(ws, table)(components)).t, Math.sqrt(sparseSquares(table))];
}

/**
 * The leading singular vectors of X itself. It is `PCA` without the centring, so a `CsrMatrix` stays sparse; on
 * word counts it is known as latent semantic analysis.
 *
 * @example
 * new TruncatedSVD({ nComponents: 1 }).fitTransform([[3, 4], [6, 8]]); // 5; 10
 */
export class TruncatedSVD extends Reduction<TruncatedSVDOptions, Reduced> {
  static override readonly type = 'TruncatedSVD';

  constructor(options: Partial<TruncatedSVDOptions> = {}) {
    super(options, { nComponents: option(integer(1), 2), ...searchOptions() });
  }

  /** @internal */
  override get traits(): Traits {
    return { weights: false, sparse: true };
  }

  protected decompose(X: Rows): Work<Reduced> {
    const { options } = this;
    const nComponents = countComponents(X, options.nComponents);
    return withWorkspace(function* (ws) {
      const [axes, factor, scores, spread] = yield* X.sparse
        ? analyzeSparse(ws, X.sparse, options)
        : analyzeDense(ws, X, options);
      const centred = yield* centre(ws, scores);
      const spreads = centred.squares.map((squares) => Math.sqrt(squares) / centred.factor);
      return {
        ...{ nComponents, ...axes },
        singularValues: axes.singularValues.map((value) => value / factor),
        deviations: spreads.map((value) => value / Math.sqrt(X.rows) / factor),
        explainedVarianceRatio: spreads.map((value) => spread && (value / spread) ** 2),
      };
    });
  }

  protected stateRules(state: Reduced & Fitted): StateRules<Reduced> {
    return reducedRules(state);
  }
}
