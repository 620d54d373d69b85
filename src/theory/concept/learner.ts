import {
  checkSupervision,
  Estimator,
  type Fitted,
  type StateRules,
  type Traits,
} from '../../core/estimator.js';
import { describe } from '../../core/describe.js';
import type { Label } from '../../core/labels.js';
import { readRecords, keyList, type Records } from '../../core/records/table.js';
import { categoryList, UNSEEN, Vocabulary, vocabularyOf } from '../../core/records/vocabulary.js';
import { integer, rule } from '../../core/rules.js';
import { meanOver, readScoreWeights, type ScoreOptions } from '../../core/scores.js';
import { InputError } from '../../runtime/errors.js';
import { complete, completeAsync, progress, type Supervision, type Work } from '../../runtime/work.js';
import { readTruths } from '../truths.js';
import type { Conjunction, Example, Hypothesis, Instance } from './conjunction.js';

/** Hypotheses are not saved: they follow from the examples. */
export interface Experience extends Fitted {
  attributes: readonly string[];
  /** The values of each attribute, in the order of their codes. */
  categories: Label[][];
  nSamplesSeen: number;
  /** In order, leaving out those that were seen to teach nothing. */
  examples: Example[];
}

/** The values that some or all of the attributes can take. */
export type Domains = Readonly<Record<string, readonly Label[]>>;

const ROWS_PER_STEP = 256;

/** Learns a conjunction of attribute values from records that are labelled true or false. */
export abstract class ConceptLearner<Options extends { domains?: Domains | null }, Answer> extends Estimator<
  Options,
  Experience
> {
  /** @internal */
  override get traits(): Traits {
    return { weights: false };
  }

  /** The keys of the records, in the order first met. */
  get attributes(): string[] {
    return [...this.state.attributes];
  }

  /** Learns from the records and their labels, afresh. A fit that fails leaves the model as it was. */
  fit(X: Records, y: ArrayLike<boolean>, options?: Supervision): this {
    return this.fitNow(X, y, options);
  }

  /** `fit`, with the event loop kept alive. Leave X and y unchanged until it settles. */
  fitAsync(X: Records, y: ArrayLike<boolean>, options?: Supervision): Promise<this> {
    return this.fitLater(X, y, options);
  }

  /** Learns from more examples. Batches give the same model as one `fit` on them all. */
  partialFit(X: Records, y: ArrayLike<boolean>, options?: Supervision): this {
    const learning = this.#learnMore(X, y, this.isFitted ? this.state : undefined);
    return complete(this.commit(learning), checkSupervision('partialFit', options));
  }

  predict(X: Records): Answer[] {
    return complete(this.predicting(X));
  }

  /** `predict`, with the event loop kept alive. */
  async predictAsync(X: Records, options?: Supervision): Promise<Answer[]> {
    return completeAsync(this.predicting(X), checkSupervision('predictAsync', options));
  }

  /** The share of records whose label is predicted. One that is left undecided counts as wrong. */
  score(X: Records, y: ArrayLike<boolean>, options: ScoreOptions = {}): number {
    const predicted = this.predict(X);
    const match = { owner: 'X', rows: predicted.length };
    const labels = readTruths('y', y, match);
    return meanOver(match.rows, readScoreWeights('score', options, match), (i) =>
      Number(predicted[i] === labels[i]),
    );
  }

  /** @internal A prediction, as work that an outer estimator can delegate to. */
  predicting(X: unknown): Work<Answer[]> {
    return this.answering(X, this.classifier());
  }

  /** Returns a test to put each example to in turn, which says whether it must be kept. */
  protected abstract sieve(firstRow: number): (example: Example) => boolean;

  protected abstract classifier(): (instance: Instance) => Answer;

  /** What a learner works out from its examples, before they become its state. */
  protected digest?(state: Experience): Work;

  protected learn(X: unknown, y: unknown): Work<Experience> {
    return this.#learnMore(X, y);
  }

  protected *answering<Result>(X: unknown, answer: (instance: Instance) => Result): Work<Result[]> {
    const { attributes, categories } = this.state;
    const table = readRecords('X', X, attributes);
    const vocabularies = categories.map(vocabularyOf);
    const answers: Result[] = [];
    yield* this.#read(
      table,
      (cell, column) => vocabularies[column].codeOf(cell),
      (codes) => answers.push(answer(codes)),
    );
    return answers;
  }

  protected hypothesisOf(
    conjunction: Conjunction | null,
    { attributes, categories } = this.state,
  ): Hypothesis {
    return (
      conjunction && Object.fromEntries(conjunction.map(([j, code]) => [attributes[j], categories[j][code]]))
    );
  }

  /** An entry for each example seen: the first, or the one made by the latest example that was kept. */
  protected replay<Entry>(first: Entry, after: (example: Example) => Entry): Entry[] {
    const { nSamplesSeen, examples } = this.state;
    let [entry, next] = [first, 0];
    return Array.from({ length: nSamplesSeen }, (_, row) =>
      examples.at(next)?.row === row ? (entry = after(examples[next++])) : entry,
    );
  }

  protected stateRules({
    nFeaturesIn,
    categories,
    nSamplesSeen,
  }: Experience): StateRules<Omit<Experience, keyof Fitted>> {
    const isExample = ({ row, codes, label }: Example, i: number, all: Example[]): boolean =>
      integer(i && all[i - 1].row + 1, nSamplesSeen - 1).accepts(row) &&
      typeof label === 'boolean' &&
      codes.length === nFeaturesIn &&
      codes.every((code, j) => integer(0, categories[j].length - 1).accepts(code));
    return {
      attributes: keyList(nFeaturesIn),
      categories: rule(
        'a list for each attribute',
        (value) =>
          Array.isArray(value) &&
          value.length === nFeaturesIn &&
          value.every((list) => categoryList().accepts(list)),
      ),
      nSamplesSeen: integer(1),
      examples: rule(
        'examples that a fit would keep',
        (value) => Array.isArray(value) && value.every(isExample) && value.every(this.sieve(0)),
      ),
    };
  }

  #domainOf(attribute: string): readonly Label[] | undefined {
    const { domains } = this.options;
    return domains && Object.hasOwn(domains, attribute) ? domains[attribute] : undefined;
  }

  /** Hands each record to `use` as codes. A value that has no code is let through only where no domain rules it out. */
  *#read(
    table: ReturnType<typeof readRecords>,
    encode: (cell: unknown, column: number) => number,
    use: (codes: Instance, row: number) => unknown,
  ): Work {
    const domains = table.keys.map((key) => this.#domainOf(key));
    for (let from = 0; from < table.rows; from += ROWS_PER_STEP) {
      const to = Math.min(table.rows, from + ROWS_PER_STEP);
      const columns = table.columns(from, to);
      for (let row = from; row < to; row++) {
        const codes = columns.map((cells, j) => {
          const code = encode(cells[row - from], j);
          const domain = domains[j];
          if (domain ? code >= 0 && code < domain.length : code >= 0 || code === UNSEEN) return code;
          const needed = domain ? 'a value from its domain' : 'a string, a finite number or a boolean';
          throw new InputError(
            `${table.place(row, j)} is ${describe(cells[row - from])}, where ${needed} is needed.`,
          );
        });
        use(codes, row);
      }
      yield progress(to, table.rows);
    }
  }

  *#learnMore(X: unknown, y: unknown, earlier?: Experience): Work<Experience> {
    const table = readRecords('X', X, earlier?.attributes);
    const { keys: attributes, rows } = table;
    const labels = readTruths('y', y, { owner: 'X', rows });
    const stray = Object.keys(this.options.domains ?? {}).find((key) => !attributes.includes(key));
    if (stray !== undefined) throw new InputError(`domains has the key ${stray}, but X does not.`);

    const vocabularies = attributes.map(
      (key, j) => new Vocabulary(earlier?.categories[j] ?? this.#domainOf(key)),
    );
    const firstRow = earlier?.nSamplesSeen ?? 0;
    const teaches = this.sieve(firstRow);
    const examples = earlier?.examples.filter(teaches) ?? [];
    yield* this.#read(
      table,
      (cell, column) => vocabularies[column].add(cell),
      (codes, row) => {
        const example = { row: firstRow + row, codes, label: labels[row] };
        if (teaches(example)) examples.push(example);
      },
    );
    const state = {
      nFeaturesIn: attributes.length,
      attributes,
      categories: vocabularies.map(({ categories }) => categories),
      nSamplesSeen: firstRow + rows,
      // What was worked out from the same list of examples is found again under it.
      examples: examples.length === earlier?.examples.length ? earlier.examples : examples,
    };
    if (this.digest) yield* this.digest(state);
    return state;
  }
}
