import type { StateRules, Traits } from '../../core/estimator.js';
import { toFiniteFloats } from '../../core/floats.js';
import type { Member } from '../../core/member.js';
import { Regressor, type RegressionData } from '../../core/regressor.js';
import type { Rows } from '../../core/rows.js';
import type { Work } from '../../runtime/work.js';
import { numbersFrom } from '../answers.js';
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

/**
 * The weighted mean of the predictions of several regressors, each fitted to all of the rows.
 *
 * @example
 * new VotingRegressor({ estimators: [new Ridge(), new RandomForestRegressor()], weights: [1, 2] }).fit(X, y);
 */
export class VotingRegressor extends Regressor<VotingOptions, Voters> {
  static override readonly type = 'VotingRegressor';

  constructor(options: Pick<VotingOptions, 'estimators'> & Partial<VotingOptions>) {
    super(options, votingOptions());
    checkVoters(this.type, this.options);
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

  protected train({ X, y, weights, groups }: RegressionData): Work<Voters> {
    return fitVoters(this.options, X, toFiniteFloats(y), weights, groups);
  }

  protected estimate(X: Rows, state: Voters): Work<Float64Array> {
    return meanAnswer(this.options, state, X, 1, numbersFrom);
  }

  protected stateRules(): StateRules<Voters> {
    return votersRules(this.options);
  }
}
