import { Matrix } from '../core/matrix.js';
import { newFloats, toFloats } from '../core/floats.js';
import { argmaxRows } from '../core/probabilistic.js';
import { orNull, rule, type Rule } from '../core/rules.js';
import { determination, meanOver } from '../core/scores.js';
import { InputError } from '../runtime/errors.js';
import type { TreeData } from '../tree/plan.js';

export function savedOobScore(): Rule<number | null> {
  return orNull(rule('a number, 1 or less', (score) => typeof score === 'number' && score <= 1));
}

/** The rows whose count in a sample passes `test`. */
export function rowsWhere(counts: Float64Array, test: (count: number) => boolean): Int32Array {
  const rows = new Int32Array(counts.length);
  let found = 0;
  for (let i = 0; i < counts.length; i++) if (test(counts[i])) rows[found++] = i;
  return rows.subarray(0, found);
}

/** Scores an ensemble on its training rows, each predicted only by the members whose samples left it out. */
export class OutOfBag {
  readonly #data: TreeData;
  readonly #outputs: number;
  readonly #sums: Float64Array;
  readonly #votes: Int32Array;

  constructor(data: TreeData) {
    this.#data = data;
    this.#outputs = 'classes' in data ? data.classes.length : 1;
    this.#sums = newFloats(data.X.rows * this.#outputs);
    this.#votes = new Int32Array(data.X.rows);
  }

  /** One member's class shares, or its predictions, for these rows. */
  add(rows: Int32Array, { data }: Matrix): void {
    const outputs = this.#outputs;
    for (let i = 0; i < rows.length; i++) {
      const votes = ++this.#votes[rows[i]];
      for (let k = 0, at = rows[i] * outputs; k < outputs; k++, at++) {
        // Shares are summed, which keeps ties exact; numbers are averaged as they come, which cannot overflow.
        if (outputs > 1) this.#sums[at] += data[i * outputs + k];
        else this.#sums[at] += data[i] / votes - this.#sums[at] / votes;
      }
    }
  }

  /** Accuracy or R², over the rows that were ever left out. */
  score(): number {
    const data = this.#data;
    const weights = Float64Array.from(this.#votes, (votes, i) => (votes > 0 ? (data.weights?.[i] ?? 1) : 0));
    if (!weights.some((weight) => weight > 0))
      throw new InputError(
        'oobScore needs a row that some sample left out, and there is none. Raise nEstimators, or lower maxSamples.',
      );
    if (!('codes' in data))
      return determination({ actual: toFloats(data.y), predicted: this.#sums, weights });
    const predicted = argmaxRows(new Matrix(data.X.rows, this.#outputs, this.#sums));
    return meanOver(data.X.rows, weights, (i) => Number(predicted[i] === data.codes[i]));
  }
}
