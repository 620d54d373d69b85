// What TableVectorizer does with one column, and how it decides.
import { isRecord } from '../core/describe.js';
import { sumOf } from '../core/lists.js';
import { fittedCopyOf, type Member } from '../core/member.js';
import {
  namesIdentifier,
  tally,
  typeOfColumn,
  valueAt,
  type Column,
  type Tally,
} from '../core/records/column.js';
import type { Work } from '../runtime/work.js';
import { fitDelegate, isDelegate, nameDelegated, writeDelegated, type Delegate } from './delegate.js';
import {
  areLevels,
  countLevels,
  levelsOf,
  nameLevels,
  poolRare,
  sortedTally,
  type Levels,
  type Pooling,
} from './levels.js';
import { isMeasure, measure, nameMeasured, writeMeasured, type Measure, type Treatment } from './measure.js';
import type { Output } from './output.js';

export type Named = 'number' | 'date' | 'boolean' | 'category' | 'ordinal' | 'drop';

export type Plan =
  { kind: 'drop' | 'empty' | 'boolean' } | ({ kind: 'category' | 'ordinal' } & Levels) | Measure | Delegate;

export interface Context {
  options: Pooling & Treatment;
  y: unknown;
  weights: Float64Array | null;
}

/** By default a category is rare if it is in fewer than 10 rows and under 1% of them, so small tables pool nothing. */
function leastFrequent(total: number): number {
  return Math.min(10, total / 100);
}

/** Identifiers and free text: values that seldom repeat, so that a new row would hardly ever have a known one. */
function isUnique(key: string, { categories, counts }: Tally): boolean {
  const [distinct, present] = [counts.length, sumOf(counts)];
  if (distinct > 20) return distinct > present / 2;
  // A handful of rows may well all differ. Then it takes a name or the length of a sentence to tell.
  const isSentence = (category: unknown): boolean => String(category).split(' ', 5).length > 4;
  return (
    distinct === present &&
    (distinct >= 10 || namesIdentifier(key) || categories.filter(isSentence).length > distinct / 2)
  );
}

export function* makePlan(
  key: string,
  column: Column,
  choice: Named | Member | undefined,
  context: Context,
): Work<Plan> {
  const { options, weights } = context;
  if (typeof choice === 'object') return yield* fitDelegate(column, choice, context.y, weights);
  const kind = choice ?? typeOfColumn(key, column, "this key to 'category' in columns") ?? 'empty';
  if (kind === 'number' || kind === 'date') return yield* measure(kind, column, weights, options);
  if (kind === 'drop' || kind === 'empty' || kind === 'boolean') return { kind };
  const seen = tally(column, weights);
  if (kind === 'ordinal') {
    const { categories } = sortedTally(seen);
    return { kind, categories, frequent: categories.length, missing: false };
  }
  if (kind === 'string' && isUnique(key, weights ? tally(column, weights.map(Math.sign)) : seen))
    return { kind: 'drop' };
  const levels = poolRare(sortedTally(seen), options, leastFrequent);
  const allRare = levels.frequent === 0 && kind === 'string';
  return allRare ? { kind: 'drop' } : { kind: 'category', ...levels };
}

export function widthOf(plan: Plan): number {
  switch (plan.kind) {
    case 'drop':
      return 0;
    case 'boolean':
      return 2;
    case 'category':
      return countLevels(plan);
    case 'date':
      return plan.mean.length;
    case 'transformer':
      return plan.width;
    default:
      return 1;
  }
}

export function namesOf(plan: Plan, key: string): string[] {
  switch (plan.kind) {
    case 'drop':
      return [];
    case 'boolean':
      return [`${key}_false`, `${key}_true`];
    case 'category':
      return nameLevels(key, plan);
    case 'date':
      return nameMeasured(key, plan);
    case 'transformer':
      return nameDelegated(key, plan);
    default:
      return [key];
  }
}

/** An empty column stays 0 whatever comes later: no model has learned what its values mean. */
export function write(plan: Plan, column: Column, output: Output, treatment: Treatment): Work | undefined {
  const { length } = column.cells;
  if (plan.kind === 'transformer') return writeDelegated(plan, column, output);
  if (plan.kind === 'number' || plan.kind === 'date') writeMeasured(plan, column, output, treatment);
  else if (plan.kind === 'category') {
    const found = levelsOf(column, plan);
    for (let i = 0; i < length; i++) if (found[i] >= 0) output.put(i, found[i], 1);
  } else if (plan.kind === 'ordinal') {
    const found = levelsOf(column, plan);
    for (let i = 0; i < length; i++) output.put(i, 0, found[i] >= 0 ? found[i] : treatment.impute ? -1 : NaN);
  } else if (plan.kind === 'boolean') {
    for (let i = 0; i < length; i++) {
      const truth = valueAt(column, i, 'boolean');
      if (truth >= 0) output.put(i, truth, 1);
    }
  }
  return undefined;
}

/** Whether a saved value is a plan, and one that `choice` allows. */
export function isPlan(value: unknown, choice: Named | Member | undefined): boolean {
  if (!isRecord(value)) return false;
  const { kind } = value;
  if (typeof choice === 'object') return isDelegate(value) && fittedCopyOf(choice).accepts(value.model);
  if (choice !== undefined && kind !== choice) return false;
  if (kind === 'category' || kind === 'ordinal') return areLevels(value);
  return kind === 'drop' || kind === 'empty' || kind === 'boolean' || isMeasure(value);
}
