import { CsrMatrix } from '../core/csr-matrix.js';
import { isList, isRecord } from '../core/describe.js';
import type { Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import type { Member } from '../core/member.js';
import { option } from '../core/options.js';
import { Random, randomState } from '../core/random.js';
import { readRows } from '../core/rows.js';
import { integer } from '../core/rules.js';
import { copySparse, type SparseParts } from '../core/sparse.js';
import { readFeatureNames } from '../core/transformer.js';
import { complete, completeAsync, progress, withoutProgress, type Supervision } from '../runtime/work.js';
import { readSample, type RowOptions } from './dataset.js';
import { rowOrder } from './deal.js';
import { scoreOn, scoringOption } from './scoring.js';
import { takeItems } from './take.js';
import { deviationOf, meanOf, planCall, type Call, type InputTo, type ScoringOptions } from './validation.js';

export interface PermutationOptions<Model = never, Given extends Label = never>
  extends ScoringOptions<Model, Given>, Pick<RowOptions, 'sampleWeight'>, Supervision {
  /** How often each column is shuffled. Default: 5. */
  nRepeats: number;
  /** Default: 0. */
  randomState: number;
}

export interface Importances {
  /** The keys of records; otherwise x0, x1, … */
  featureNames: string[];
  /** The fall in the score: a row for each column of X, and a column for each repeat. */
  importances: Matrix;
  importancesMean: Float64Array;
  importancesStd: Float64Array;
}

/** The names of the columns of X (or their number), and X with row i of one column taken from row order[i]. */
type Shuffler = [names: string[] | number, shuffled: (col: number, order: Int32Array) => unknown];

/** One copy serves for every shuffle: each first puts back the column of the one before. */
function denseShuffler(X: Matrix): Shuffler {
  const { cols, data } = X;
  let [held, column] = [0, X.column(0)];
  const write = (values: Float64Array): void => {
    for (let i = 0; i < values.length; i++) data[i * cols + held] = values[i];
  };
  return [
    cols,
    (col, order): Matrix => {
      if (col !== held) {
        write(column);
        [held, column] = [col, X.column(col)];
      }
      write(takeItems(column, order));
      return X;
    },
  ];
}

function shuffledSparse(table: SparseParts, col: number, order: Int32Array): CsrMatrix {
  const { rows, cols, data, indices, indptr } = table;
  const made = copySparse(table);
  let stored = 0;
  const keep = (row: number, from: number, to: number): void => {
    for (let k = indptr[row]; k < indptr[row + 1]; k++) {
      if (indices[k] < from || indices[k] >= to) continue;
      made.data[stored] = data[k];
      made.indices[stored++] = indices[k];
    }
  };
  for (let i = 0; i < rows; made.indptr[++i] = stored) {
    keep(i, 0, col);
    keep(order[i], col, col + 1);
    keep(i, col + 1, cols);
  }
  return new CsrMatrix(made);
}

function shufflerOf(X: unknown): Shuffler {
  if (!isList(X)) {
    const { sparse, cols } = readRows('X', X, { sparse: true });
    return sparse
      ? [cols, (col, order): CsrMatrix => shuffledSparse(sparse, col, order)]
      : denseShuffler(Matrix.from(X as Matrix));
  }
  if (isList(X[0])) {
    const rows = X as unknown[][];
    return [X[0].length, (col, order): unknown => rows.map((row, i) => row.with(col, rows[order[i]][col]))];
  }
  if (!isRecord(X[0])) return [1, (_, order): unknown => takeItems(X, order)];
  const records = X as Record<string, unknown>[];
  const keys = [...new Set(records.flatMap(Object.keys))];
  return [
    keys,
    (col, order): unknown => {
      const key = keys[col];
      return records.map((record, i) => ({
        ...record,
        [key]: Object.hasOwn(records[order[i]], key) ? records[order[i]][key] : null,
      }));
    },
  ];
}

function permuting(args: readonly [Member, ...unknown[]]): Call<Importances> {
  const [model, X, y] = args;
  const spec = {
    scoring: scoringOption(),
    nRepeats: option(integer(1, 100_000), 5),
    randomState: randomState(),
  };
  return planCall('permutationImportance', args, spec, function* (options) {
    const { scoring, nRepeats } = options;
    const sample = yield* readSample(model, X, y, options);
    const trained = { model, seen: null };

    const baseline = yield* withoutProgress(scoreOn(trained, scoring, sample));
    const [names, shuffled] = shufflerOf(sample.X);
    const featureNames = typeof names === 'number' ? readFeatureNames(undefined, names) : names;
    const importances = new Matrix(featureNames.length, nRepeats);
    // Every column meets the same shuffles, so the order of the columns makes no difference.
    const random = new Random(options.randomState);
    for (let repeat = 0, step = 0; repeat < nRepeats; repeat++) {
      const order = rowOrder(sample.rows, random);
      for (let col = 0; col < importances.rows; col++) {
        const score = yield* withoutProgress(
          scoreOn(trained, scoring, { ...sample, X: shuffled(col, order) }),
        );
        importances.set(col, repeat, baseline - score);
        yield progress(++step, importances.data.length);
      }
    }
    const across = (summary: typeof meanOf): Float64Array =>
      Float64Array.from(featureNames, (_, col) => summary(importances.row(col)));
    return {
      featureNames,
      importances,
      importancesMean: across(meanOf),
      importancesStd: across(deviationOf),
    };
  });
}

type Arguments<Model, Given extends Label> = [
  model: Model,
  X: InputTo<Model>,
  y?: ArrayLike<Given> | null,
  options?: Partial<PermutationOptions<Model, Given>>,
];

/**
 * How far the score of a fitted model falls when each column of X, or each key of its records, is shuffled.
 *
 * @example
 * const { featureNames, importancesMean } = permutationImportance(model, XTest, yTest);
 */
export function permutationImportance<Model extends Member, Given extends Label>(
  ...args: Arguments<Model, Given>
): Importances {
  return complete(...permuting(args));
}

/** `permutationImportance`, with the event loop kept alive. */
export async function permutationImportanceAsync<Model extends Member, Given extends Label>(
  ...args: Arguments<Model, Given>
): Promise<Importances> {
  return completeAsync(...permuting(args));
}
