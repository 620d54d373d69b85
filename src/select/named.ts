// A final model's numbers, under the names of the columns that they belong to.
import { describe } from '../core/describe.js';
import type { Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import { nameOf, type Member } from '../core/member.js';
import { InputError } from '../runtime/errors.js';

function lacks(model: Member, attribute: string): InputError {
  return new InputError(`${nameOf(model)} has no ${attribute} for each column. Use permutationImportance.`);
}

/** A name that comes again gets a mark, so that no value is lost. */
function pair(names: string[], values: ArrayLike<number>): [string, number][] {
  const named = new Map<string, number>();
  names.forEach((name, j) => {
    while (named.has(name)) name += `#${j}`;
    named.set(name, values[j]);
  });
  return [...named];
}

export function nameCoef(model: Member, names: string[], label: Label | undefined): Record<string, number> {
  const { coef, classes = [] } = model as { coef?: Matrix | ArrayLike<number>; classes?: Label[] };
  const table = coef instanceof Matrix ? coef : new Matrix(1, coef?.length ?? 0, coef ?? []);
  // A support vector machine's rows belong to pairs of classes.
  if (table.cols !== names.length || (table.rows > 1 && 'dualCoef' in model)) throw lacks(model, 'coef');
  if (label === undefined && table.rows === 1) return Object.fromEntries(pair(names, table.data));
  const place = classes.indexOf(label as Label);
  if (place < 0) {
    const needed =
      classes.length > 0 ? `one of the classes, such as ${JSON.stringify(classes[0])}` : 'no label here';
    throw new InputError(`namedCoef takes ${needed}, and got ${describe(label)}.`);
  }
  const row = table.rows > 1 ? table.row(place) : table.data.map((value) => (place === 0 ? -value : value));
  return Object.fromEntries(pair(names, row));
}

export function nameImportances(model: Member, names: string[]): Record<string, number> {
  const { featureImportances } = model as { featureImportances?: ArrayLike<number> };
  if (featureImportances?.length !== names.length) throw lacks(model, 'featureImportances');
  return Object.fromEntries(pair(names, featureImportances).sort(([, a], [, b]) => b - a));
}
