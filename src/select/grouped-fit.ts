// What the estimators that cross-validate inside their fit share.
import { supervisionRules, type FitOptions } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { checkOptions } from '../core/options.js';
import { anything } from '../core/rules.js';

export interface GroupedFitOptions extends FitOptions {
  /** A label for each row. Rows that share one are never on both sides of a fold. */
  groups?: ArrayLike<Label> | null;
}

export function checkGroupedFit(call: string, options: GroupedFitOptions = {}): GroupedFitOptions {
  return checkOptions<GroupedFitOptions>(call, options, {
    sampleWeight: { rule: anything() },
    groups: { rule: anything() },
    ...supervisionRules(),
  });
}
