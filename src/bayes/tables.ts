// Small tables with a row for each class.
import { sumOf } from '../core/lists.js';
import { Matrix, matrixOf } from '../core/matrix.js';
import { rule, type Rule } from '../core/rules.js';
import { NumericalError, overflowError } from '../runtime/errors.js';

export function mapped(table: Matrix, make: (value: number, row: number, col: number) => number): Matrix {
  const { rows, cols, data } = table;
  const result = new Matrix(rows, cols);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++, at++) result.data[at] = make(data[at], i, j);
  }
  return result;
}

export function rowSums({ rows, cols, data }: Matrix): Float64Array {
  return new Float64Array(rows).map((_, i) => sumOf(data.subarray(i * cols, (i + 1) * cols)));
}

/** The rule for a saved table of counts or spreads. */
export function amountsOf(rows: number, cols: number): Rule<Matrix> {
  return rule(
    `a ${rows} x ${cols} Matrix of numbers, 0 or more`,
    (value) => matrixOf(rows, cols).accepts(value) && value.data.every((amount) => amount >= 0),
  );
}

export function overflow(what: string): NumericalError {
  return overflowError(what, 'Scale X or the weights down.');
}
