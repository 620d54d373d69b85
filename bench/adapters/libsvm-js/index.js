// LIBSVM, compiled to Wasm.
import { createRequire } from 'node:module';
import { nestedRows } from '../../data/arrays.js';
import { estimatorTasks } from '../estimator-tasks.js';

// Where there is a fetch, its loader would hand it the path of a file.
delete globalThis.fetch;
const SVM = await createRequire(import.meta.url)('libsvm-js');

export const { fit, predictBatch, predictOneRow } = estimatorTasks(({ estimator, options, X, y, cols }) => {
  if (estimator !== 'SVC') return undefined;
  const [input, target] = [nestedRows(X, cols), [...y]];
  let latest;
  return {
    toInput: (rows) => rows,
    fit() {
      latest?.free();
      latest = new SVM({
        kernel: SVM.KERNEL_TYPES.RBF,
        cost: options.C,
        gamma: options.gamma,
        cacheSize: 200,
        quiet: true,
      });
      latest.train(input, target);
      return latest;
    },
    predict: (model, rows) => model.predict(rows),
  };
});
