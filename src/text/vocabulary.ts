// Which of the terms met become columns.
import { rule, type Rule } from '../core/rules.js';
import { countOf } from '../core/portion.js';
import { CapacityError, InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { normalize } from './analyzer.js';
import type { Tallies } from './counter.js';
import type { Lexicon } from './lexicon.js';
import { strings, type CountVectorizerOptions } from './options.js';

/** The most entries of a Map in V8. */
const MOST_TERMS = 2 ** 24;
/** Terms spelled out between two chances to pause. */
const BATCH = 10_000;

export interface Vocabulary {
  terms: string[];
  /** The column of each id of the lexicon, or -1. */
  columnOf: Int32Array;
  /** The number of documents that hold each term. */
  frequencies: Float64Array;
}

export function distinctTerms(): Rule<string[]> {
  return rule(
    'a list of one or more different terms',
    (value) =>
      Array.isArray(value) &&
      strings().accepts(value) &&
      value.length > 0 &&
      new Set(value).size === value.length,
  );
}

/** The option `vocabulary`, spelled as documents will be. A tokenizer chooses its own spelling. */
export function givenTerms(options: CountVectorizerOptions): string[] | undefined {
  const { vocabulary, tokenizer } = options;
  if (!vocabulary) return undefined;
  const terms = Array.from(vocabulary, (term) => (tokenizer ? term : normalize(term, options)));
  if (distinctTerms().accepts(terms)) return terms;
  throw new InputError('vocabulary must hold one or more terms, and none twice once they are normalised.');
}

/** For each id, the documents that hold it and its occurrences in all. */
function totalsOf({ pairs, ends }: Tallies, size: number): [documents: Int32Array, totals: Float64Array] {
  const documents = new Int32Array(size);
  const totals = new Float64Array(size);
  for (let at = 0, end = ends[ends.length - 1]; at < end; at += 2) {
    documents[pairs[at]]++;
    totals[pairs[at]] += pairs[at + 1];
  }
  return [documents, totals];
}

/** The ids of the terms within minDf and maxDf. */
function withinBounds(documents: Int32Array, rows: number, options: CountVectorizerOptions): Int32Array {
  const { minDf, maxDf } = options;
  const least = minDf < 1 ? minDf * rows : minDf;
  const most = typeof maxDf === 'number' && maxDf < 1 ? maxDf * rows : countOf(maxDf, rows);
  const ids = documents
    .map((count, id) => (count >= least && count <= most ? id : -1))
    .filter((id) => id >= 0);
  if (ids.length > 0) return ids;
  throw new InputError(
    documents.length > 0
      ? `The vocabulary is empty: no term is in at least ${least} and at most ${most} documents. Lower minDf or raise maxDf.`
      : 'The vocabulary is empty: X holds no terms. By default a word has two or more letters or digits; see tokenPattern and stopWords.',
  );
}

export function* chooseVocabulary(
  lexicon: Lexicon,
  tallies: Tallies,
  options: CountVectorizerOptions,
): Work<Vocabulary> {
  const [documents, totals] = totalsOf(tallies, lexicon.size);
  const isGiven = options.vocabulary !== null;
  let ids = isGiven
    ? documents.map((_, id) => id)
    : withinBounds(documents, tallies.ends.length - 1, options);
  const limit = (isGiven ? null : options.maxFeatures) ?? Infinity;
  // Terms that occur `cut` times compete for the places left by those that occur more often.
  let [cut, places] = [-1, 0];
  if (limit < ids.length) {
    const ranked = Float64Array.from(ids, (id) => totals[id]).sort();
    cut = ranked[ids.length - limit];
    places = ranked.lastIndexOf(cut) + 1 - (ids.length - limit);
    ids = ids.filter((id) => totals[id] >= cut);
  }
  if (ids.length > MOST_TERMS)
    throw new CapacityError(`X holds ${ids.length} terms, and the limit is ${MOST_TERMS}. Raise minDf.`);

  let entries: { id: number; term: string }[] = [];
  for (const id of ids) if (entries.push({ id, term: lexicon.termOf(id) }) % BATCH === 0) yield;
  if (!isGiven) entries.sort((a, b) => (a.term < b.term ? -1 : 1));
  entries = entries.filter(({ id }) => totals[id] > cut || places-- > 0);

  const columnOf = new Int32Array(lexicon.size).fill(-1);
  const frequencies = new Float64Array(entries.length);
  const terms = entries.map(({ id, term }, column) => {
    columnOf[id] = column;
    frequencies[column] = documents[id];
    return term;
  });
  return { terms, columnOf, frequencies };
}
