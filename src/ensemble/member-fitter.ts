// Fits the members of a bagged or boosted ensemble, which are copies of one estimator.
import type { ClassificationData } from '../core/classifier.js';
import type { Fitted } from '../core/estimator.js';
import { toFiniteFloats } from '../core/floats.js';
import type { Label } from '../core/labels.js';
import { rowsOf, tableOf, type Table } from '../core/member-input.js';
import { cloneMember, fitMember, takesWeights, type Member } from '../core/member.js';
import { takeRows } from '../core/take-rows.js';
import { withoutProgress, type Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { DecisionTreeClassifier } from '../tree/decision-tree-classifier.js';
import { DecisionTreeRegressor } from '../tree/decision-tree-regressor.js';
import { classOfLeaf } from '../tree/fitted.js';
import type { Trees } from '../tree/nodes.js';
import { joinTrees } from '../tree/shelf.js';
import { planGrowth, type GrowthPlan, type TreeData } from '../tree/plan.js';
import { codesFrom } from './answers.js';
import { rowsWhere } from './out-of-bag.js';
import { takeColumns } from '../core/take-columns.js';

type DecisionTree = DecisionTreeClassifier | DecisionTreeRegressor;

/** Whether `member` is one of our trees of this kind. A subclass may fit or predict in its own way. */
function isPlainTree(member: Member, classifies: boolean): member is DecisionTree {
  return member.constructor === (classifies ? DecisionTreeClassifier : DecisionTreeRegressor);
}

const joined = new WeakMap<Fitted, Trees | null>();

/** An ensemble's members as one set of trees, which predicts in one pass; null unless all are trees of its shape. */
export function joinMembers(
  state: Fitted & { classes?: Label[] },
  members: readonly (Member | null)[],
  adapt?: (tree: Trees, index: number) => Trees,
): Trees | null {
  const outputs = state.classes?.length ?? 1;
  const fits = (member: Member | null): member is DecisionTree =>
    member !== null &&
    isPlainTree(member, outputs > 1) &&
    member.nFeaturesIn === state.nFeaturesIn &&
    member.grown().trees.outputs === outputs;
  const treesOf = (member: DecisionTree, index: number): Trees =>
    adapt?.(member.grown().trees, index) ?? member.grown().trees;
  if (!joined.has(state)) joined.set(state, members.every(fits) ? joinTrees(members.map(treesOf)) : null);
  return joined.get(state) ?? null;
}

export interface SampleFit {
  /** Null where the sample held one class, which leaves nothing to learn. */
  member: Member | null;
  /** The places in `classes` of those that the member knows; empty in regression. */
  codes: Int32Array;
}

export class MemberFitter {
  #table: Table | undefined;
  #targets: Label[] | undefined;

  private constructor(
    private readonly ws: Workspace,
    private readonly pattern: Member,
    private readonly data: TreeData,
    /** Trees share one ranking of the columns. */
    private readonly plan: GrowthPlan | null,
  ) {}

  /** `use` says what the members will see: every row, samples of the rows, or samples of the columns too. */
  static *prepare(
    ws: Workspace,
    pattern: Member,
    data: TreeData,
    use: 'all' | 'rows' | 'columns',
  ): Work<MemberFitter> {
    const shares = use !== 'columns' && isPlainTree(pattern, 'codes' in data);
    const plan = shares ? yield* planGrowth(ws, data, pattern.options, use === 'all') : null;
    const fitter = new MemberFitter(ws, pattern, data, plan);
    // Bad input is refused now, by its place in the whole table, even where no sample would hold it.
    if (!plan) [fitter.#table, fitter.#targets] = [yield* fitter.table(), fitter.targets];
    return fitter;
  }

  /** X, converted once. */
  *table(): Work<Table> {
    return (this.#table ??= yield* tableOf(this.data.X));
  }

  private get targets(): Label[] {
    const { data } = this;
    return (this.#targets ??=
      'codes' in data
        ? Array.from(data.codes, (code) => data.classes[code])
        : Array.from(toFiniteFloats(data.y)));
  }

  /** Fits a classifier to all rows. `predicted` receives its class for each row that has any weight. */
  *fitWeighted(seed: number, weights: Float64Array, predicted: Int32Array): Work<Member> {
    const member = cloneMember(this.pattern, seed);
    const data = { ...(this.data as ClassificationData), weights };
    if (this.plan && member instanceof DecisionTreeClassifier) {
      yield* member.fittingTo(this.ws, this.plan, data, predicted);
      // A class weight of 0 would keep rows out of the tree that still count here.
      if (member.options.classWeight === null) {
        leavesToClasses(member.grown().trees, predicted);
        return member;
      }
    } else {
      yield* withoutProgress(fitMember(member, yield* this.table(), this.targets, weights));
    }
    predicted.set(yield* codesFrom(member, yield* this.table(), data.classes));
    return member;
  }

  /**
   * Fits a member to the rows with any weight, and to the given columns or all. `areCounts` says that repeating
   * a row will do for an estimator that takes no weights.
   */
  *fitSample(
    seed: number,
    weights: Float64Array,
    areCounts: boolean,
    columns: Int32Array | null = null,
  ): Work<SampleFit> {
    const { ws, plan, data } = this;
    const member = cloneMember(this.pattern, seed);
    if (plan) {
      yield* (member as DecisionTree).fittingTo(ws, plan, { ...data, weights } as never);
      return { member, codes: Int32Array.from('codes' in data ? data.classes.keys() : []) };
    }
    const distinct = Array.from(rowsWhere(weights, (weight) => weight > 0));
    const codes = Int32Array.from(
      new Set('codes' in data ? distinct.map((row) => data.codes[row]) : []),
    ).sort();
    if (codes.length === 1) return { member: null, codes };
    const repeats = areCounts && !takesWeights(member);
    const rows = repeats ? distinct.flatMap((row) => new Array<number>(weights[row]).fill(row)) : distinct;
    const sample = takeColumns(takeRows(rowsOf(yield* this.table()), rows), columns);
    const { targets } = this;
    const sampleWeight = repeats ? null : Float64Array.from(rows, (row) => weights[row]);
    yield* withoutProgress(
      fitMember(
        member,
        sample,
        rows.map((row) => targets[row]),
        sampleWeight,
      ),
    );
    return { member, codes };
  }
}

function leavesToClasses(trees: Trees, leaves: Int32Array): void {
  const classes = trees.children.map((left, node) => (left === 0 ? classOfLeaf(trees, node) : 0));
  for (let i = 0; i < leaves.length; i++) leaves[i] = leaves[i] < classes.length ? classes[leaves[i]] : 0;
}
