// Expected values are scikit-learn 1.9.1's, which keeps its gradients in 32 bits. Where gradients take only two
// values, the small leaves of deep trees tie, and its choice follows its rounding; those cases have shallow trees.
import { expect, test } from 'vitest';
import { loadDiabetes } from '../../../src/datasets/index.js';
import { HistGradientBoostingClassifier, HistGradientBoostingRegressor, Matrix } from '../../../src/index.js';
import { expectNear, onBothBackends, range } from '../../support/index.js';

const diabetes = loadDiabetes();
const [X, y] = [Matrix.from(diabetes.X).toArray(), Array.from(diabetes.y)];
const first = X.slice(0, 3);
const regressor = (options) => new HistGradientBoostingRegressor({ maxIter: 10, ...options });
const classifier = (options) => new HistGradientBoostingClassifier({ maxIter: 10, ...options });
const above = (level) => y.map((value) => value > level);

onBothBackends('boosting agrees with scikit-learn', () => {
  test.each([
    [{}, [191.50822, 104.95935, 159.48173]],
    [{ loss: 'poisson' }, [176.42252, 108.68037, 162.35458]],
    [{ loss: 'gamma' }, [184.19324, 99.829271, 165.34981]],
    [{ loss: 'absoluteError' }, [183.29227, 103.69331, 145.08147]],
    [{ l2Regularization: 30, maxDepth: 3 }, [184.66085, 118.34297, 170.27441]],
    [{ maxBins: 16, maxLeafNodes: 5 }, [172.73791, 116.0678, 168.64022]],
    [{ interactionCst: 'pairwise' }, [179.76153, 114.19433, 161.32908]],
    [
      {
        interactionCst: [
          [0, 2],
          [2, 3, 8],
        ],
      },
      [190.52869, 116.96478, 154.52894],
    ],
  ])('in regression with %j', (options, expected) => {
    expectNear(regressor(options).fit(X, y).predict(first), expected, 1e-6);
  });

  test.each([
    [{}, [191.06654, 102.80846, 169.25416]],
    [{ loss: 'quantile', quantile: 0.8, maxIter: 1, maxDepth: 2, learningRate: 1 }, [275, 155, 155]],
  ])('in weighted regression with %j', (options, expected) => {
    const sampleWeight = range(y.length, (i) => 1 + (i % 3));
    expectNear(regressor(options).fit(X, y, { sampleWeight }).predict(first), expected, 1e-6);
  });

  test('on two classes, balanced or not', () => {
    expectNear(
      classifier({ maxDepth: 2 }).fit(X, above(140)).decisionFunction(first),
      [0.95563126, -0.97420358, 0.6211733],
      1e-6,
    );
    const balanced = classifier({ classWeight: 'balanced', maxDepth: 2 }).fit(X, above(200));
    expectNear(balanced.decisionFunction(first), [0.85421572, -1.3099188, 0.22461516], 1e-6);
  });

  test('on three classes', () => {
    const levels = y.map((value) => (value > 100) + (value > 200));
    expectNear(classifier().fit(X, levels).predictProba([X[0]]), [0.1533769, 0.44635537, 0.40026773], 1e-6);
  });

  test('on the training scores', () => {
    const ends = ({ trainScore }) => [trainScore[0], trainScore[10]];
    expectNear(ends(regressor().fit(X, y)), [-2964.9424, -1336.9867], 1e-6);
    expectNear(ends(classifier({ maxDepth: 2 }).fit(X, above(140))), [-0.69314718, -0.52975869], 1e-6);
  });

  test('on when to stop', () => {
    const options = {
      maxIter: 100,
      earlyStopping: true,
      validationFraction: null,
      tol: 100,
      nIterNoChange: 3,
    };
    expect(regressor(options).fit(X, y).nIter).toBe(20);
  });
});
