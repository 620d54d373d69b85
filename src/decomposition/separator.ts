import type { Fitted, StateRules } from '../core/estimator.js';
import { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { floats } from '../core/rules.js';
import { indices, scaleRows } from '../linalg/blocks/arrange.js';
import { product } from '../linalg/blocks/multiply.js';
import { Block } from '../runtime/block.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';
import { countComponents, principalAxes, signOf } from './axes.js';
import { componentRules, Projection, type Components } from './projection.js';

export interface SeparatorOptions {
  /** The number of sources; null for as many as X has independent columns. Default: null. */
  nComponents: number | null;
}

interface Separated extends Components {
  mean: Float64Array;
  /** A row for each column of X. */
  mixing: Float64Array;
}

/** The orthogonal matrix whose rows turn whitened signals into sources, and how the search for it ended. */
export interface Rotation {
  rotation: Block;
  nIter: number;
  converged: boolean;
}

/**
 * Separates independent sources from their mixtures: rows are instants, and columns microphones. Whitening makes
 * the signals uncorrelated, with a variance of 1; that leaves a rotation, for a subclass to find.
 */
export abstract class Separator<Options extends SeparatorOptions> extends Projection<Options, Separated> {
  get mean(): Float64Array {
    return this.state.mean.slice();
  }

  /** How loud each source (a column) is in each microphone (a row). A column's largest entry is positive. */
  get mixing(): Matrix {
    return new Matrix(this.nFeaturesIn, this.nComponents, this.state.mixing.slice());
  }

  /** @internal `signals` has a row for each whitened signal, and may be overwritten. */
  protected abstract rotate(ws: Workspace, signals: Block): Work<Rotation>;

  protected decompose(X: Rows): Work<Separated> {
    return withWorkspace((ws) => this.#separate(ws, X));
  }

  *#separate(ws: Workspace, X: Rows): Work<Separated> {
    const { rows, cols } = X;
    const asked = this.options.nComponents;
    const request = { nComponents: countComponents(X, asked), tol: 1e-10, randomState: 0 };
    const { table, components, singularValues, mean, factor } = yield* principalAxes(ws, X, request);
    const live = indices(request.nComponents).filter((k) => singularValues[k] > 0);
    const nComponents = live.length;
    if (nComponents < (asked ?? 1)) {
      throw new InputError(
        `X varies in ${nComponents} independent directions, too few for nComponents of ${asked ?? 1}. Some columns are constant, or repeat others.`,
      );
    }
    const scaledAxes = (power: number): Block => {
      const entry = (k: number, j: number): number =>
        components[k * cols + j] * (singularValues[k] / Math.sqrt(rows)) ** power;
      const entries = live.flatMap((k) => indices(cols).map((j) => entry(k, j)));
      return new Block(ws.put(entries).address, nComponents, cols);
    };
    const whitening = scaledAxes(-1);
    const { rotation, ...outcome } = yield* this.rotate(ws, yield* product(ws, whitening, table.t));

    const unmixing = yield* product(ws, rotation, whitening);
    const mixing = yield* product(ws, scaledAxes(1).t, rotation.t);
    const signs = live.map((_, k) => signOf(ws.column(mixing.colRange(k))));
    yield* scaleRows(ws, unmixing, signs);
    yield* scaleRows(ws, mixing.t, signs);
    return {
      ...{ nComponents, mean, ...outcome },
      components: ws.read(unmixing.address, nComponents * cols).map((value) => value * factor),
      mixing: ws.read(mixing.address, nComponents * cols).map((value) => value / factor),
    };
  }

  protected override backward(): (k: number, j: number) => number {
    const { mixing, nComponents } = this.state;
    return (k, j) => mixing[j * nComponents + k];
  }

  protected stateRules(state: Separated & Fitted): StateRules<Separated> {
    const rules = componentRules(state);
    return { ...rules, mean: floats(state.nFeaturesIn), mixing: rules.components };
  }
}
