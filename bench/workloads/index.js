import { bayes } from './bayes.js';
import { cluster } from './cluster.js';
import { decomposition } from './decomposition.js';
import { linalg } from './linalg.js';
import { linear } from './linear.js';
import { neighbors } from './neighbors.js';
import { neural } from './neural.js';
import { records } from './records.js';
import { selection } from './selection.js';
import { svm } from './svm.js';
import { million, tables, trees } from './trees.js';

/**
 * @typedef {object} Data Row-major arrays; a workload leaves out those that it does not need.
 * @property {number} rows
 * @property {number} cols
 * @property {Float64Array} X
 * @property {Float64Array} [y]
 * @property {Float64Array} [B] The right factor of a product, cols x cols.
 * @property {Float64Array} [XTest]
 * @property {Float64Array} [yTest]
 * @property {Uint8Array} [csv] The bytes of a file, in place of X.
 */

/**
 * @typedef {object} Workload
 * @property {string} about
 * @property {string} task The function that each adapter exports for it. `fit` (scored on predictions),
 *   `solve` (scored on coefficients), `fitAndPredict`, `predictBatch` and `predictOneRow` serve any estimator:
 *   their settings give its class as `estimator`, its `options`, and any `sklearnOptions` for scikit-learn alone.
 * @property {() => Data} data
 * @property {object} [settings] Handed to the adapter along with the data.
 * @property {import('../quality.js').Quality} quality
 * @property {boolean} [headline] Counts in the geometric mean.
 * @property {boolean} [onRequest] Runs only when it, or its group, is named.
 * @property {string[]} [guests] The guest contenders that take part.
 * @property {string[]} [slow] Contenders, or groups of them, that run only with --slow.
 * @property {boolean} [memory] Also reports peak memory and the model's size.
 * @property {boolean} [perTestRow] Reported in µs per test row instead of ms per call.
 */

/** @type {Record<string, Record<string, Workload>>} */
export const workloadGroups = {
  linalg,
  linear,
  neural,
  trees,
  neighbors,
  svm,
  bayes,
  cluster,
  decomposition,
  selection,
  records,
  tables,
  million,
};

/** @type {Record<string, Workload>} */
export const workloads = Object.assign({}, ...Object.values(workloadGroups));
