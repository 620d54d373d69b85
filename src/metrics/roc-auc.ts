import { classTotals } from '../core/class-weight.js';
import { Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import { oneOf } from '../core/rules.js';
import { meanOver } from '../core/scores.js';
import { InputError } from '../runtime/errors.js';
import { labelsOption, listed, metricOptions, type Labels } from './labelled.js';
import type { Average, Averaged } from './precision-recall.js';
import { rank, rowsOf, totalOf, type Ranking } from './ranking.js';
import { readScored, requireColumnEach, type Scored, type ScoredOptions, type Scores } from './scored.js';

type AreaAverage = Exclude<Average, 'binary'>;

export interface RocAucOptions<Chosen extends AreaAverage = AreaAverage> extends ScoredOptions {
  /** Beyond two classes: each against the rest (`'ovr'`, the default), or every pair (`'ovo'`). */
  multiClass: 'ovr' | 'ovo';
  /** How their areas are combined: `'macro'` (the default) or `'weighted'`; for `'ovr'` also `'micro'` or null. */
  average: Chosen;
}

/** By trapezoids, which count a tie as half. */
function area({ positives, negatives }: Ranking): number {
  const height = totalOf('rocAucScore', 'positive', positives);
  const width = totalOf('rocAucScore', 'negative', negatives);
  let sum = negatives[0] * (positives[0] / height / 2);
  for (let k = 1; k < positives.length; k++)
    sum += (negatives[k] - negatives[k - 1]) * ((positives[k] / height + positives[k - 1] / height) / 2);
  return sum / width;
}

/** Every score as a row of its own, positive where its column is the true class. */
function cellByCell({ codes, scores, weights }: Scored): Scored {
  const { cols, data } = scores;
  return {
    classes: [false, true],
    codes: new Int32Array(data.length).map((_, at) => Number(codes[Math.floor(at / cols)] === at % cols)),
    scores: new Matrix(data.length, 1, data),
    weights: weights && data.map((_, at) => weights[Math.floor(at / cols)]),
  };
}

/** Hand and Till (2001), over the classes that have rows. */
function pairwiseArea(scored: Scored, totals: Float64Array, isWeighted: boolean): number {
  const present = [...totals.keys()].filter((k) => totals[k] > 0);
  const pairs = present.flatMap((a) => present.filter((b) => b !== a).map((b) => [a, b]));
  const weights = isWeighted ? Float64Array.from(pairs, ([a, b]) => totals[a] + totals[b]) : null;
  const rows = scored.classes.map((_, code) => rowsOf(scored, code, true));
  return meanOver(pairs.length, weights, (k) => {
    const [a, b] = pairs[k];
    return area(rank(scored, a, rows[a], rows[b]));
  });
}

/**
 * The area under the ROC curve: the chance that a positive row scores above a negative one.
 *
 * @example
 * rocAucScore([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]); // 0.75
 */
export function rocAucScore<Chosen extends AreaAverage = 'macro'>(
  yTrue: Labels,
  yScore: Scores,
  options?: Partial<RocAucOptions<Chosen>>,
): Averaged<Chosen>;
export function rocAucScore(
  yTrue: Labels,
  yScore: Scores,
  options: Partial<RocAucOptions> = {},
): number | Float64Array {
  const settings = metricOptions<RocAucOptions>('rocAucScore', options, {
    multiClass: option(oneOf('ovr', 'ovo'), 'ovr'),
    average: option(oneOf('macro', 'weighted', 'micro', null), 'macro'),
    labels: labelsOption(),
  });
  const { multiClass, average } = settings;
  if (multiClass === 'ovo' && (average === 'micro' || average === null))
    throw new InputError(`rocAucScore: with multiClass 'ovo', average must be 'macro' or 'weighted'.`);
  const scored = readScored(yTrue, 'yScore', yScore, settings);
  requireColumnEach('yScore', scored);
  const { classes } = scored;
  const totals = classTotals(scored);
  const present = classes.filter((_, k) => totals[k] > 0);
  const needsAll = multiClass === 'ovr' && (average === 'macro' || average === null);
  if (present.length < (needsAll ? Math.max(2, classes.length) : 2)) {
    throw new InputError(
      `rocAucScore is undefined, since yTrue has rows only of ${listed(present)}. Score rows of every class; a stratified split keeps them.`,
    );
  }
  if (classes.length === 2) {
    const only = area(rank(scored, 1));
    return average === null ? Float64Array.of(only) : only;
  }
  if (multiClass === 'ovo') return pairwiseArea(scored, totals, average === 'weighted');
  if (average === 'micro') return area(rank(cellByCell(scored), 1));
  const areaOf = (k: number): number => area(rank(scored, k));
  if (average === null) return totals.map((_, k) => areaOf(k));
  return meanOver(classes.length, average === 'weighted' ? totals : null, areaOf);
}
