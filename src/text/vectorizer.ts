import { CsrMatrix } from '../core/csr-matrix.js';
import { counted, describe } from '../core/describe.js';
import { checkFitOptions, type FitOptions, type Fitted, type Traits } from '../core/estimator.js';
import type { OptionSpec } from '../core/options.js';
import { readRows, type MatrixLike } from '../core/rows.js';
import { Transformer } from '../core/transformer.js';
import { InputError } from '../runtime/errors.js';
import { complete, type Work } from '../runtime/work.js';
import { Analyzer } from './analyzer.js';
import { Counter } from './counter.js';
import { spell } from './lexicon.js';
import type { CountVectorizerOptions } from './options.js';
import { chooseVocabulary, givenTerms } from './vocabulary.js';

export interface Terms {
  /** The term of each column. */
  terms: string[];
}

const TRAITS: Traits = { weights: false, text: true };

/** Documents whose table is wanted too. `study` leaves it here, which spares reading the text again. */
class Corpus {
  table!: CsrMatrix;
  constructor(readonly documents: unknown) {}
}

/** A transformer of documents into a sparse table with a column for each term. */
export abstract class Vectorizer<
  Options extends CountVectorizerOptions,
  Learned extends object,
> extends Transformer<Options, Learned & Terms, readonly string[], CsrMatrix> {
  /** Made on first use for each state. */
  readonly #counters = new WeakMap<Terms, Counter>();

  protected constructor(options: Partial<Options>, spec: OptionSpec<Options>) {
    super(options, spec);
    const { analyzer, tokenizer, tokenPattern, stopWords } = this.options;
    if (analyzer !== 'word' && (tokenizer ?? tokenPattern ?? stopWords) !== null)
      throw new InputError(`${this.type}: tokenizer, tokenPattern and stopWords need analyzer 'word'.`);
    givenTerms(this.options);
  }

  /** @internal */
  override get traits(): Traits {
    return TRAITS;
  }

  /** The column of each term. */
  get vocabulary(): Map<string, number> {
    return new Map(this.state.terms.map((term, column) => [term, column]));
  }

  /** Every term that the options find in a document, whether or not it is in the vocabulary. It needs no fit. */
  analyze(document: string): string[] {
    if (typeof document !== 'string')
      throw new InputError(`analyze takes a string, and got ${describe(document)}.`);
    const analyzer = new Analyzer(this.options);
    const length = analyzer.read(document);
    const { units, spans } = analyzer;
    return Array.from({ length }, (_, k) => spell(units, spans[2 * k], spans[2 * k + 1]));
  }

  override fitTransform(
    X: readonly string[],
    y?: ArrayLike<unknown> | null,
    options?: FitOptions,
  ): CsrMatrix {
    const checked = checkFitOptions('fitTransform', options);
    return complete(this.fitTransforming(X, y, checked.sampleWeight), checked);
  }

  /** The terms whose entries are not 0, for each row of a table that `transform` made. */
  inverseTransform(X: MatrixLike): string[][] {
    const { terms } = this.state;
    const { rows, cols, data, indices, indptr } =
      readRows('X', X, { sparse: true }).sparse ?? CsrMatrix.from(X);
    if (cols !== terms.length)
      throw new InputError(`X has ${counted(cols, 'column')}, but the vocabulary has ${terms.length}.`);
    return Array.from({ length: rows }, (_, i) => {
      const present = indices.subarray(indptr[i], indptr[i + 1]).filter((_, k) => data[indptr[i] + k] !== 0);
      return Array.from(present, (column) => terms[column]);
    });
  }

  /** @internal `fitTransform`, as work that an outer estimator can delegate to. */
  *fitTransforming(X: unknown, y: unknown, sampleWeight: unknown): Work<CsrMatrix> {
    const corpus = new Corpus(X);
    yield* this.fitting(corpus, y, sampleWeight);
    return corpus.table;
  }

  protected *study(X: unknown): Work<Learned & Terms & Fitted> {
    const corpus = X instanceof Corpus ? X : new Corpus(X);
    const counter = new Counter(this.options, givenTerms(this.options));
    const tallies = yield* counter.tally(corpus.documents);
    const { terms, columnOf, frequencies } = yield* chooseVocabulary(counter.lexicon, tallies, this.options);
    const learned = this.train(frequencies, tallies.ends.length - 1);
    if (corpus === X) {
      corpus.table = yield* counter.tabulate(tallies, terms.length, columnOf);
      if (this.weigh) yield* this.weigh(corpus.table, learned);
    }
    return { nFeaturesIn: 1, terms, ...learned };
  }

  protected *convert(X: unknown, state: Learned & Terms): Work<CsrMatrix> {
    let counter = this.#counters.get(state);
    if (!counter) this.#counters.set(state, (counter = new Counter(this.options, state.terms)));
    const table = yield* counter.tabulate(yield* counter.tally(X), state.terms.length, null);
    if (this.weigh) yield* this.weigh(table, state);
    return table;
  }

  protected nameColumns(): string[] {
    return this.state.terms.slice();
  }

  /** `frequencies` is, for each term, how many of the `documents` hold it. */
  protected abstract train(frequencies: Float64Array, documents: number): Learned;

  /** Turns counts into the values of the table, in place. */
  protected weigh?(counts: CsrMatrix, learned: Learned): Work;
}
