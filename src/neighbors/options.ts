import { option, type OptionSpec } from '../core/options.js';
import { integer, oneOf } from '../core/rules.js';
import { metricOptions } from '../distance/metric.js';
import type { IndexOptions } from '../distance/point-index.js';

export interface SearchOptions extends IndexOptions {
  /** How many neighbours a row has. Default 5. */
  nNeighbors: number;
}

export interface KNeighborsOptions extends SearchOptions {
  /** Whether neighbours count alike, or by the inverse of their distance. Default `'uniform'`. */
  weights: 'uniform' | 'distance';
}

export interface NearestNeighborsOptions extends SearchOptions {
  /** How far `radiusNeighbors` looks. Default 1. */
  radius: number;
}

export function searchOptions(): OptionSpec<SearchOptions> {
  return {
    nNeighbors: option(integer(1), 5),
    ...metricOptions(),
    algorithm: option(oneOf('auto', 'brute', 'kdTree'), 'auto'),
  };
}

export function kNeighborsOptions(): OptionSpec<KNeighborsOptions> {
  return { ...searchOptions(), weights: option(oneOf('uniform', 'distance'), 'uniform') };
}
