// The tables that each subject is timed on.
import { multiplyVector } from '../data/arrays.js';
import { createRandom } from '../data/random.js';

const MOST_TEST_ROWS = 50_000;
const SPARSE_COLS = 5000;

/** From a subject's usual number of rows. A sparse table has `cols` values in each row, spread over more columns. */
export const shapes = {
  small: () => ({ rows: 150, cols: 4 }),
  usual: (rows) => ({ rows, cols: 20 }),
  large: (rows) => ({ rows: 10 * rows, cols: 20 }),
  wide: (rows) => ({ rows: Math.min(600, Math.max(150, Math.round(rows / 20))), cols: 1000 }),
  classes: (rows) => ({ rows, cols: 20, classes: 26 }),
  few: (rows) => ({ rows, cols: 20, fewValues: true }),
  sparse: (rows) => ({ rows, cols: 20, spread: SPARSE_COLS / 20 }),
};

export function suits({ skip = [], target, sparse, input }, shape) {
  if (shape === 'classes' && target !== 'classes') return false;
  if (shape === 'few' && (input === 'counts' || input === 'text')) return false;
  return !skip.includes(shape) && (shape !== 'sparse' || Boolean(sparse));
}

/** Symmetric and positive definite, with `cells` values or so. */
function squareTable(cells, { uniform }) {
  const side = Math.round(Math.sqrt(cells));
  const X = new Float64Array(side * side);
  for (let i = 0; i < side; i++)
    for (let j = 0; j <= i; j++)
      X[i * side + j] = X[j * side + i] = uniform() - 0.5 + (i === j ? Math.sqrt(side) : 0);
  return { rows: side, cols: side, testRows: 0, arrays: { X } };
}

/** Rows to fit on, followed by `testRows` more. Classes lie around their own centres, and overlap. */
export function makeTable({ rows: usualRows, target, input, answer }, shape, seed) {
  const random = createRandom(seed);
  const { uniform, normal, normals } = random;
  const { rows, cols, classes = 2, fewValues, spread } = shapes[shape](usualRows);
  if (input === 'square') return squareTable(shape === 'small' ? rows * cols : rows * usualRows, random);

  const testRows = answer ? Math.min(rows, MOST_TEST_ROWS) : 0;
  const labels = new Float64Array(rows + testRows).map(() => Math.floor(uniform() * classes));
  const centres = normals(classes * cols).map(
    (value) => (value * Math.log2(2 * classes)) / Math.sqrt(2 * cols),
  );
  let X = normals(labels.length * cols).map(
    (noise, at) => noise + centres[labels[Math.floor(at / cols)] * cols + (at % cols)],
  );
  if (fewValues || input === 'counts') X = X.map((value) => Math.min(4, Math.max(0, Math.round(value + 1))));
  if (input === 'text') X = X.map(() => Math.floor(20_000 ** uniform()));

  const y =
    target === 'numbers'
      ? multiplyVector(X, normals(cols)).map((signal) => signal / Math.sqrt(cols) + normal() / 2)
      : labels;
  if (input === 'gaps') X = X.map((value) => (uniform() < 0.1 ? NaN : value));
  const arrays = {
    X,
    y,
    guess: y.map((value) => (uniform() < 0.8 ? value : y[Math.floor(uniform() * rows)])),
    share: labels.map((label) => 1 / (1 + Math.exp(normal() - label))),
    ...(spread && { indices: X.map((_, at) => (at % cols) * spread + Math.floor(spread * uniform() ** 3)) }),
  };
  return { rows, cols, testRows, sparseCols: spread && cols * spread, arrays };
}
