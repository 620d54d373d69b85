// From a document to its terms. The tokens (words or characters) are copied into one buffer, words with a space
// after each, so that every n-gram is a run of that buffer and no string is made for it.
import { describe } from '../core/describe.js';
import { InputError } from '../runtime/errors.js';
import { grown } from './grown.js';
import { Lexicon } from './lexicon.js';
import { strings, type CountVectorizerOptions } from './options.js';

const SPACE = 32;

// The kinds of character. A mark belongs to the character before it, so it continues a word but starts none.
const OTHER = 1;
const MARK = 2;
const LETTER = 3;

/** The kind of each code point met so far, and 0 for the rest. */
let knownKinds: Uint8Array | undefined;

function kindOf(point: number): number {
  const character = String.fromCodePoint(point);
  if (/[\p{L}\p{N}_]/u.test(character)) return LETTER;
  return /\p{M}/u.test(character) ? MARK : OTHER;
}

/** The one spelling by which text is matched. */
export function normalize(text: string, { lowercase, stripAccents }: CountVectorizerOptions): string {
  // Latin-1 is always in NFC.
  const isComposed = !stripAccents && !/[\u0100-\uffff]/.test(text);
  if (stripAccents)
    text = text
      .normalize('NFKD')
      .replace(stripAccents === 'ascii' ? /\P{ASCII}/gu : /(?=\p{M})\p{Dia}/gu, '');
  if (lowercase) text = text.toLowerCase();
  return isComposed ? text : text.normalize();
}

export class Analyzer {
  /** After `read`, term k is the run of `units` from spans[2k] up to spans[2k + 1]. */
  units = new Uint16Array(32);
  spans = new Int32Array(16);
  /** The entries of `spans` in use. */
  #used = 0;
  readonly #options: CountVectorizerOptions;
  readonly #stopWords: Lexicon | null;
  readonly #tokenizer: CountVectorizerOptions['tokenizer'];

  constructor(options: CountVectorizerOptions) {
    const { stopWords, tokenizer, tokenPattern } = options;
    const pattern = tokenPattern !== null && new RegExp(tokenPattern, 'gu');
    const matches = pattern
      ? (text: string): string[] => Array.from(text.matchAll(pattern), (match) => match.at(1) ?? match[0])
      : null;
    this.#options = options;
    this.#tokenizer = tokenizer ?? matches;
    this.#stopWords = stopWords && new Lexicon(Array.from(stopWords, (word) => normalize(word, options)));
  }

  /** Finds the terms of a document, and returns how many there are. */
  read(document: string): number {
    const { analyzer, ngramRange } = this.#options;
    const text = normalize(document, this.#options);
    const tokens = this.#tokenizer?.call(undefined, text);
    this.#used = 0;
    if (analyzer === 'charWb') {
      for (const word of text.match(/\S+/g) ?? []) this.#joinTokens(this.#takeCharacters(` ${word} `), true);
    } else if (analyzer === 'char') {
      this.#joinTokens(this.#takeCharacters(text.replace(/\s\s+/g, ' ')));
    } else {
      if (this.#tokenizer) this.#takeTokens(tokens);
      else this.#findWords(text);
      if (ngramRange[1] > 1) this.#joinTokens(0);
    }
    return this.#used / 2;
  }

  /** Words are two or more letters, marks, digits or underscores. */
  #findWords(text: string): void {
    const { length } = text;
    const kinds = (knownKinds ??= new Uint8Array(0x110000));
    const units = (this.units = grown(this.units, length + 1));
    for (let i = 0, start = 0, end = 0, characters = 0; i <= length; i++) {
      let unit = i < length ? text.charCodeAt(i) : SPACE;
      const point = unit < 0xd800 ? unit : (text.codePointAt(i) as number);
      const kind = kinds[point] || (kinds[point] = kindOf(point));
      if (kind === LETTER || (kind === MARK && characters > 0)) {
        if (point > 0xffff) {
          units[end++] = unit;
          unit = text.charCodeAt(++i);
        }
        units[end++] = unit;
        characters++;
      } else {
        start = end = characters > 1 ? this.#endWord(start, end) : start;
        characters = 0;
      }
    }
  }

  #takeTokens(tokens: unknown): void {
    if (!strings().accepts(tokens))
      throw new InputError(`tokenizer must return a list of strings, and returned ${describe(tokens)}.`);
    let start = 0;
    for (const token of tokens as string[])
      if (token) start = this.#endWord(start, this.#write(token, start));
  }

  /** Adds a token for each code point, and returns the place of the first in `spans`. */
  #takeCharacters(text: string): number {
    const first = this.#used;
    const start = first && this.spans[first - 1];
    this.#write(text, start);
    for (let i = 0; i < text.length;)
      this.#addSpan(start + i, start + (i += (text.codePointAt(i) as number) > 0xffff ? 2 : 1));
    return first;
  }

  #write(text: string, at: number): number {
    const units = (this.units = grown(this.units, at + text.length + 1));
    for (let i = 0; i < text.length; i++) units[at++] = text.charCodeAt(i);
    return at;
  }

  /** Keeps a word unless it is a stop word, and returns where the next one starts. */
  #endWord(start: number, end: number): number {
    if (this.#stopWords && this.#stopWords.idOf(this.units, start, end, false) >= 0) return start;
    this.#addSpan(start, end);
    this.units[end] = SPACE;
    return end + 1;
  }

  #addSpan(start: number, end: number): void {
    if (this.#used === this.spans.length) this.spans = grown(this.spans, this.#used + 2);
    this.spans[this.#used++] = start;
    this.spans[this.#used++] = end;
  }

  /** Replaces the tokens from `first` on with their n-grams. With `keepsShort`, too few for any still make one. */
  #joinTokens(first: number, keepsShort = false): void {
    const { spans } = this;
    const last = this.#used;
    const count = (last - first) / 2;
    const { ngramRange } = this.#options;
    for (let n = keepsShort ? Math.min(ngramRange[0], count) : ngramRange[0]; n <= ngramRange[1]; n++) {
      for (let at = first; at + 2 * n <= last; at += 2) this.#addSpan(spans[at], spans[at + 2 * n - 1]);
    }
    this.spans.copyWithin(first, last, this.#used);
    this.#used -= last - first;
  }
}
