// Seeded data. Free of Node imports, since the browser measurement loads it too.
import { multiplyVector } from './arrays.js';
import { createRandom } from './random.js';

const INTERCEPT = 3;
const NOISE = 2;

/** A standard normal X and, on request, a square B to multiply it by. */
export function gaussianMatrices({ rows, cols, withFactor = false }) {
  const { normals } = createRandom();
  return { rows, cols, X: normals(rows * cols), ...(withFactor && { B: normals(cols * cols) }) };
}

/** y = INTERCEPT + X w + NOISE e, with X, w and e standard normal. */
export function noisyLinear({ rows, cols, testRows }) {
  const { normal, normals } = createRandom();
  const weights = normals(cols);
  const respond = (X) => multiplyVector(X, weights).map((signal) => INTERCEPT + signal + NOISE * normal());
  const X = normals(rows * cols);
  const XTest = normals(testRows * cols);
  return { rows, cols, X, y: respond(X), XTest, yTest: respond(XTest) };
}
