// A value that the final model sees, taken back through a pipeline's scaling to the units of X.
import { isRecord } from '../../core/describe.js';
import { Matrix } from '../../core/matrix.js';
import { Scaler } from '../../preprocess/scaler.js';
import type { SelectKBest } from '../../select/select-k-best.js';
import type { SimpleImputer } from '../../table/simple-imputer.js';
import type { TableVectorizer } from '../../table/table-vectorizer.js';
import { chosenOf } from './models.js';

function stepsOf(model: unknown): object[] {
  const chosen = chosenOf(model);
  return isRecord(chosen) && Array.isArray(chosen.steps) ? chosen.steps.flatMap(stepsOf) : [chosen as object];
}

/** Undoes the steps from the last, as far back as column `col` stands for one column of theirs. */
export function inUnitsOfX(model: unknown, col: number, value: number): number {
  for (const step of stepsOf(model).slice(0, -1).reverse()) {
    const { type } = step as { type?: unknown };
    if (type === 'TableVectorizer') return (step as TableVectorizer).unscale(col, value);
    if (step instanceof Scaler)
      value = step.inverseTransform(new Matrix(1, step.nFeaturesIn).set(0, col, value)).get(0, col);
    else if ('getSupport' in step) col = (step as SelectKBest).getSupport({ indices: true })[col];
    else if (type !== 'SimpleImputer' || col >= (step as SimpleImputer).nFeaturesIn) break;
  }
  return value;
}
