import { nestedRows } from '../data/arrays.js';

/**
 * @typedef {object} Driver How one library runs the job's estimator.
 * @property {(rows: number[][]) => any} toInput Builds the library's own form of a table.
 * @property {() => any} fit Fits a new model on the job's data.
 * @property {(model: any, input: any) => ArrayLike<number>} predict
 * @property {(model: any) => { coef: ArrayLike<number>, intercept: ArrayLike<number> }} [parameters]
 * @property {(model: any) => number} [savedBytes]
 * @property {(values: Float64Array) => any} [fromFlat] Builds a batch, where that is better than `toInput`.
 */

const testBatch = ({ XTest, cols }, { fromFlat, toInput }) =>
  fromFlat ? fromFlat(XTest) : toInput(nestedRows(XTest, cols));

const asOutput = (predicted) => ({ predicted });

/**
 * The tasks that serve any estimator.
 * @param {(job: object) => Driver | undefined} createDriver Gives nothing if the library lacks the estimator.
 */
export function estimatorTasks(createDriver) {
  const task = (prepare) => (job) => {
    const driver = createDriver(job);
    return driver && prepare(job, driver);
  };
  return {
    fit: task((job, driver) => ({
      run: driver.fit,
      output: (model) => ({
        predicted: driver.predict(model, testBatch(job, driver)),
        ...(job.memory && driver.savedBytes && { modelBytes: [driver.savedBytes(model)] }),
      }),
    })),
    solve: task((_, { fit, parameters }) => parameters && { run: fit, output: parameters }),
    fitAndPredict: task((job, driver) => {
      const batch = testBatch(job, driver);
      return { run: () => driver.predict(driver.fit(), batch), output: asOutput };
    }),
    predictBatch: task((job, driver) => {
      const [model, batch] = [driver.fit(), testBatch(job, driver)];
      return { run: () => driver.predict(model, batch), output: asOutput };
    }),
    predictOneRow: task(({ XTest, cols }, { fit, toInput, predict }) => {
      const model = fit();
      const queries = nestedRows(XTest, cols).map((row) => toInput([row]));
      return { run: () => queries.map((query) => predict(model, query)[0]), output: asOutput };
    }),
  };
}
