import { noisyClasses } from '../data/synthetic.js';
import { accuracy } from '../quality.js';

export const neural = {
  mlp: {
    about: '10 epochs of Adam on 20,000 x 64, with 100 hidden units and batches of 200',
    task: 'fit',
    data: () => noisyClasses({ rows: 20_000, cols: 64 }),
    settings: {
      estimator: 'MLPClassifier',
      options: {
        hiddenLayerSizes: [100],
        batchSize: 200,
        maxIter: 10,
        learningRateInit: 0.001,
        alpha: 0,
        tol: 0,
      },
    },
    quality: accuracy,
    headline: true,
  },
};
