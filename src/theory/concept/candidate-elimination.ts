import { isRecord } from '../../core/describe.js';
import { option } from '../../core/options.js';
import type { Records } from '../../core/records/table.js';
import { categoryList } from '../../core/records/vocabulary.js';
import { orNull, rule } from '../../core/rules.js';
import { InputError } from '../../runtime/errors.js';
import { complete, type Work } from '../../runtime/work.js';
import {
  brokenBy,
  covers,
  generalise,
  specificOf,
  type Conjunction,
  type Example,
  type Hypothesis,
  type Instance,
} from './conjunction.js';
import { ConceptLearner, type Domains, type Experience } from './learner.js';
import { blocksOf, checkLimit, countConsistent, everyValue, specialise } from './version-space.js';

export interface CandidateEliminationOptions {
  /** The values that each attribute can take. By default, and for an attribute left out, those in the examples. */
  domains: Domains | null;
}

/** The most specific (S) and the most general (G) of the consistent hypotheses. */
export interface Boundaries {
  specific: Hypothesis[];
  general: Hypothesis[];
}

interface Space {
  specific: Conjunction | null;
  general: Conjunction[];
  choices: Conjunction;
  /** Enough of the negative examples to imply the rest. */
  negatives: Instance[];
}

const MOST_LISTED = 1_000_000;

const spaces = new WeakMap<Example[], Space>();

/**
 * Keeps every conjunction that is consistent with the examples (the version space), as its two boundaries.
 * `predict` gives true or false where all of them agree, and null where they do not.
 *
 * @example
 * const days = [{ sky: 'Sunny', air: 'Warm' }, { sky: 'Rainy', air: 'Cold' }];
 * new CandidateElimination().fit(days, [true, false]).general; // [{ sky: 'Sunny' }, { air: 'Warm' }]
 */
export class CandidateElimination extends ConceptLearner<CandidateEliminationOptions, boolean | null> {
  static override readonly type = 'CandidateElimination';

  constructor(options: Partial<CandidateEliminationOptions> = {}) {
    const values = categoryList();
    const domains = rule<Domains>(
      `an object in which each value is ${values.expects}`,
      (value) =>
        isRecord(value) &&
        !(value instanceof Map) &&
        Object.values(value).every((list) => values.accepts(list)),
    );
    super(options, { domains: option(orNull(domains), null) });
  }

  /** S. Among conjunctions it has one member, which is null until an example is positive. */
  get specific(): Hypothesis[] {
    return [this.hypothesisOf(specificOf(this.state.examples))];
  }

  /** G, of at most 10,000 members. */
  get general(): Hypothesis[] {
    return this.#listed(this.#space.general);
  }

  /** Both boundaries after each example. */
  get history(): Boundaries[] {
    let choices = everyValue(this.state.categories);
    let specific: Conjunction | null = null;
    let general: Conjunction[] = [[]];
    return this.replay<Boundaries>({ specific: [], general: [] }, ({ codes, label }) => {
      if (label) {
        // `specialise` knows constraints by identity, so S is taken from the choices.
        specific = choices = generalise(choices, codes);
        general = general.filter((member) => covers(member, codes));
      } else general = complete(specialise(general, choices, codes));
      return { specific: [this.hypothesisOf(specific)], general: this.#listed(general) };
    });
  }

  /** Every consistent hypothesis, made as it is asked for. More than 1,000,000 are refused. */
  versionSpace(): IterableIterator<Hypothesis> {
    const space = this.#space;
    checkLimit(countConsistent(space.choices, space.negatives), MOST_LISTED, 'listed hypotheses');
    return this.#hypotheses(space, this.state);
  }

  /** For each record, the share of the version space that accepts it. */
  vote(X: Records): Float64Array {
    const { specific, choices, negatives } = this.#space;
    const count = (allowed: Conjunction): bigint => countConsistent(allowed, negatives);
    const size = count(choices);
    const shares = this.answering(X, (instance) => {
      if (covers(specific, instance)) return 1;
      // With no positive example, null is consistent, and so are hypotheses made of values never seen before.
      const unseen = specific ? [] : [...instance.entries()].filter(([, code]) => code < 0);
      const all = unseen.length > 0 ? count([...choices, ...unseen].sort(([a], [b]) => a - b)) : size;
      // The counts may be past the largest number.
      return (
        Number((count(generalise(specific, instance)) << 1000n) / (specific ? all : all + 1n)) / 2 ** 1000
      );
    });
    return Float64Array.from(complete(shares));
  }

  protected sieve(firstRow: number): (example: Example) => boolean {
    let specific: Conjunction | null = null;
    const negatives: Instance[] = [];
    const lessons = new Set<string>();
    return ({ row, codes, label }) => {
      if (label) {
        if (covers(specific, codes)) return false;
        specific = generalise(specific, codes);
      } else {
        // All that a negative example says is that one of the constraints that it breaks is needed.
        const lesson = specific
          ? brokenBy(specific, codes).reduce((text, [column]) => `${text} ${column}`, ':')
          : codes.join();
        if (lessons.has(lesson)) return false;
        lessons.add(lesson);
        negatives.push(codes);
      }
      if (!(label ? negatives : [codes]).some((negative) => covers(specific, negative))) return true;
      throw new InputError(
        `X at row ${row - firstRow} empties the version space: a label is wrong, or the concept is not a conjunction.`,
      );
    };
  }

  /** Some consistent hypothesis accepts an instance just when S can be generalised to it and cover no negative one. */
  protected classifier(): (instance: Instance) => boolean | null {
    const { specific, negatives } = this.#space;
    return (instance) => {
      if (covers(specific, instance)) return true;
      const widened = generalise(specific, instance);
      return negatives.some((negative) => covers(widened, negative)) ? false : null;
    };
  }

  /** G does not depend on the order of the examples. It stays small with the positive ones first, then the nearest misses. */
  protected override *digest({ examples, categories }: Experience): Work {
    if (spaces.has(examples)) return;
    const specific = specificOf(examples);
    const choices = specific ?? everyValue(categories);
    const misses = examples
      .filter(({ label }) => !label)
      .map(({ codes }) => ({ codes, distance: brokenBy(specific ?? [], codes).length }));
    const negatives: Instance[] = [];
    let general: Conjunction[] = [[]];
    for (const { codes } of misses.sort((a, b) => a.distance - b.distance)) {
      if (general.some((member) => covers(member, codes))) {
        negatives.push(codes);
        general = yield* specialise(general, choices, codes);
      }
      yield;
    }
    spaces.set(examples, { specific, general, choices, negatives });
  }

  get #space(): Space {
    complete(this.digest(this.state));
    return spaces.get(this.state.examples) as Space;
  }

  /** Where every instance is negative, only null is left. */
  #listed(general: Conjunction[]): Hypothesis[] {
    return general.length > 0 ? general.map((member) => this.hypothesisOf(member)) : [null];
  }

  *#hypotheses({ specific, choices, negatives }: Space, state: Experience): Generator<Hypothesis> {
    for (const [fixed] of blocksOf(choices, negatives, true))
      yield this.hypothesisOf(
        fixed.toSorted(([a], [b]) => a - b),
        state,
      );
    if (!specific) yield null;
  }
}
