// From documents to a sparse table of counts.
import { CsrMatrix } from '../core/csr-matrix.js';
import { describe, isList } from '../core/describe.js';
import { InputError } from '../runtime/errors.js';
import { progress, type Work } from '../runtime/work.js';
import { Analyzer } from './analyzer.js';
import { grown } from './grown.js';
import { Lexicon } from './lexicon.js';
import type { CountVectorizerOptions } from './options.js';

/** Each document's terms in the order met: pairs of an id and its count, from ends[i] up to ends[i + 1]. */
export interface Tallies {
  pairs: Int32Array;
  ends: Int32Array;
}

/** Characters or terms gone through between two chances to pause. */
const BATCH = 50_000;
/** Up to this length, sorting a row by insertion beats calling `sort`. */
const SHORT_ROW = 48;

function readDocuments(X: unknown): ArrayLike<unknown> {
  if (isList(X) && X.length > 0) return X;
  const cure = typeof X === 'string' ? ' For one document pass [text].' : '';
  throw new InputError(`X must be a list of one or more strings, and got ${describe(X)}.${cure}`);
}

function sortRun(values: Int32Array, start: number, end: number): void {
  if (end - start > SHORT_ROW) {
    values.subarray(start, end).sort();
    return;
  }
  for (let next = start + 1; next < end; next++) {
    const value = values[next];
    let at = next;
    for (; at > start && values[at - 1] > value; at--) values[at] = values[at - 1];
    values[at] = value;
  }
}

export class Counter {
  readonly lexicon: Lexicon;
  readonly #analyzer: Analyzer;
  readonly #isOpen: boolean;
  readonly #isBinary: boolean;
  /** A number for each term, which means something only within one document. */
  #scratch = new Int32Array(16);

  /** Counts the given terms, or else every term that it meets. */
  constructor(options: CountVectorizerOptions, terms?: string[]) {
    this.lexicon = new Lexicon(terms);
    this.#analyzer = new Analyzer(options);
    this.#isOpen = !terms;
    this.#isBinary = options.binary;
  }

  *tally(X: unknown): Work<Tallies> {
    const documents = readDocuments(X);
    const tallies = { pairs: new Int32Array(16), ends: new Int32Array(documents.length + 1) };
    for (let row = 0, work = 0; row < documents.length; row++) {
      const document = documents[row];
      if (typeof document !== 'string') {
        const cure =
          document instanceof Object
            ? 'Pick the text out of each row, as in X.map((row) => row.text)'
            : "For a missing document pass ''";
        throw new InputError(`X at row ${row} is ${describe(document)}, where a string is needed. ${cure}.`);
      }
      this.#tallyRow(document, row, tallies);
      if ((work += document.length + 1) < BATCH) continue;
      work = 0;
      yield progress(row + 1, documents.length);
    }
    return tallies;
  }

  /** The table of `cols` columns. `columnOf` gives each id's, or -1 to drop it; without it, the id is the column. */
  *tabulate(tallies: Tallies, cols: number, columnOf: Int32Array | null): Work<CsrMatrix> {
    const { pairs, ends } = tallies;
    const rows = ends.length - 1;
    let stored = ends[rows] / 2;
    if (columnOf && cols < this.lexicon.size)
      for (let at = 0; at < ends[rows]; at += 2) if (columnOf[pairs[at]] < 0) stored--;
    const table = {
      rows,
      cols,
      data: new Float64Array(stored),
      indices: new Int32Array(stored),
      indptr: new Int32Array(rows + 1),
    };
    for (let row = 0, pause = BATCH; row < rows; row++) {
      this.#fillRow(table, row, tallies, columnOf);
      if (ends[row] < pause) continue;
      pause = ends[row] + BATCH;
      yield;
    }
    return new CsrMatrix(table);
  }

  #tallyRow(document: string, row: number, tallies: Tallies): void {
    const { lexicon } = this;
    const count = this.#analyzer.read(document);
    const { units, spans } = this.#analyzer;
    const start = tallies.ends[row];
    const pairs = (tallies.pairs = grown(tallies.pairs, start + 2 * count));
    // Stale places need no clearing: one is believed only if it is in this row and holds the term.
    const places = (this.#scratch = grown(this.#scratch, lexicon.size + (this.#isOpen ? count : 0)));
    let end = start;
    for (let k = 0; k < 2 * count; k += 2) {
      const id = lexicon.idOf(units, spans[k], spans[k + 1], this.#isOpen);
      if (id < 0) continue;
      const at = 2 * places[id];
      if (at < start || at >= end || pairs[at] !== id) {
        places[id] = end >> 1;
        pairs[end++] = id;
        pairs[end++] = 1;
      } else if (!this.#isBinary) {
        pairs[at + 1]++;
      }
    }
    tallies.ends[row + 1] = end;
  }

  #fillRow(
    { data, indices, indptr }: Pick<CsrMatrix, 'data' | 'indices' | 'indptr'>,
    row: number,
    { pairs, ends }: Tallies,
    columnOf: Int32Array | null,
  ): void {
    const counts = this.#scratch;
    let end = indptr[row];
    for (let at = ends[row]; at < ends[row + 1]; at += 2) {
      const column = columnOf ? columnOf[pairs[at]] : pairs[at];
      if (column >= 0) counts[(indices[end++] = column)] = pairs[at + 1];
    }
    sortRun(indices, indptr[row], end);
    for (let at = indptr[row]; at < end; at++) data[at] = counts[indices[at]];
    indptr[row + 1] = end;
  }
}
