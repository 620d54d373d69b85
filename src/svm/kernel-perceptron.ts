import { gramSize } from '../../assembly/kernel/gram.js';
import { Classifier, type ClassificationData, type FittedClassifier } from '../core/classifier.js';
import { counted } from '../core/describe.js';
import type { StateRules } from '../core/estimator.js';
import { outputsFor, type Label } from '../core/labels.js';
import { lengthOf } from '../core/lists.js';
import { Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import { argmaxRows } from '../core/probabilistic.js';
import type { MatrixLike, Rows } from '../core/rows.js';
import { boolean, floats, integer } from '../core/rules.js';
import { expansionOf, expansionRules, machineOf, type Expansion } from '../kernel/expansion.js';
import { kernelOptions, type KernelOptions } from '../kernel/options.js';
import { scoreTable } from '../kernel/scores.js';
import { loadSpace, overflow, weightedRows } from '../kernel/space.js';
import { kernelCost } from '../kernel/terms.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import { complete, progress, warning, type Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';

export interface KernelPerceptronOptions extends KernelOptions {
  /** The most passes over the rows. Default: 1,000. */
  maxIter: number;
  /** Whether to learn an intercept too, which is the same as adding 1 to the kernel. Default: false. */
  fitIntercept: boolean;
}

interface PerceptronFit extends Expansion {
  alpha: Float64Array;
}

/**
 * The perceptron in its dual form, where a kernel takes the place of the dot product. A row's score is
 * Σ αᵢ yᵢ K(xᵢ, x), and each mistake on row i adds 1 to αᵢ. It passes over the rows in order until it makes none.
 * With three or more classes, each is learned against the rest.
 *
 * @example
 * const [X, y] = [[[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 1, 1, 0]];
 * new KernelPerceptron({ kernel: 'poly', degree: 2, gamma: 1, coef0: 1 }).fit(X, y).predict(X); // [0, 1, 1, 0]
 */
export class KernelPerceptron<Known extends Label = Label> extends Classifier<
  Known,
  KernelPerceptronOptions,
  PerceptronFit
> {
  static override readonly type: string = 'KernelPerceptron';

  constructor(options: Partial<KernelPerceptronOptions> = {}) {
    super(options, {
      ...kernelOptions(),
      maxIter: option(integer(1), 1000),
      fitIntercept: option(boolean(), false),
    });
  }

  /** The mistakes made on each training row; with three or more classes, by all of their perceptrons together. */
  get alpha(): Float64Array {
    return this.state.alpha.slice();
  }

  /** The training rows on which there was a mistake. */
  get support(): Int32Array {
    return this.state.support.slice();
  }

  get intercept(): Float64Array {
    return this.state.intercept.slice();
  }

  /** Whether the last pass made no mistake. */
  get converged(): boolean {
    return this.state.converged;
  }

  /** The number of passes, the one without mistakes included. */
  get nIter(): number {
    return this.state.nIter;
  }

  /** The score of each class for each row. For two classes there is one column, positive for the second. */
  decisionFunction(X: MatrixLike): Matrix {
    return complete(this.deciding(X));
  }

  /** @internal */
  deciding(X: unknown): Work<Matrix> {
    return scoreTable(this.rowsLikeTraining(X), this.state, this.options);
  }

  protected train(data: ClassificationData): Work<PerceptronFit> {
    return withWorkspace((ws) => fitPerceptrons(ws, data, this.options));
  }

  protected *classify(X: Rows, state: PerceptronFit): Work<Int32Array> {
    const scores = yield* scoreTable(X, state, this.options);
    return scores.cols > 1 ? argmaxRows(scores) : Int32Array.from(scores.data, (score) => Number(score > 0));
  }

  protected learnedRules(state: PerceptronFit & FittedClassifier): StateRules<PerceptronFit> {
    return {
      ...expansionRules(state, this.options, outputsFor(state.classes)),
      alpha: floats(lengthOf(state.alpha), (count) => count >= 0),
    };
  }
}

/** Operations between two chances to pause, if every row were a mistake. */
const STRETCH = 1e8;

function* fitPerceptrons(
  ws: Workspace,
  { X, classes, codes, weights }: ClassificationData,
  options: KernelPerceptronOptions,
): Work<PerceptronFit> {
  const { maxIter, fitIntercept } = options;
  const used = weightedRows(X.rows, weights);
  const count = used.length;
  const space = yield* loadSpace(ws, X, used, options, false);
  const { cols } = space.points;
  const { kernels } = ws.using(distanceKit);
  const slots = Math.min(count, Math.max(2, Math.floor(space.cacheValues / count)));
  const gram = ws.floats(gramSize(count, cols, slots));
  kernels.openGram(gram, space.record, ws.putInts(used), count, slots);

  const outputs = outputsFor(classes);
  const learners = Array.from({ length: outputs }, (_, c) => {
    const positive = outputs === 1 ? 1 : c;
    const steps = Float64Array.from(
      used,
      (row) => (codes[row] === positive ? 1 : -1) * (weights ? weights[row] : 1),
    );
    const [mistakes, scores] = [count, count + 1].map((length) => ws.put(new Float64Array(length)).address);
    return { steps: ws.put(steps).address, mistakes, scores };
  });
  const stride = Math.ceil(STRETCH / (count * kernelCost(cols)));
  let [learning, nIter] = [learners, 0];
  while (learning.length > 0 && nIter < maxIter) {
    const mistaken = new Set<(typeof learners)[number]>();
    for (const learner of learning) {
      const { steps, mistakes, scores } = learner;
      for (let from = 0; from < count; from += stride) {
        const to = Math.min(count, from + stride);
        if (kernels.correctMistakes(from, to, gram, count, steps, Number(fitIntercept), mistakes, scores) > 0)
          mistaken.add(learner);
        yield;
      }
      if (Number.isNaN(ws.kernels.magnitude(scores, count))) throw overflow();
    }
    learning = [...mistaken];
    yield progress(++nIter, maxIter);
  }
  if (learning.length > 0) {
    yield warning(
      'not-converged',
      `KernelPerceptron still made mistakes after ${counted(maxIter, 'epoch')}. Raise maxIter, set fitIntercept, or try another kernel; SVC allows for classes that overlap.`,
    );
  }

  const alpha = new Float64Array(X.rows);
  const machines = learners.map(({ steps, mistakes, scores }) => {
    const made = ws.read(mistakes, count);
    used.forEach((row, i) => (alpha[row] += made[i]));
    return machineOf(
      used,
      ws.read(steps, count).map((step, i) => step * made[i]),
      ws.heap[scores / 8 + count],
    );
  });
  return {
    ...expansionOf(ws, X, space, options, machines, used),
    converged: learning.length === 0,
    nIter,
    alpha,
  };
}
