// A column that goes through a transformer of its own.
import { toFloats } from '../core/floats.js';
import { Estimator } from '../core/estimator.js';
import { Matrix } from '../core/matrix.js';
import {
  askMember,
  cloneMember,
  fitTransformMember,
  has,
  nameOf,
  takesWeights,
  type Member,
} from '../core/member.js';
import { badCell, categoryOf, numberOf } from '../core/records/cells.js';
import { valuesOf, type Column } from '../core/records/column.js';
import { readRows, type Rows } from '../core/rows.js';
import { integer, oneOf } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { withoutProgress, type Work } from '../runtime/work.js';
import type { Output } from './output.js';

/** A flat list of strings, a Matrix of one column, or rows of one cell. */
type Form = 'text' | 'numbers' | 'cells';

export interface Delegate {
  kind: 'transformer';
  model: Member;
  form: Form;
  width: number;
  /** Whether it gave a CsrMatrix. */
  sparse: boolean;
}

function formFor(model: Member, { cells }: Column): Form {
  if (!(model instanceof Estimator))
    return cells.every((cell) => numberOf(cell) !== undefined) ? 'numbers' : 'text';
  return model.traits.text ? 'text' : model.traits.cells ? 'cells' : 'numbers';
}

function inputOf(column: Column, form: Form): unknown {
  const { cells } = column;
  if (form === 'numbers') return new Matrix(cells.length, 1, valuesOf(column, 'number'));
  return Array.from(cells, (cell, i) => {
    const category = categoryOf(cell);
    if (category === undefined) throw badCell(column.place(i), cell);
    return form === 'text' ? String(category ?? '') : [category];
  });
}

/** What `making` gives, checked. A transformer's own messages know nothing of the key, so that is added. */
function* madeBy(model: Member, making: Work<unknown>, column: Column, width?: number): Work<Rows> {
  try {
    const made = readRows('Its result', yield* withoutProgress(making), { missing: true, sparse: true });
    const expected = `${column.cells.length} x ${width ?? made.cols}`;
    if (`${made.rows} x ${made.cols}` === expected) return made;
    throw new InputError(`Its result is ${made.rows} x ${made.cols}, where ${expected} is needed.`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${nameOf(model)}, given the column that starts with ${column.place(0)}: ${error.message}`,
      { cause: error },
    );
  }
}

export function* fitDelegate(
  column: Column,
  pattern: Member,
  y: unknown,
  weights: Float64Array | null,
): Work<Delegate> {
  const model = cloneMember(pattern);
  const form = formFor(model, column);
  const fitting = fitTransformMember(model, inputOf(column, form), y, takesWeights(model) ? weights : null);
  const made = yield* madeBy(model, fitting, column);
  return { kind: 'transformer', model, form, width: made.cols, sparse: made.sparse !== undefined };
}

export function* writeDelegated({ model, form, width }: Delegate, column: Column, output: Output): Work {
  const made = yield* madeBy(model, askMember(model, 'transform', inputOf(column, form)), column, width);
  if (made.sparse) {
    const { data, indices, indptr } = made.sparse;
    for (let i = 0; i < made.rows; i++)
      for (let k = indptr[i]; k < indptr[i + 1]; k++) output.put(i, indices[k], data[k]);
  } else {
    toFloats(made).forEach((value, at) => {
      output.put(Math.floor(at / width), at % width, value);
    });
  }
}

export function nameDelegated(key: string, { model, form, width }: Delegate): string[] {
  if (!has(model, 'featureNamesOut')) return Array.from({ length: width }, (_, k) => `${key}_${k}`);
  const names = (model as unknown as { featureNamesOut(names: string[]): string[] }).featureNamesOut([key]);
  return names.map((name) => (form !== 'text' && name.includes(key) ? name : `${key}_${name}`));
}

export function isDelegate({ kind, form, width, sparse }: Record<string, unknown>): boolean {
  return (
    kind === 'transformer' &&
    oneOf('text', 'numbers', 'cells').accepts(form) &&
    integer(1, 2 ** 31).accepts(width) &&
    typeof sparse === 'boolean'
  );
}
