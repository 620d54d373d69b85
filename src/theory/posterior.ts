// Bayes' rule over a finite set of hypotheses (Mitchell, Machine Learning, chapter 6).
import { describe } from '../core/describe.js';
import { encodeLabels, type Label } from '../core/labels.js';
import { checkOptions } from '../core/options.js';
import { readList } from '../core/rows.js';
import { anything, nonNegative, rule, type Rule } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';

export interface Evidence {
  /** P(h) for each hypothesis, or numbers in proportion to it. By default all are alike. */
  priors?: ArrayLike<number>;
  /** P(D | h) for each hypothesis. */
  likelihoods?: ArrayLike<number>;
  /** ln P(D | h), in place of `likelihoods`. */
  logLikelihoods?: ArrayLike<number>;
}

export interface Posterior {
  /** P(h | D) for each hypothesis. */
  posterior: Float64Array;
  /** The index of the most probable hypothesis. A tie goes to the first. */
  map: number;
  /** The index of the hypothesis under which the data is most probable. A tie goes to the first. */
  ml: number;
}

/** Products outside this range may have lost digits, or may overflow when added up. */
const LEAST_PRODUCT = 1e-150;
const MOST_PRODUCT = 1e150;

function readNumbers(
  name: string,
  input: unknown,
  entry: Rule<number>,
  match?: { owner: string; rows: number },
): Float64Array {
  return Float64Array.from(readList(name, input, match), (value, row) => {
    if (entry.accepts(value)) return value;
    throw new InputError(`${name} at row ${row} must be ${entry.expects}, and got ${describe(value)}.`);
  });
}

function indexOfLargest(values: Float64Array): number {
  return values.reduce((best, value, i) => (value > values[best] ? i : best), 0);
}

/** Numbers in proportion to prior times likelihood, the largest of them 1. */
function jointFromLogs(priors: Float64Array, logLikelihoods: Float64Array): Float64Array {
  const lessLargest = (logs: Float64Array): Float64Array => {
    const largest = logs[indexOfLargest(logs)];
    if (largest > -Infinity) return logs.map((log) => log - largest);
    throw new InputError(
      'Every hypothesis has a prior or a likelihood of 0, so there is no posterior. If the likelihoods underflowed, give logLikelihoods.',
    );
  };
  // Shifted first, or a huge log-likelihood would swallow the prior's digits.
  const shifted = lessLargest(logLikelihoods.map((log, i) => (priors[i] > 0 ? log : -Infinity)));
  return lessLargest(shifted.map((log, i) => log + Math.log(priors[i]))).map(Math.exp);
}

/**
 * The probability of each hypothesis given the data, with the maximum a posteriori and maximum likelihood ones.
 *
 * @example
 * hypothesisPosterior({ priors: [0.008, 0.992], likelihoods: [0.98, 0.03] }); // posterior 0.21, 0.79; map 1; ml 0
 */
export function hypothesisPosterior(evidence: Evidence): Posterior {
  const list = { rule: anything<ArrayLike<number>>() };
  const given = checkOptions<Evidence>('hypothesisPosterior', evidence, {
    priors: list,
    likelihoods: list,
    logLikelihoods: list,
  });
  const inLogs = 'logLikelihoods' in given;
  if (inLogs === 'likelihoods' in given)
    throw new InputError('hypothesisPosterior needs exactly one of likelihoods and logLikelihoods.');

  const owner = inLogs ? 'logLikelihoods' : 'likelihoods';
  const logarithm = rule<number>(
    'a number below Infinity',
    (log) => typeof log === 'number' && log < Infinity,
  );
  const fits = readNumbers(owner, given[owner], inLogs ? logarithm : nonNegative());
  const priors = readNumbers('priors', given.priors ?? fits.map(() => 1), nonNegative(), {
    owner,
    rows: fits.length,
  });

  // Plain products keep the exact ties that logarithms would break.
  let joint: Float64Array = priors.map((prior, i) => prior * fits[i]);
  const largest = joint[indexOfLargest(joint)];
  if (inLogs || largest < LEAST_PRODUCT || largest > MOST_PRODUCT)
    joint = jointFromLogs(priors, inLogs ? fits : fits.map(Math.log));
  const total = joint.reduce((sum, value) => sum + value);
  return {
    posterior: joint.map((value) => value / total),
    map: indexOfLargest(joint),
    ml: indexOfLargest(fits),
  };
}

/**
 * The most probable label of one instance: each hypothesis votes for its prediction with its posterior. That need not
 * be what the most probable hypothesis says. A tie goes to the first label in sorted order.
 *
 * @example
 * bayesOptimal([0.4, 0.3, 0.3], ['yes', 'no', 'no']); // 'no'
 */
export function bayesOptimal<Given extends Label>(
  posterior: ArrayLike<number>,
  predictions: ArrayLike<Given>,
): Given {
  const weights = readNumbers('posterior', posterior, nonNegative());
  const match = { owner: 'posterior', rows: weights.length };
  const { classes, codes } = encodeLabels('predictions', readList('predictions', predictions, match));
  const votes = new Float64Array(classes.length);
  codes.forEach((code, i) => (votes[code] += weights[i]));
  const winner = indexOfLargest(votes);
  if (votes[winner] > 0) return classes[winner] as Given;
  throw new InputError('Every posterior is 0. At least one hypothesis must have a probability above 0.');
}
