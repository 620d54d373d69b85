import { Classifier, type ClassificationData, type FittedClassifier } from '../core/classifier.js';
import { counted, isList } from '../core/describe.js';
import type { StateRules, Traits } from '../core/estimator.js';
import { toFiniteFloats } from '../core/floats.js';
import type { Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import {
  fittedCopiesOf,
  askMember,
  cloneMember,
  fitMember,
  has,
  memberWith,
  nameOf,
  type Member,
} from '../core/member.js';
import { tableOf, traitsOf, type Table } from '../core/member-input.js';
import { required } from '../core/options.js';
import { argmaxRows } from '../core/probabilistic.js';
import { readColumn, readRows, type MatrixLike, type Rows } from '../core/rows.js';
import { InputError } from '../runtime/errors.js';
import { withoutProgress, complete, progress, type Work } from '../runtime/work.js';
import type { Question } from './chain.js';
import { offer, offerProbabilities, passOnRefusal, type Offered } from '../core/offer.js';

export interface OneVsRestOptions<Base extends Member = Member> {
  /** A classifier, or a regressor. A copy is fitted for each class, on 1 for its rows and 0 for the rest. */
  estimator: Base;
}

interface Members {
  /** One for each class; with two classes, one for the second. */
  estimators: Member[];
}

/**
 * Makes a classifier of many classes from one of two: a copy learns to tell each class from all the others, and
 * the most confident wins. It has `predictProba` and `decisionFunction` where its estimator has.
 *
 * @example
 * new OneVsRestClassifier({ estimator: new LogisticRegression() }).fit(X, y).predict(X);
 */
export class OneVsRestClassifier<
  Known extends Label = Label,
  Base extends Member = Member,
> extends Classifier<Known, OneVsRestOptions<Base>, Members> {
  static override readonly type = 'OneVsRestClassifier';

  /** Each copy's probability for its class, scaled so that a row adds up to 1. */
  declare predictProba: Offered<Base, 'predictProba', (X: MatrixLike) => Matrix>;
  declare predictLogProba: Offered<Base, 'predictProba', (X: MatrixLike) => Matrix>;
  /** Each copy's decision function; one column for two classes. */
  declare decisionFunction: Offered<Base, 'decisionFunction', (X: MatrixLike) => Matrix>;

  constructor(options: OneVsRestOptions<Base>) {
    const usage = 'OneVsRestClassifier needs an estimator: new OneVsRestClassifier({ estimator }).';
    super(options, { estimator: required(memberWith<Base>('predict'), usage) });
    const { estimator } = this.options;
    if (has(estimator, 'predictProba')) offerProbabilities(this, (X) => this.#asking(X, probabilities));
    else passOnRefusal(this, estimator);
    if (has(estimator, 'decisionFunction')) {
      const deciding = (X: unknown): Work<Matrix> =>
        this.#asking(X, (members, table) => gather(members, 'decisionFunction', table));
      offer(this, { deciding, decisionFunction: (X: unknown): Matrix => complete(deciding(X)) });
    }
  }

  /** @internal */
  override get traits(): Traits {
    return traitsOf(this.options.estimator);
  }

  /** The fitted copies, in the order of `classes`; with two classes, one for the second. */
  get estimators(): Base[] {
    return this.state.estimators.slice() as Base[];
  }

  protected *train({ X, classes, codes, weights, groups }: ClassificationData): Work<Members> {
    const table = yield* tableOf(X);
    const estimators = patterns(this.options.estimator, classes).map((pattern) => cloneMember(pattern));
    const first = classes.length - estimators.length;
    for (const [k, member] of estimators.entries()) {
      const isOwn = Array.from(codes, (code) => Number(code === first + k));
      yield* withoutProgress(fitMember(member, table, isOwn, weights, groups));
      yield progress(k + 1, estimators.length);
    }
    return { estimators };
  }

  protected *classify(X: Rows, { estimators }: Members): Work<Int32Array> {
    const table = yield* tableOf(X);
    if (estimators.length === 1) {
      const { data } = yield* gather(estimators, 'predict', table);
      return new Int32Array(data.map((prediction) => Number(prediction > 0.5)));
    }
    const decides = has(estimators[0], 'decisionFunction');
    if (!has(estimators[0], 'predictProba'))
      return argmaxRows(yield* gather(estimators, decides ? 'decisionFunction' : 'predict', table));
    const shares = yield* probabilities(estimators, table);
    const best = argmaxRows(shares);
    const { cols, data } = shares;
    const trails = (at: number): boolean => data[at] < data[at - (at % cols) + best[Math.floor(at / cols)]];
    // Far from the boundaries probabilities round to 0 or 1, and tie where the decisions still differ.
    if (!decides || data.reduce((leaders, _, at) => leaders + Number(!trails(at)), 0) === X.rows) return best;
    const decisions = yield* gather(estimators, 'decisionFunction', table);
    for (let at = 0; at < data.length; at++) if (trails(at)) decisions.data[at] = -Infinity;
    return argmaxRows(decisions);
  }

  protected learnedRules({ classes }: Members & FittedClassifier): StateRules<Members> {
    return {
      estimators: fittedCopiesOf(patterns(this.options.estimator, Array.isArray(classes) ? classes : [])),
    };
  }

  *#asking(X: unknown, answer: (members: Member[], table: Table) => Work<Matrix>): Work<Matrix> {
    const { estimators } = this.state;
    return yield* answer(estimators, yield* tableOf(this.rowsLikeTraining(X)));
  }
}

function patterns(estimator: Member, classes: Label[]): Member[] {
  return (classes.length === 2 ? classes.slice(1) : classes).map(() => estimator);
}

/** A column for each member: the last one of its answer, which speaks for its own class. */
function* gather(members: Member[], question: Question, X: Table): Work<Matrix> {
  const gathered = new Matrix(X.rows, members.length);
  for (const [k, member] of members.entries()) {
    const name = `${nameOf(member)}.${question}(X)`;
    const answer = yield* withoutProgress(askMember(member, question, X));
    const table = isList(answer) && !isList(answer[0]) ? readColumn(name, answer) : readRows(name, answer);
    if (table.rows !== X.rows)
      throw new InputError(
        `${name} has ${counted(table.rows, 'row')}, but X has ${X.rows}. They must match.`,
      );
    const values = toFiniteFloats(table);
    for (let i = 0; i < X.rows; i++) gathered.data[i * members.length + k] = values[(i + 1) * table.cols - 1];
    yield;
  }
  return gathered;
}

/** A row that every member disowns is shared equally. */
function* probabilities(members: Member[], X: Table): Work<Matrix> {
  if (members.length === 1)
    return Matrix.from((yield* askMember(members[0], 'predictProba', X)) as MatrixLike);
  const shares = yield* gather(members, 'predictProba', X);
  const { cols, data } = shares;
  for (let at = 0; at < data.length; at += cols) {
    let total = 0;
    for (let k = 0; k < cols; k++) total += data[at + k];
    for (let k = 0; k < cols; k++) data[at + k] = total > 0 ? data[at + k] / total : 1 / cols;
  }
  return shares;
}
