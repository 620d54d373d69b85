import { finite, listOf, positive, rule, type Rule } from './rules.js';

/** The rule for a pair [low, high] with a finite, positive width. */
export function interval(): Rule<readonly [low: number, high: number]> {
  return rule(
    'two finite numbers, the lower first',
    (value) =>
      listOf(finite()).accepts(value) && value.length === 2 && positive().accepts(value[1] - value[0]),
  );
}
