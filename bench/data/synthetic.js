// Seeded data. Free of Node imports, since the browser measurement loads it too.
import { multiplyVector } from './arrays.js';
import { cached } from './cached.js';
import { createRandom } from './random.js';

const INTERCEPT = 3;
const NOISE = 2;
const FLIPPED_SHARE = 0.1;
const USEFUL_EVERY = 10;

/** A standard normal X and, on request, a square B to multiply it by. */
export function gaussianMatrices({ rows, cols, withFactor = false }) {
  const { normals } = createRandom();
  return { rows, cols, X: normals(rows * cols), ...(withFactor && { B: normals(cols * cols) }) };
}

/** y = INTERCEPT + X w + NOISE e, with X, w and e standard normal. */
export const noisyLinear = cached(({ rows, cols, testRows }) => {
  const { normal, normals } = createRandom();
  const weights = normals(cols);
  const respond = (X) => multiplyVector(X, weights).map((signal) => INTERCEPT + signal + NOISE * normal());
  const X = normals(rows * cols);
  const XTest = normals(testRows * cols);
  return { rows, cols, X, y: respond(X), XTest, yTest: respond(XTest) };
});

/** As noisyLinear, but each column leans on the one before it, and most weights are zero. */
export function correlatedLinear({ rows, cols, correlation }) {
  const { normal, normals } = createRandom();
  const weights = normals(cols).map((weight, col) => (col % USEFUL_EVERY === 0 ? weight : 0));
  const X = normals(rows * cols);
  const fresh = Math.sqrt(1 - correlation ** 2);
  for (let i = 0; i < X.length; i++) if (i % cols > 0) X[i] = correlation * X[i - 1] + fresh * X[i];
  return {
    rows,
    cols,
    X,
    y: multiplyVector(X, weights).map((signal) => INTERCEPT + signal + NOISE * normal()),
  };
}

/** A boundary over ten features: four act linearly, two together, and four along curves. */
function isPositive([a, b, c, d, e, f, g, h, i, j]) {
  const plane = a - 0.8 * b + 0.6 * c + 0.4 * d;
  return plane + e * f + Math.sin(2 * g) + (h * h - 1) / 2 + 0.7 * (Math.abs(i) - Math.abs(j)) > 0;
}

/** Two classes over a standard normal X of ten columns or more, with FLIPPED_SHARE of the labels wrong. */
export const noisyClasses = cached(({ rows, cols, testRows = 10_000 }) => {
  const { uniform, normals } = createRandom();
  function draw(count) {
    const X = normals(count * cols);
    const label = (_, row) => {
      const isFlipped = uniform() < FLIPPED_SHARE;
      return Number(isPositive(X.subarray(row * cols, (row + 1) * cols)) !== isFlipped);
    };
    return [X, new Float64Array(count).map(label)];
  }
  const [[X, y], [XTest, yTest]] = [draw(rows), draw(testRows)];
  return { rows, cols, X, y, XTest, yTest };
});
