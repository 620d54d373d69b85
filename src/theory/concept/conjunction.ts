// Conjunctions and examples as the learners hold them: attributes by position, and values by code.
import type { Label } from '../../core/labels.js';

/** The attributes that a hypothesis constrains, with the value of each. `{}` accepts everything, and `null` nothing. */
export type Hypothesis = Record<string, Label> | null;

export type Constraint = readonly [column: number, code: number];

/** In the order of the columns. */
export type Conjunction = readonly Constraint[];

/** The code of each attribute's value. */
export type Instance = readonly number[];

export interface Example {
  /** Its place among all the examples that the model has seen. */
  row: number;
  codes: Instance;
  label: boolean;
}

export function covers(conjunction: Conjunction | null, instance: Instance): boolean {
  return conjunction !== null && conjunction.every(([column, code]) => instance[column] === code);
}

/** The least generalisation that covers the instance. */
export function generalise(conjunction: Conjunction | null, instance: Instance): Conjunction {
  return conjunction?.filter(([column, code]) => instance[column] === code) ?? [...instance.entries()];
}

/** The constraints that the instance breaks. */
export function brokenBy(conjunction: Conjunction, instance: Instance): Conjunction {
  return conjunction.filter(([column, code]) => instance[column] !== code);
}

/** The most specific conjunction that covers the positive examples. */
export function specificOf(examples: readonly Example[]): Conjunction | null {
  let specific = null;
  for (const { codes, label } of examples) if (label) specific = generalise(specific, codes);
  return specific;
}
