import { option, type OptionSpec } from '../core/options.js';
import { portion, share, type Portion } from '../core/portion.js';
import {
  boolean,
  callback,
  either,
  integer,
  listOf,
  oneOf,
  orNull,
  rule,
  string,
  type Rule,
} from '../core/rules.js';

export interface CountVectorizerOptions {
  /** Whether to fold case. Default: true. */
  lowercase: boolean;
  /** 'unicode' takes accents off letters; 'ascii' also drops whatever is then not ASCII. Default: null. */
  stripAccents: 'unicode' | 'ascii' | null;
  /** What terms are made of: words, characters, or characters within words padded by spaces. Default: 'word'. */
  analyzer: 'word' | 'char' | 'charWb';
  /** The source of a regular expression that matches a word, or whose first group does. Default: null. */
  tokenPattern: string | null;
  /** Splits a normalised document into words, in place of any pattern. It cannot be saved. Default: null. */
  tokenizer: ((text: string) => readonly string[]) | null;
  /** Words that are dropped before n-grams are made. Default: null. */
  stopWords: ArrayLike<string> | null;
  /** The fewest and the most words, or characters, in a term. Default: [1, 1]. */
  ngramRange: readonly [least: number, most: number];
  /** Drops terms found in fewer documents than this count, or this share below 1. Default: 1. */
  minDf: number;
  /** Drops terms found in more documents than this. Default: 'all'. */
  maxDf: Portion;
  /** Keeps only this many terms, the most frequent. Default: null. */
  maxFeatures: number | null;
  /** The terms to count, in the order of their columns, in place of those that `fit` would choose. Default: null. */
  vocabulary: ArrayLike<string> | null;
  /** Whether a term counts once in a document, however often it occurs. Default: false. */
  binary: boolean;
}

const LONGEST_NGRAM = 32;

export function strings(): Rule<ArrayLike<string>> {
  return listOf(string());
}

function isPattern(source: unknown): boolean {
  try {
    return typeof source === 'string' && Boolean(new RegExp(source, 'u'));
  } catch {
    return false;
  }
}

export function countOptions(): OptionSpec<CountVectorizerOptions> {
  const lengths = rule<readonly [number, number]>(
    `two whole numbers from 1 to ${LONGEST_NGRAM}, the lower first`,
    (value) => listOf(integer(1, LONGEST_NGRAM)).accepts(value) && value.length === 2 && value[0] <= value[1],
  );
  return {
    lowercase: option(boolean(), true),
    stripAccents: option(oneOf('unicode', 'ascii', null), null),
    analyzer: option(oneOf('word', 'char', 'charWb'), 'word'),
    tokenPattern: option(orNull(rule<string>('a regular expression, as a string', isPattern)), null),
    tokenizer: option(orNull(callback<(text: string) => readonly string[]>()), null),
    stopWords: option(orNull(strings()), null),
    ngramRange: option(lengths, [1, 1]),
    minDf: option(either(integer(0), share()), 1),
    maxDf: option(portion(), 'all'),
    maxFeatures: option(orNull(integer(1)), null),
    vocabulary: option(orNull(strings()), null),
    binary: option(boolean(), false),
  };
}
