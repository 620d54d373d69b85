import { InputError, NotFittedError } from '../runtime/errors.js';
import { complete, completeAsync, type Progress, type Supervision, type Work } from '../runtime/work.js';
import { counted, describe, isRecord } from './describe.js';
import { RecordsGiven } from './entries.js';
import { checkOptions, option, resolveOptions, type OptionSpec } from './options.js';
import { readRows, type Accepts, type Rows } from './rows.js';
import { anything, callback, integer, listOf, orNull, rule, type Rule } from './rules.js';
import { readSaved, writeBytes, writeJson, type Saved, type SavedModel } from './save/formats.js';
import { isOwnClass, partsOfOwn, type OwnClass } from './save/own-classes.js';
import { damaged, type Parts } from './save/tree.js';

export interface FitOptions extends Supervision {
  /** How much each row counts. */
  sampleWeight?: ArrayLike<number> | null;
}

/** What every fitted estimator knows. */
export interface Fitted {
  nFeaturesIn: number;
}

/** What an estimator takes besides dense, finite numbers. */
export interface Traits extends Accepts {
  /** Whether `fit` takes `sampleWeight`. */
  readonly weights: boolean;
  /** Whether X is a list of documents. */
  readonly text?: boolean;
  /** Whether X may hold strings, booleans and Dates. */
  readonly cells?: boolean;
}

const PLAIN: Traits = { weights: true };

export type StateRules<State> = { [Field in keyof State]-?: Rule<State[Field]> };

export interface EstimatorClass<Instance extends Estimator = Estimator> {
  readonly type: string;
  new (options: never): Instance;
}

export interface LoadOptions {
  /** The classes of estimators nested in the saved one, your own included. */
  types?: ArrayLike<EstimatorClass | OwnClass>;
}

/**
 * The base of every model and transformer. It owns options, input checks, cloning and saving; a subclass
 * adds its options, its fitted state and its mathematics.
 */
export abstract class Estimator<Options extends object = object, State extends Fitted = Fitted> {
  /** The name in messages and in saved models. It is a literal, since minifiers rename classes. */
  static readonly type: string = 'Estimator';

  /** Every option, with defaults filled in. */
  readonly options: Readonly<Options>;
  readonly #class: EstimatorClass;
  /** The options that were given: a clone works out its own defaults. */
  readonly #named: string[];
  /** Replaced whole by each fit that succeeds, and never changed. */
  #state: State | null = null;

  protected constructor(given: Partial<Options>, spec: OptionSpec<Options>) {
    this.#class = new.target as unknown as EstimatorClass;
    this.options = resolveOptions(this.type, given, spec);
    this.#named = Object.keys(given).filter((name) => given[name as keyof Options] !== undefined);
  }

  /** Opens a saved model of this class. Unlike `loadModel`, it is typed and pulls no other class into a bundle. */
  static load<Instance extends Estimator>(
    // No class is of the type of a fitted classifier, so in `load<typeof model>` its labels are taken on trust.
    this: EstimatorClass<Instance | (Estimator & { '~label': unknown })>,
    saved: Saved,
    options: LoadOptions = {},
  ): Instance {
    const model = loadWith([this], saved, options);
    if (model instanceof this) return model as Instance;
    throw new InputError(
      `The saved model is a ${model.type}, not a ${this.type}. Open it with loadModel, or with its own class.`,
    );
  }

  get type(): string {
    return this.#class.type;
  }

  /** @internal */
  get traits(): Traits {
    return PLAIN;
  }

  get isFitted(): boolean {
    return this.#state !== null;
  }

  /** The number of columns seen by `fit`. */
  get nFeaturesIn(): number {
    return this.state.nFeaturesIn;
  }

  /** An unfitted copy, with some options changed. */
  clone(overrides: Partial<Options> = {}): this {
    if (!isRecord(overrides))
      throw new InputError(`clone takes its changes as an object, and got ${describe(overrides)}.`);
    const given = Object.fromEntries(this.#named.map((name) => [name, this.options[name as keyof Options]]));
    return new this.#class({ ...given, ...overrides } as never) as this;
  }

  /** The model as plain data, exact to the bit; `JSON.stringify(model)` calls it. */
  toJSON(): SavedModel {
    return writeJson(this.#parts(), Estimator.#partsOf);
  }

  /** The same as `toJSON`, with arrays as raw bytes: smaller, faster, and not limited by a string's length. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return writeBytes(this.#parts(), Estimator.#partsOf);
  }

  /** @internal A whole fit, as work that an outer estimator can delegate to. `groups` are for any cross-validation inside it. */
  fitting(X: unknown, y: unknown, sampleWeight: unknown, groups?: unknown): Work<this> {
    if (!this.traits.weights && sampleWeight !== undefined && sampleWeight !== null) {
      throw new InputError(`${this.type} takes no sampleWeight. Fit it without.`);
    }
    return this.commit(this.learn(X, y, sampleWeight, groups));
  }

  /** @internal How a message spells it in the list of a pipeline. */
  asSteps(): string {
    return `new ${this.type}(${this.#named.length > 0 ? '…' : ''})`;
  }

  /** @internal Takes a state from outside, after checking every field. */
  adopt(state: unknown): this {
    if (!isRecord(state)) throw damaged(`the state of ${this.type} is ${describe(state)}`);
    const rules: Record<string, Rule<unknown>> = {
      nFeaturesIn: integer(1),
      ...this.stateRules(state as State),
    };
    for (const [field, fieldRule] of Object.entries(rules)) {
      if (!fieldRule.accepts(state[field]))
        throw damaged(`${this.type}.${field} must be ${fieldRule.expects}`);
    }
    const unknown = Object.keys(state).find((field) => !Object.hasOwn(rules, field));
    if (unknown !== undefined) throw damaged(`${this.type} has no field ${unknown}`);
    this.#state = state as State;
    return this;
  }

  /** Checks the input and works out the fitted state, changing nothing. */
  protected abstract learn(X: unknown, y: unknown, sampleWeight: unknown, groups?: unknown): Work<State>;

  /** What each field of a saved state must be. Fields are checked in order, so a rule may rely on earlier ones. */
  protected abstract stateRules(state: State): StateRules<Omit<State, keyof Fitted>>;

  /** Makes the outcome of `learning` the state, if it succeeds. */
  protected *commit(learning: Work<State>): Work<this> {
    try {
      this.#state = yield* learning;
    } catch (error) {
      throw error instanceof RecordsGiven ? new RecordsGiven(this.asSteps()) : error;
    }
    return this;
  }

  protected get state(): State {
    if (this.#state) return this.#state;
    throw new NotFittedError(`This ${this.type} has not been fitted. Call fit first.`);
  }

  /** Checks the form of X. A model that takes more than numbers reads it its own way. */
  protected readInput(X: unknown): Rows {
    return readRows('X', X, this.traits);
  }

  /** Checks that X has the columns that `fit` saw. */
  protected rowsLikeTraining(X: unknown): Rows {
    const { nFeaturesIn } = this.state;
    const rows = readRows('X', X, this.traits);
    if (rows.cols === nFeaturesIn) return rows;
    throw new InputError(
      `X has ${counted(rows.cols, 'column')}, but this ${this.type} was fitted on ${nFeaturesIn}. Pass the same columns.`,
    );
  }

  protected fitNow(X: unknown, y: unknown, options: FitOptions | undefined): this {
    const checked = checkFitOptions('fit', options);
    return complete(this.fitting(X, y, checked.sampleWeight), checked);
  }

  protected async fitLater(X: unknown, y: unknown, options: FitOptions | undefined): Promise<this> {
    const checked = checkFitOptions('fitAsync', options);
    return completeAsync(this.fitting(X, y, checked.sampleWeight), checked);
  }

  #parts(): Parts {
    return { type: this.type, options: this.options, state: this.#state };
  }

  static #partsOf(this: void, value: object): Parts | undefined {
    return #state in value ? value.#parts() : partsOfOwn(value);
  }
}

export function supervisionRules(): OptionSpec<Required<Supervision>> {
  const signal = rule<AbortSignal>(
    'an AbortSignal',
    (value) => isRecord(value) && typeof value.throwIfAborted === 'function',
  );
  return {
    onProgress: option(orNull(callback<(progress: Progress) => void>()), null),
    signal: option(orNull(signal), null),
  };
}

export function checkSupervision(call: string, options: Supervision = {}): Supervision {
  return checkOptions<Supervision>(call, options, supervisionRules());
}

export function checkFitOptions(call: string, options: FitOptions = {}): FitOptions {
  return checkOptions<FitOptions>(call, options, {
    sampleWeight: { rule: anything() },
    ...supervisionRules(),
  });
}

export function isEstimatorClass(value: unknown): value is EstimatorClass {
  return typeof value === 'function' && value.prototype instanceof Estimator;
}

/** Opens a saved model whose classes are among `known` and `options.types`. */
export function loadWith(known: EstimatorClass[], saved: unknown, options: LoadOptions): Estimator {
  const loadable = rule<EstimatorClass | OwnClass>(
    'an estimator class, or a class with a static type and fromJSON',
    (value) => isEstimatorClass(value) || isOwnClass(value),
  );
  const { types = [] } = checkOptions<LoadOptions>('load', options, { types: { rule: listOf(loadable) } });
  const classes = [...Array.from(types), ...known];
  return readSaved(saved, ({ type, options: savedOptions, state }) => {
    const Class = classes.find((candidate) => candidate.type === type);
    if (!Class)
      throw new InputError(
        `The saved model holds a ${type}, which is not known here. Use loadModel, or list its class in { types }.`,
      );
    if (!isEstimatorClass(Class)) return Class.fromJSON(state as never);
    if (!isRecord(savedOptions)) throw damaged(`${type} has no options`);
    const model = new Class(savedOptions as never);
    return state === null ? model : model.adopt(state);
  }) as Estimator;
}
