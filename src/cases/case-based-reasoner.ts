import {
  checkSupervision,
  Estimator,
  type FitOptions,
  type Fitted,
  type StateRules,
  type Traits,
} from '../core/estimator.js';
import { checkOptions, option } from '../core/options.js';
import { byKeyOf } from '../core/records/by-key.js';
import { columnsOf, type Column } from '../core/records/column.js';
import { checkNamedKeys } from '../core/records/spelling.js';
import { keyList, readRecords, type RecordTable } from '../core/records/table.js';
import { arrayOf, callback, integer, nonNegative, oneOf, orNull, rule } from '../core/rules.js';
import {
  determination,
  meanOver,
  readScoredPairs,
  readScoreWeights,
  type ScoreOptions,
} from '../core/scores.js';
import { InputError } from '../runtime/errors.js';
import { complete, completeAsync, type Supervision, type Work } from '../runtime/work.js';
import { KINDS, lossOf, type Attribute, type Probe } from './attribute.js';
import {
  attributesOf,
  checkSolution,
  copyCases,
  copyOf,
  indexCases,
  kindOf,
  oneRecord,
  readSolutions,
  type CaseBase,
  type Comparison,
} from './case-base.js';
import { areQuantities, average, identityOf, vote } from './reuse.js';
import { search, type Found } from './search.js';

export interface Match<Case = Record<string, unknown>, Solution = unknown> {
  /** The case's place among those fitted and then retained. */
  index: number;
  /** From 0 to 1: the weighted mean of `byFeature`. */
  similarity: number;
  case: Case;
  solution: Solution;
  /** The similarity on each key; `null` where either side has no value, or the key has no weight. */
  byFeature: Record<string, number | null>;
}

export interface CaseBasedReasonerOptions<
  Case = Record<string, unknown>,
  Solution = unknown,
> extends Comparison {
  /** How many cases are retrieved. Default: 1. */
  k: number;
  /** How their solutions become one, each counting by its similarity. 'auto' averages quantities and votes on the rest. */
  reuse: 'auto' | 'vote' | 'mean';
  /** Fits the reused solution to the query. */
  adapt: ((solution: Solution, query: Case, matches: Match<Case, Solution>[]) => Solution) | null;
}

type Known<Given, Declared> = unknown extends Declared ? Given : Declared;

/**
 * Solves a new problem with the solutions of the most similar past ones: retrieve, reuse, adapt, retain. Cases are
 * records, and similarity is Gower's: the weighted mean over the attributes that both records have.
 *
 * @example
 * const model = new CaseBasedReasoner().fit([{ rooms: 1 }, { rooms: 5 }], ['flat', 'villa']);
 * model.retrieve({ rooms: 4 }); // [{ index: 1, similarity: 0.75, solution: 'villa', … }]
 */
export class CaseBasedReasoner<Case = unknown, Solution = unknown> extends Estimator<
  CaseBasedReasonerOptions<Case, Solution>,
  CaseBase
> {
  static override readonly type = 'CaseBasedReasoner';

  readonly #attributes = new WeakMap<CaseBase, Attribute[]>();

  constructor(options: Partial<CaseBasedReasonerOptions<Case, Solution>> = {}) {
    super(options, {
      k: option(integer(1), 1),
      weights: option(byKeyOf(nonNegative()), {}),
      similarity: option(byKeyOf(callback()), {}),
      reuse: option(oneOf('auto', 'vote', 'mean'), 'auto'),
      adapt: option(orNull(callback()), null),
    });
  }

  /** @internal */
  override get traits(): Traits {
    return { weights: false, missing: true, cells: true };
  }

  /** How many cases there are, those retained included. */
  get nCases(): number {
    return this.state.cases.length;
  }

  /** The keys of the cases, in the order first met. */
  get featureNamesIn(): string[] {
    return this.state.keys.slice();
  }

  /** Starts the case base afresh. Solutions may be anything, all of one type. */
  fit<GivenCase extends Case & object, Given extends Solution>(
    cases: readonly GivenCase[],
    solutions: ArrayLike<Given>,
    options?: FitOptions,
  ): CaseBasedReasoner<Known<GivenCase, Case>, Known<Given, Solution>> {
    return this.fitNow(cases, solutions, options) as never;
  }

  /** `fit`, with the event loop kept alive. Leave the cases and solutions unchanged until it settles. */
  fitAsync<GivenCase extends Case & object, Given extends Solution>(
    cases: readonly GivenCase[],
    solutions: ArrayLike<Given>,
    options?: FitOptions,
  ): Promise<CaseBasedReasoner<Known<GivenCase, Case>, Known<Given, Solution>>> {
    return this.fitLater(cases, solutions, options) as never;
  }

  /** The k most similar cases, best first, or all of them if there are fewer. */
  retrieve(query: object, options: { k?: number } = {}): Match<Case, Solution>[] {
    const { k = this.options.k } = checkOptions<{ k: number }>('retrieve', options, {
      k: { rule: integer(1) },
    });
    const { state } = this;
    const probes = this.#probe(state, columnsOf(oneRecord('query', query, state.keys)), 0);
    return this.#explain(state, probes, search(probes, state.cases.length, k));
  }

  /** For each query: retrieves, reuses and adapts. */
  predict(queries: readonly object[]): Solution[] {
    return complete(this.predicting(queries));
  }

  /** `predict`, with the event loop kept alive. */
  async predictAsync(queries: readonly object[], options?: Supervision): Promise<Solution[]> {
    return completeAsync(this.predicting(queries), checkSupervision('predictAsync', options));
  }

  /** R² where solutions are averaged, and otherwise the share that is right. */
  score(queries: readonly object[], y: ArrayLike<Solution>, options: ScoreOptions = {}): number {
    const predicted = this.predict(queries);
    if (this.#averages(this.state))
      return determination(readScoredPairs('score', ['y', y], ['X', predicted], options));
    const match = { owner: 'X', rows: predicted.length };
    const actual = readSolutions(y, match.rows, this.state.solutions[0]);
    return meanOver(match.rows, readScoreWeights('score', options, match), (i) =>
      Number(identityOf(predicted[i]) === identityOf(actual[i])),
    );
  }

  /** Adds a solved case, which may have new keys. Before `fit` it starts the case base. One that is refused changes nothing. */
  retain(solved: Case & object, solution: Solution): this {
    const own = oneRecord('case', solved);
    checkSolution('solution', solution, this.isFitted ? this.state.solutions[0] : solution);
    return complete(
      this.commit(
        this.isFitted ? this.#extend(this.state, solved, own, solution) : this.#start(own, [solution]),
      ),
    );
  }

  /** @internal A prediction, as work that an outer estimator can delegate to. */
  *predicting(X: unknown): Work<Solution[]> {
    const { state } = this;
    const { k, adapt } = this.options;
    const table = readRecords('X', X, state.keys);
    const columns = columnsOf(table, yield* table.reading());
    const averages = k > 1 && this.#averages(state);
    const answers: Solution[] = [];
    for (let i = 0; i < table.rows; i++) {
      if (i > 0) yield;
      const probes = this.#probe(state, columns, i);
      const found = search(probes, state.cases.length, k);
      const reused = (
        averages ? average(found, state.solutions as number[]) : copyOf(vote(found, state.solutions))
      ) as Solution;
      const answer = adapt ? adapt(reused, (X as Case[])[i], this.#explain(state, probes, found)) : reused;
      if (answer === undefined)
        throw new InputError(`adapt returned nothing for X at row ${i}. It must return the solution.`);
      answers.push(answer);
    }
    return answers;
  }

  protected learn(X: unknown, y: unknown): Work<CaseBase> {
    const table = readRecords('X', X);
    checkNamedKeys('weights', this.options.weights, table.keys);
    checkNamedKeys('similarity', this.options.similarity, table.keys);
    return this.#start(table, readSolutions(y, table.rows));
  }

  protected stateRules(state: CaseBase): StateRules<Omit<CaseBase, keyof Fitted>> {
    const passes =
      (check: (value: unknown) => unknown) =>
      (value: unknown): boolean => {
        try {
          return Array.isArray(value) && check(value) !== false;
        } catch (error) {
          if (error instanceof InputError) return false;
          throw error;
        }
      };
    const { nFeaturesIn } = state;
    return {
      keys: keyList(nFeaturesIn),
      kinds: arrayOf(nFeaturesIn, 'the kind of each key', (kind) => oneOf(...KINDS).accepts(kind)),
      cases: rule(
        'records of those kinds',
        passes(() => this.#index(state)),
      ),
      solutions: rule(
        'a solution for each case',
        passes((value) => {
          this.#checkReuse(readSolutions(value, state.cases.length));
        }),
      ),
    };
  }

  *#start(table: RecordTable, solutions: unknown[]): Work<CaseBase> {
    this.#checkReuse(solutions);
    const { keys } = table;
    const cells = yield* table.reading();
    const kinds = columnsOf(table, cells).map((column, j) => kindOf(keys[j], column, this.options));
    const state = {
      nFeaturesIn: keys.length,
      keys,
      kinds,
      cases: yield* copyCases(table, cells),
      solutions: solutions.map(copyOf),
    };
    this.#attributes.set(state, attributesOf(table, cells, kinds, this.options));
    return state;
  }

  *#extend(state: CaseBase, solved: object, own: RecordTable, solution: unknown): Work<CaseBase> {
    const attributes = this.#index(state);
    // Reading by the known keys is what refuses a misspelt one.
    const known = columnsOf(oneRecord('case', solved, state.keys));
    const table = oneRecord('case', solved, [...new Set([...state.keys, ...own.keys])]);
    const { keys } = table;
    const cells = table.columns();
    const kinds = columnsOf(table, cells).map((column, j) =>
      (state.kinds[j] ?? 'empty') === 'empty' ? kindOf(keys[j], column, this.options) : state.kinds[j],
    );
    const [copy] = yield* copyCases(table, cells);
    attributes.forEach((attribute, j) => attribute.read(known[j], 0));
    if (kinds.some((kind, j) => kind !== state.kinds[j])) {
      const wider = {
        nFeaturesIn: keys.length,
        keys,
        kinds,
        cases: [...state.cases, copy],
        solutions: [...state.solutions, copyOf(solution)],
      };
      this.#index(wider);
      return wider;
    }
    state.solutions.push(copyOf(solution));
    for (const [j, attribute] of attributes.entries()) attribute.append(known[j], state.cases.length);
    state.cases.push(copy);
    return state;
  }

  #index(state: CaseBase): Attribute[] {
    let attributes = this.#attributes.get(state);
    if (!attributes) this.#attributes.set(state, (attributes = indexCases(state, this.options)));
    return attributes;
  }

  #checkReuse(solutions: unknown[]): void {
    if (this.options.reuse === 'mean' && typeof solutions[0] !== 'number')
      throw new InputError("reuse 'mean' needs numbers as solutions. Use 'vote'.");
  }

  #averages({ solutions }: CaseBase): boolean {
    const { reuse } = this.options;
    return reuse === 'auto' ? areQuantities(solutions) : reuse === 'mean';
  }

  #probe(state: CaseBase, columns: Column[], i: number): Probe[] {
    return this.#index(state).flatMap((attribute, j) => attribute.probe(columns[j], i, state.cases) ?? []);
  }

  #explain({ keys, cases, solutions }: CaseBase, probes: Probe[], found: Found[]): Match<Case, Solution>[] {
    return found.map(({ index, similarity }) => {
      const losses = new Map(probes.map((probe) => [probe.attribute.key, lossOf(probe, index)]));
      const byFeature = Object.fromEntries(
        keys.map((key) => {
          const loss = losses.get(key) ?? NaN;
          return [key, Number.isNaN(loss) ? null : 1 - loss];
        }),
      );
      return {
        index,
        similarity,
        case: copyOf(cases[index]) as Case,
        solution: copyOf(solutions[index]) as Solution,
        byFeature,
      };
    });
  }
}
