// One-against-one: a machine for each pair of classes.
import { rowWeights, type ClassWeight } from '../core/class-weight.js';
import type { ClassificationData } from '../core/classifier.js';
import { upTo } from '../core/lists.js';
import { memberSeed, Random } from '../core/random.js';
import { expansionOf, machineOf, type Expansion, type Machine } from '../kernel/expansion.js';
import { loadSpace, weightedRows } from '../kernel/space.js';
import { tabulateIfWide } from '../kernel/table.js';
import { CapacityError, InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { interceptOf, newDual, type Dual } from './dual.js';
import type { SolverOptions } from './options.js';
import { fitSigmoid } from './platt.js';
import { Solver } from './solver.js';

export interface SVCOptions extends SolverOptions {
  /** Multiplies C for the rows of each class. Default: null. */
  classWeight: ClassWeight;
  /** Whether to learn probabilities too, which `predict` then follows. It takes five more fits. Default: false. */
  probability: boolean;
  /** With three or more classes, whether `decisionFunction` has a column for each class (the default) or each pair. */
  decisionFunctionShape: 'ovr' | 'ovo';
  /** Whether a tie in votes goes to the class with the higher scores, rather than to the first. Default: false. */
  breakTies: boolean;
  /** Deals the folds for `probability`. Default: 0. */
  randomState: number;
}

export interface PairsFit extends Expansion {
  nSupport: Int32Array;
  /** With `probability`, a slope and an offset for each pair. */
  sigmoids: Float64Array | null;
}

const MOST_CLASSES = 1000;
const FOLDS = 5;
/** Problems that are in memory, and solved side by side, at a time. */
const GROUP = 128;

/** Each machine's positive class and negative class. As in scikit-learn, two classes alone go the other way round. */
export function pairsOf(classes: number): [number, number][] {
  if (classes === 2) return [[1, 0]];
  const pairs: [number, number][] = [];
  for (let a = 0; a < classes; a++) for (let b = a + 1; b < classes; b++) pairs.push([a, b]);
  return pairs;
}

/** The rows of two classes, the positive one's first. */
interface Pair {
  members: Int32Array;
  positives: number;
  weights: Float64Array;
}

export function* fitPairs(ws: Workspace, data: ClassificationData, options: SVCOptions): Work<PairsFit> {
  const { X, classes, codes } = data;
  const { C, probability } = options;
  if (classes.length > MOST_CLASSES) {
    throw new CapacityError(
      `y has ${classes.length} classes, and SVC is limited to ${MOST_CLASSES}, since it fits every pair. Use LinearSVC, or SVR for a number.`,
    );
  }
  const weights = rowWeights(options.classWeight, data);
  const used = weightedRows(X.rows, weights);
  const byClass = classes.map((): number[] => []);
  for (const row of used) byClass[codes[row]].push(row);
  if (byClass.filter((rows) => rows.length > 0).length < 2)
    throw new InputError('Only one class has any weight. SVC needs weighted rows from at least two.');

  const space = yield* loadSpace(ws, X, used, options, true);
  const pairs = pairsOf(classes.length);
  const fits = probability ? 1 + FOLDS : 1;
  const solver = new Solver(
    ws,
    yield* tabulateIfWide(ws, space, used, options),
    options,
    fits * pairs.length,
  );
  const machines: Machine[] = [];
  const sigmoids = probability ? new Float64Array(2 * pairs.length) : null;
  while (machines.length < pairs.length) {
    const group = pairs.slice(machines.length, machines.length + GROUP / fits).map(([a, b], k) => {
      const pair = pairOf(byClass[a], byClass[b], weights);
      const folds = probability
        ? dealFolds(pair, memberSeed(options.randomState, machines.length + k))
        : null;
      return {
        pair,
        duals: Array.from({ length: fits }, (_, fit) => dualOf(pair, C, (i) => folds?.[i] === fit - 1)),
      };
    });
    yield* solver.solve(group.flatMap(({ duals }) => duals));
    for (const { pair, duals } of group) {
      sigmoids?.set(yield* calibrate(ws, pair, duals), 2 * machines.length);
      machines.push(machineOf(pair.members, duals[0].beta, interceptOf(duals[0])));
    }
  }
  const expansion = expansionOf(
    ws,
    X,
    space,
    options,
    machines,
    new Int32Array(([] as number[]).concat(...byClass)),
  );
  const nSupport = new Int32Array(classes.length);
  for (const row of expansion.support) nSupport[codes[row]]++;
  return { ...expansion, ...(yield* solver.conclude()), nSupport, sigmoids };
}

function pairOf(positive: number[], negative: number[], ofRows: Float64Array | null): Pair {
  const members = new Int32Array(positive.length + negative.length);
  members.set(positive);
  members.set(negative, positive.length);
  const weights = new Float64Array(members.length).fill(1);
  for (let i = 0; ofRows && i < members.length; i++) weights[i] = ofRows[members[i]];
  return { members, positives: positive.length, weights };
}

/** A row that is held out stays in the problem with no room to move, so that the gradient gives its score. */
function dualOf({ members, positives, weights }: Pair, C: number, isHeldOut: (i: number) => boolean): Dual {
  const dual = newDual(members);
  dual.gradient.fill(-1).fill(1, 0, positives);
  for (let i = 0; i < members.length; i++) {
    if (isHeldOut(i)) continue;
    if (i < positives) dual.upper[i] = C * weights[i];
    else dual.lower[i] = -C * weights[i];
  }
  return dual;
}

/** Each row's fold, with both classes spread evenly. */
function dealFolds({ members, positives }: Pair, seed: number): Int32Array {
  const random = new Random(seed);
  const folds = upTo(members.length).map((i) => i % FOLDS);
  random.shuffle(folds.subarray(0, positives));
  random.shuffle(folds.subarray(positives));
  return folds;
}

/**
 * A sigmoid for the scores that rows got while they were held out. With too few rows for that, or where it would
 * slope down and so turn the machine's answers round, the machine's own scores serve.
 */
function* calibrate(
  ws: Workspace,
  { positives, weights }: Pair,
  [whole, ...folds]: Dual[],
): Work<Float64Array> {
  const scores = new Float64Array(weights.length);
  const score = (dual: Dual): void => {
    const { gradient, lower, upper } = dual;
    const intercept = interceptOf(dual);
    for (let i = 0; i < scores.length; i++)
      if (dual === whole || lower[i] === upper[i])
        scores[i] = (i < positives ? 1 : -1) - gradient[i] + intercept;
  };
  if (Math.min(positives, scores.length - positives) >= FOLDS) {
    folds.forEach(score);
    const sigmoid = yield* fitSigmoid(ws, scores, positives, weights);
    if (sigmoid[0] > 0) return sigmoid;
  }
  score(whole);
  return yield* fitSigmoid(ws, scores, positives, weights);
}

/**
 * Turns a row's scores into each class's votes. With `confidence`, a share of less than ⅓ is added that grows with
 * the class's scores, and so only breaks ties. The array returned is used again.
 */
export function voting(classes: number, confidence: boolean): (scores: Float64Array) => Float64Array {
  const [votes, sums] = [new Float64Array(classes), new Float64Array(classes)];
  return (scores) => {
    votes.fill(0);
    sums.fill(0);
    for (let a = 0, m = 0; a < classes; a++) {
      for (let b = a + 1; b < classes; b++) {
        const score = classes === 2 ? -scores[m++] : scores[m++];
        const wins = Number(score >= 0);
        votes[a] += wins;
        votes[b] += 1 - wins;
        sums[a] += score;
        sums[b] -= score;
      }
      if (confidence) votes[a] += sums[a] / (3 * (Math.abs(sums[a]) + 1));
    }
    return votes;
  };
}
