import { Classifier, type ClassificationData, type FittedClassifier } from '../../core/classifier.js';
import type { StateRules, Traits } from '../../core/estimator.js';
import type { Label } from '../../core/labels.js';
import { Matrix } from '../../core/matrix.js';
import type { Table } from '../../core/member-input.js';
import { has, nameOf, type Member } from '../../core/member.js';
import { offerProbabilities, refuseProbabilities } from '../../core/offer.js';
import { option } from '../../core/options.js';
import { argmaxRows } from '../../core/probabilistic.js';
import type { MatrixLike, Rows } from '../../core/rows.js';
import { oneOf } from '../../core/rules.js';
import { InputError } from '../../runtime/errors.js';
import type { Work } from '../../runtime/work.js';
import { sharesFrom, votesFrom } from '../answers.js';
import {
  checkVoters,
  fitVoters,
  meanAnswer,
  sharedTraits,
  votersRules,
  votingOptions,
  type Voters,
  type VotingOptions,
} from './voters.js';

export interface VotingClassifierOptions extends VotingOptions {
  /** 'hard' (the default) counts the members' predictions; 'soft' averages their probabilities. */
  voting: 'hard' | 'soft';
}

/**
 * A vote among several classifiers, each fitted to all of the rows. It does best where they err on different rows.
 *
 * @example
 * const estimators = [new LogisticRegression(), new RandomForestClassifier()];
 * new VotingClassifier({ estimators, voting: 'soft' }).fit(X, y).predictProba(X);
 */
export class VotingClassifier<Known extends Label = Label> extends Classifier<
  Known,
  VotingClassifierOptions,
  Voters
> {
  static override readonly type = 'VotingClassifier';

  /** The weighted mean of the members' probabilities. It needs soft voting: a count of votes is no probability. */
  declare predictProba: (X: MatrixLike) => Matrix;
  declare predictLogProba: (X: MatrixLike) => Matrix;

  constructor(options: Pick<VotingOptions, 'estimators'> & Partial<VotingClassifierOptions>) {
    super(options, { ...votingOptions(), voting: option(oneOf('hard', 'soft'), 'hard') });
    checkVoters(this.type, this.options);
    if (this.options.voting === 'soft') this.#offerProbabilities();
    else refuseProbabilities(this, `voting: 'soft'`);
  }

  /** The fitted copies, in the order given. */
  get estimators(): Member[] {
    return this.state.estimators.slice();
  }

  /** @internal */
  override get traits(): Traits {
    return sharedTraits(this.options);
  }

  /** @internal Sample weights are left to `fitMember`, which names the member that takes none. */
  override fitting(X: unknown, y: unknown, sampleWeight: unknown, groups?: unknown): Work<this> {
    return this.commit(this.learn(X, y, sampleWeight, groups));
  }

  protected train({ X, classes, codes, weights, groups }: ClassificationData): Work<Voters> {
    return fitVoters(
      this.options,
      X,
      Array.from(codes, (code) => classes[code]),
      weights,
      groups,
    );
  }

  protected *classify(X: Rows, state: Voters & FittedClassifier): Work<Int32Array> {
    return argmaxRows(yield* this.#tally(X, state));
  }

  protected learnedRules(): StateRules<Voters> {
    return votersRules(this.options);
  }

  /** Each class's share of the vote, for each row. */
  *#tally(X: Rows, state: Voters & FittedClassifier): Work<Matrix> {
    const { classes } = state;
    const ask = this.options.voting === 'soft' ? sharesFrom : votesFrom;
    function* ballot(member: Member, table: Table): Work<Float64Array> {
      return (yield* ask(member, table, classes)).data;
    }
    return new Matrix(
      X.rows,
      classes.length,
      yield* meanAnswer(this.options, state, X, classes.length, ballot),
    );
  }

  #offerProbabilities(): void {
    const silent = this.options.estimators.find((member) => !has(member, 'predictProba'));
    if (silent)
      throw new InputError(
        `Soft voting needs predictProba, and ${nameOf(silent)} has none. Use voting: 'hard', or another estimator.`,
      );
    offerProbabilities(this, (X) => this.#tally(this.rowsLikeTraining(X), this.state));
  }
}
