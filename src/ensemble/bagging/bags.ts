// Bagging (Breiman 1996): copies of an estimator, each fitted to its own sample, and the mean of their answers.
import { counted, isRecord } from '../../core/describe.js';
import type { Fitted, StateRules } from '../../core/estimator.js';
import type { Label } from '../../core/labels.js';
import { upTo } from '../../core/lists.js';
import { Matrix } from '../../core/matrix.js';
import { rowsOf, tableOf, type Table } from '../../core/member-input.js';
import { fittedCopyOf, type Member } from '../../core/member.js';
import { countOf, type Portion } from '../../core/portion.js';
import { memberSeed, Random } from '../../core/random.js';
import type { Rows } from '../../core/rows.js';
import { rule } from '../../core/rules.js';
import { takeRows } from '../../core/take-rows.js';
import { InputError } from '../../runtime/errors.js';
import { progress, type Work } from '../../runtime/work.js';
import { withWorkspace } from '../../runtime/workspace.js';
import { Bootstrap } from '../../tree/bootstrap.js';
import type { TreeData } from '../../tree/plan.js';
import { numbersFrom, sharesFrom } from '../answers.js';
import { averageTrees } from '../average.js';
import { joinMembers, MemberFitter, type SampleFit } from '../member-fitter.js';
import { OutOfBag, rowsWhere, savedOobScore } from '../out-of-bag.js';
import { takeColumns } from '../../core/take-columns.js';
import type { BaggingOptions } from './options.js';

interface Bag extends SampleFit {
  /** The member's columns, ascending; null for all. */
  columns: Int32Array | null;
}

export interface Bags {
  bags: Bag[];
  oobScore: number | null;
}

/** A fitted state: that of a classifier has classes. */
type State = Bags & Fitted & { classes?: Label[] };

function countWithin(name: string, given: Portion, total: number, things: string): number {
  const count = countOf(given, total);
  if (count <= total) return count;
  throw new InputError(
    `${name} is ${count}, but there are only ${counted(total, things)} to draw from. Lower it.`,
  );
}

function drawColumns(random: Random, cols: number, count: number, replaces: boolean): Int32Array {
  const draws = replaces
    ? Int32Array.from({ length: count }, () => random.below(cols))
    : random.shuffle(upTo(cols)).slice(0, count);
  return draws.sort();
}

/** The weights of `maxSamples` different rows, and 0 for the others. */
function drawDistinctRows(random: Random, { X, weights }: TreeData, maxSamples: Portion): Float64Array {
  const all = weights ?? new Float64Array(X.rows).fill(1);
  const candidates = random.shuffle(rowsWhere(all, (weight) => weight > 0));
  const sample = new Float64Array(X.rows);
  for (const row of candidates.subarray(0, countWithin('maxSamples', maxSamples, candidates.length, 'row')))
    sample[row] = all[row];
  return sample;
}

export function fitBags(pattern: Member, data: TreeData, options: BaggingOptions): Work<Bags> {
  return withWorkspace(function* (ws) {
    const { rows, cols } = data.X;
    const { nEstimators, bootstrapFeatures } = options;
    const maxSamples = options.maxSamples ?? 'all';
    const width = countWithin('maxFeatures', options.maxFeatures, cols, 'column');
    const drawsColumns = bootstrapFeatures || width < cols;
    const bootstrap = options.bootstrap
      ? new Bootstrap(ws, rows, countOf(maxSamples, rows), data.weights)
      : null;
    const fitter = yield* MemberFitter.prepare(ws, pattern, data, drawsColumns ? 'columns' : 'rows');
    const outOfBag = options.oobScore ? new OutOfBag(data) : null;
    const bags: Bag[] = [];

    while (bags.length < nEstimators) {
      const seed = memberSeed(options.randomState, bags.length);
      const random = new Random(memberSeed(seed, 0));
      const columns = drawsColumns ? drawColumns(random, cols, width, bootstrapFeatures) : null;
      const sample = bootstrap?.counts(random.word()) ?? drawDistinctRows(random, data, maxSamples);
      const bag = {
        ...(yield* fitter.fitSample(seed, sample, options.bootstrap || !data.weights, columns)),
        columns,
      };
      bags.push(bag);
      const unseen = outOfBag && rowsWhere(sample, (weight) => weight === 0);
      if (unseen?.length) {
        const classes = 'classes' in data ? data.classes : undefined;
        outOfBag?.add(unseen, yield* answerOf(bag, takeRows(rowsOf(yield* fitter.table()), unseen), classes));
      }
      yield progress(bags.length, nEstimators);
    }
    return { bags, oobScore: outOfBag?.score() ?? null };
  });
}

/** A column for each class, or one of numbers. */
function* answerOf({ member, codes, columns }: Bag, table: Table, classes?: Label[]): Work<Matrix> {
  const X = takeColumns(table, columns);
  if (!classes && member) return new Matrix(X.rows, 1, yield* numbersFrom(member, X));
  const all = classes ?? [];
  const known =
    member &&
    (yield* sharesFrom(
      member,
      X,
      Array.from(codes, (code) => all[code]),
    ));
  const shares = new Matrix(X.rows, all.length);
  for (let i = 0; i < X.rows; i++)
    for (let k = 0; k < codes.length; k++)
      shares.data[i * all.length + codes[k]] = known ? known.data[i * codes.length + k] : 1;
  return shares;
}

export function* averageBags(X: Rows, state: State): Work<Matrix> {
  const { bags, classes } = state;
  const trees = joinMembers(
    state,
    bags.map(({ member, columns }) => (columns ? null : member)),
  );
  if (trees) return yield* averageTrees(trees, X);
  const table = yield* tableOf(X);
  const means = new Matrix(X.rows, classes?.length ?? 1);
  for (const bag of bags) {
    const { data } = yield* answerOf(bag, table, classes);
    for (let i = 0; i < data.length; i++) means.data[i] += data[i] / bags.length;
    yield;
  }
  return means;
}

function ascendsBelow(list: unknown, end: number, step: number): list is Int32Array {
  return (
    list instanceof Int32Array &&
    list.every((index, k) => index < end && index >= (k === 0 ? 0 : list[k - 1] + step))
  );
}

export function bagRules({ nFeaturesIn, classes }: State, pattern: Member): StateRules<Bags> {
  const copy = fittedCopyOf(pattern);
  const isBag = (bag: unknown): boolean =>
    isRecord(bag) &&
    (bag.columns === null || ascendsBelow(bag.columns, nFeaturesIn, 0)) &&
    ascendsBelow(bag.codes, classes?.length ?? 0, 1) &&
    (bag.codes.length === 1 ? bag.member === null : copy.accepts(bag.member));
  return {
    bags: rule(
      `a list in which each item has ${copy.expects}, its columns and its classes`,
      (value) => Array.isArray(value) && value.length > 0 && value.every(isBag),
    ),
    oobScore: savedOobScore(),
  };
}
