import { KernelKind } from '../../assembly/kernel/values.js';
import { option, type OptionSpec } from '../core/options.js';
import { callback, either, finite, integer, nonNegative, oneOf, positive } from '../core/rules.js';

/** The kernel of two rows. It must be symmetric, and leave them unchanged. */
export type KernelFunction = (a: Float64Array, b: Float64Array) => number;

export interface KernelOptions {
  /**
   * `'linear'` is a·b, `'poly'` (γ a·b + coef0)^degree, `'rbf'` (the default) exp(−γ ‖a − b‖²), and `'sigmoid'`
   * tanh(γ a·b + coef0). With `'precomputed'`, X holds each row's kernel with every training row.
   */
  kernel: 'linear' | 'poly' | 'rbf' | 'sigmoid' | 'precomputed' | KernelFunction;
  /** γ. The default, `'scale'`, is 1 / (columns × the variance of all of X); `'auto'` is 1 / columns. */
  gamma: number | 'scale' | 'auto';
  /** Default: 3. */
  degree: number;
  /** Default: 0. */
  coef0: number;
  /** The memory for kernel values during a fit, in MiB. Default: 200. */
  cacheSize: number;
}

export function kernelOptions(): OptionSpec<KernelOptions> {
  const named = oneOf('linear', 'poly', 'rbf', 'sigmoid', 'precomputed');
  return {
    kernel: option(either(named, callback<KernelFunction>()), 'rbf'),
    gamma: option(either(nonNegative(), oneOf('scale', 'auto')), 'scale'),
    degree: option(integer(0, 100), 3),
    coef0: option(finite(), 0),
    cacheSize: option(positive(), 200),
  };
}

/** @internal */
export function kindOf({ kernel }: KernelOptions): KernelKind {
  if (kernel === 'rbf') return KernelKind.rbf;
  if (kernel === 'linear') return KernelKind.linear;
  if (kernel === 'poly') return KernelKind.poly;
  return kernel === 'sigmoid' ? KernelKind.sigmoid : KernelKind.table;
}
