import { classWeight } from '../core/class-weight.js';
import { Classifier, type ClassificationData, type FittedClassifier } from '../core/classifier.js';
import type { StateRules } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { lengthOf, sumOf } from '../core/lists.js';
import { Matrix } from '../core/matrix.js';
import { offerProbabilities, refuseProbabilities } from '../core/offer.js';
import { option } from '../core/options.js';
import { randomState } from '../core/random.js';
import type { MatrixLike, Rows } from '../core/rows.js';
import { aboveZero, boolean, floats, oneOf } from '../core/rules.js';
import { expansionRules, ints, linearCoef } from '../kernel/expansion.js';
import { eachScores, scoreTable } from '../kernel/scores.js';
import { rowViews } from '../kernel/space.js';
import { complete, type Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';
import { solverOptions } from './options.js';
import { fitPairs, pairsOf, voting, type PairsFit, type SVCOptions } from './pairs.js';
import { coupling } from './platt.js';

/**
 * The support vector classifier: the boundary with the widest margin, in the space of a kernel. It minimises
 * ½ ‖w‖² + C Σ ξᵢ with yᵢ (w·φ(xᵢ) + b) ≥ 1 − ξᵢ; `C: Infinity` allows no error. Several classes vote, pair by pair.
 * Scale the columns first.
 *
 * @example
 * const model = new SVC({ C: 10 }).fit([[0, 0], [0, 1], [1, 0], [1, 1]], ['even', 'odd', 'odd', 'even']);
 * model.predict([[0.9, 0.1]]); // ['odd']
 */
export class SVC<Known extends Label = Label> extends Classifier<Known, SVCOptions, PairsFit> {
  static override readonly type: string = 'SVC';

  /** The probability of each class, in the order of `classes`. It needs `probability: true`. */
  declare readonly predictProba: (X: MatrixLike) => Matrix;
  /** The natural logarithms of `predictProba`. */
  declare readonly predictLogProba: (X: MatrixLike) => Matrix;

  constructor(options: Partial<SVCOptions> = {}) {
    super(options, {
      ...solverOptions(aboveZero('a hard margin')),
      classWeight: classWeight(),
      probability: option(boolean(), false),
      decisionFunctionShape: option(oneOf('ovr', 'ovo'), 'ovr'),
      breakTies: option(boolean(), false),
      randomState: randomState(),
    });
    if (!this.options.probability) {
      refuseProbabilities(this, 'probability: true');
      return;
    }
    offerProbabilities(this, (X) => {
      const { state } = this;
      return scoreTable(
        this.rowsLikeTraining(X),
        state,
        this.options,
        state.classes.length,
        this.#ranking(state),
      );
    });
  }

  /** The training rows that are support vectors, class by class. */
  get support(): Int32Array {
    return this.state.support.slice();
  }

  /** Those rows themselves; none with a precomputed kernel. */
  get supportVectors(): Matrix {
    return Matrix.from(this.state.vectors);
  }

  /** The number of support vectors of each class. */
  get nSupport(): Int32Array {
    return this.state.nSupport.slice();
  }

  /** αy: a column for each support vector, with a row for each other class in turn. */
  get dualCoef(): Matrix {
    const { classes, nSupport, support, starts, sums, weights } = this.state;
    const pairs = pairsOf(classes.length);
    const table = new Matrix(classes.length - 1, support.length);
    for (let own = 0, i = 0, k = 0; own < classes.length; own++) {
      for (const end = i + nSupport[own]; i < end; i++) {
        for (; k < starts[i + 1]; k++) {
          const other = pairs[sums[k]][0] + pairs[sums[k]][1] - own;
          table.set(other > own ? other - 1 : other, i, weights[k]);
        }
      }
    }
    return table;
  }

  /** b, for each pair of classes. */
  get intercept(): Float64Array {
    return this.state.intercept.slice();
  }

  /** With the linear kernel, w: a row for each pair of classes. */
  get coef(): Matrix {
    return linearCoef(this.state);
  }

  /** With the linear kernel, the width of the band between the classes, 2 / ‖w‖. With several pairs, the narrowest. */
  get margin(): number {
    const { data, cols } = this.coef;
    const lengths = rowViews(data, cols).map((w) =>
      w.reduce((length, value) => Math.hypot(length, value), 0),
    );
    return 2 / lengths.reduce((longest, length) => Math.max(longest, length));
  }

  get converged(): boolean {
    return this.state.converged;
  }

  /** The steps of SMO, over all pairs of classes. */
  get nIter(): number {
    return this.state.nIter;
  }

  /** For two classes one column, positive for the second. For more, see `decisionFunctionShape`. */
  decisionFunction(X: MatrixLike): Matrix {
    return complete(this.deciding(X));
  }

  /** @internal */
  deciding(X: unknown): Work<Matrix> {
    const { state, options } = this;
    const { length } = state.classes;
    const rows = this.rowsLikeTraining(X);
    if (length === 2 || options.decisionFunctionShape === 'ovo') return scoreTable(rows, state, options);
    return scoreTable(rows, state, options, length, voting(length, true));
  }

  protected train(data: ClassificationData): Work<PairsFit> {
    return withWorkspace((ws) => fitPairs(ws, data, this.options));
  }

  protected *classify(X: Rows, state: PairsFit & FittedClassifier): Work<Int32Array> {
    const codes = new Int32Array(X.rows);
    const rank = this.#ranking(state);
    yield* eachScores(X, state, this.options, (scores, row) => {
      const ranks = rank(scores);
      for (let c = 1; c < ranks.length; c++) if (ranks[c] > ranks[codes[row]]) codes[row] = c;
    });
    return codes;
  }

  protected learnedRules(state: PairsFit & FittedClassifier): StateRules<PairsFit> {
    const classes = lengthOf(state.classes);
    const pairs = (classes * (classes - 1)) / 2;
    const addUp = (counts: Int32Array): boolean => sumOf(counts) === state.support.length;
    return {
      ...expansionRules(state, this.options, pairs),
      nSupport: ints(classes, (count, c, all) => count >= 0 && (c > 0 || addUp(all))),
      sigmoids: this.options.probability ? floats(2 * pairs) : oneOf(null),
    };
  }

  /** From a row's scores to what `predict` takes the largest of: probabilities where there are any, else votes. */
  #ranking({ classes, sigmoids }: PairsFit & FittedClassifier): (scores: Float64Array) => Float64Array {
    return sigmoids ? coupling(sigmoids, classes.length) : voting(classes.length, this.options.breakTies);
  }
}
