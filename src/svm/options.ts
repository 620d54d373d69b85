import { option, type OptionSpec } from '../core/options.js';
import { boolean, either, integer, orNull, positive, rule, type Rule } from '../core/rules.js';
import { kernelOptions, type KernelOptions } from '../kernel/options.js';

export interface SolverOptions extends KernelOptions {
  /** The cost of a unit of error. A larger C follows the training rows more closely. Default: 1. */
  C: number;
  /** Stop once no pair of multipliers is further than this from optimal. Default: 0.001. */
  tol: number;
  /** The most steps for each problem. With null (the default) or −1, the solver limits its work by the size of X. */
  maxIter: number | null;
  /** Whether to set settled multipliers aside. It changes only the time taken. Default: true. */
  shrinking: boolean;
}

export function solverOptions(C: Rule<number>): OptionSpec<SolverOptions> {
  const unlimited = rule<number>('-1', (value) => value === -1);
  return {
    C: option(C, 1),
    ...kernelOptions(),
    tol: option(positive(), 1e-3),
    maxIter: option(orNull(either(integer(1), unlimited)), null),
    shrinking: option(boolean(), true),
  };
}
