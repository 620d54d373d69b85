import { option, resolveOptions } from '../core/options.js';
import { Random } from '../core/random.js';
import { finite, integer, nonNegative } from '../core/rules.js';
import { checkSize, drawOptions } from './generated.js';

export interface MakeRegressionOptions {
  /** Default: 100. */
  nSamples: number;
  /** Default: 100. */
  nFeatures: number;
  /** The features that y depends on; the rest have a coefficient of 0. Default: 10, or all if there are fewer. */
  nInformative: number;
  /** The intercept. Default: 0. */
  bias: number;
  /** The standard deviation of the Gaussian noise added to y. Default: 0. */
  noise: number;
  /** Whether the informative features are spread among the others, or come first. Default: true. */
  shuffle: boolean;
  /** Default: 0. */
  randomState: number;
}

/**
 * A random linear problem: standard normal features, and y = X coef + bias + noise.
 *
 * @example
 * const { X, y, coef } = makeRegression({ nSamples: 200, nFeatures: 3, noise: 0.5 });
 */
export function makeRegression(options: Partial<MakeRegressionOptions> = {}): {
  X: number[][];
  y: number[];
  coef: number[];
} {
  const settings = resolveOptions<MakeRegressionOptions>('makeRegression', options, {
    nSamples: option(integer(1), 100),
    nFeatures: option(integer(1), 100),
    nInformative: option(integer(0), 10),
    bias: option(finite(), 0),
    noise: option(nonNegative(), 0),
    ...drawOptions(),
  });
  const { nSamples, nFeatures, nInformative, bias, noise } = settings;
  checkSize('makeRegression', nSamples, nFeatures);
  const random = new Random(settings.randomState);
  const coef = Array.from({ length: nFeatures }, (_, j) => (j < nInformative ? 100 * random.uniform() : 0));
  if (settings.shuffle) random.shuffle(coef);
  const X = Array.from({ length: nSamples }, () => coef.map(() => random.normal()));
  const y = X.map(
    (row) => row.reduce((sum, value, j) => sum + value * coef[j], bias) + noise * random.normal(),
  );
  return { X, y, coef };
}
