// The models on offer. A knob is the option of that name, unless the model's `options` says otherwise.
import { choice, counts, decades, evenly, slider, toggle } from './knobs.js';

/** A model as plain data, which can be both built and printed. */
export const recipe = (type, options = {}) => ({ type, options });

const polynomial = (initial = 1) =>
  slider(evenly(1, 15), initial, 'Adds powers and products of the features, so a linear model can bend.', {
    label: 'Polynomial degree',
  });
const scale = toggle('Gives each feature a mean of 0 and a variance of 1.', {
  label: 'Standardise the features',
  when: ({ polynomial = 1 }) => polynomial === 1,
});
const C = slider(
  decades(0.001, 1000),
  1,
  'The price of an error. A higher C follows the points more closely.',
);
const alpha = (initial) =>
  slider(decades(1e-5, 100), initial, 'The penalty on large weights. A higher alpha is smoother.');
const maxDepth = (initial) => slider(evenly(1, 20), initial, 'The most questions from the root to a leaf.');
const minSamplesLeaf = (initial) =>
  slider(counts(1, 100), initial, 'The fewest points that a leaf may hold.');
const nEstimators = (initial) => slider(counts(1, 2000), initial, 'The number of trees.');
const passes = (initial) => slider(counts(1, 5000), initial, 'The most passes over the points.');
const shrinkage = (initial) => slider(decades(0.01, 2), initial, 'How much each new tree counts.');

const descends = { when: ({ solver }) => solver === 'gd' };
const solving = {
  solver: choice(['auto', 'gd', 'cg', 'lbfgs'], 'How the cost is minimised; gd is plain gradient descent.'),
  learningRate: slider(
    decades(0.001, 30),
    0.1,
    'The size of a step. Too large, and the cost rises.',
    descends,
  ),
  maxIter: slider(counts(1, 100_000), 100, 'The most steps.', descends),
};
const kernel = {
  kernel: choice(['rbf', 'poly', 'linear'], 'How alike two points are taken to be.'),
  gamma: slider(decades(0.01, 100), 1, 'With a higher gamma, each point reaches less far.', {
    when: ({ kernel }) => kernel !== 'linear',
  }),
  degree: slider(evenly(1, 6), 3, 'The degree of the polynomial.', {
    when: ({ kernel }) => kernel === 'poly',
  }),
};
const withKernel = (options) => (options.kernel === 'poly' ? { ...options, coef0: 1 } : options);
const withTree =
  (kind) =>
  ({ maxDepth, ...options }) => ({ estimator: recipe(`DecisionTree${kind}`, { maxDepth }), ...options });

const sgd = (loss) => ({
  about: 'A linear model that learns from one point at a time, so its cost falls noisily.',
  knobs: {
    polynomial: polynomial(),
    loss: choice(loss, 'What an error costs.'),
    eta0: slider(decades(1e-4, 1), 0.01, 'The size of a step.'),
    alpha: alpha(1e-4),
  },
  options: (options) => ({ ...options, learningRate: 'constant' }),
});

const neighbours = (kind) => ({
  [`KNeighbors${kind}`]: {
    about: 'Asks the nearest training points. With one neighbour it repeats them all, noise included.',
    knobs: {
      nNeighbors: slider(evenly(1, 60), 5, 'How many points are asked.'),
      weights: choice(['uniform', 'distance'], 'Whether nearer points count for more.'),
    },
  },
});

const trees = (kind) => ({
  [`DecisionTree${kind}`]: {
    about: 'Asks about one feature at a time, so it cuts along the axes. A deep tree learns the noise.',
    knobs: { maxDepth: maxDepth(4), minSamplesLeaf: minSamplesLeaf(1) },
  },
  [`RandomForest${kind}`]: {
    about: 'Averages trees, each grown on its own resample. More trees steady it, and do not overfit.',
    knobs: { maxDepth: maxDepth(6), nEstimators: nEstimators(30), minSamplesLeaf: minSamplesLeaf(1) },
  },
  [`ExtraTrees${kind}`]: {
    about: 'A forest whose cuts are drawn at random, which makes its average smoother.',
    knobs: { maxDepth: maxDepth(8), nEstimators: nEstimators(30), minSamplesLeaf: minSamplesLeaf(1) },
  },
  [`Bagging${kind}`]: {
    about: 'Fits one model to many resamples of the points and averages them, which lowers its variance.',
    knobs: { nEstimators: nEstimators(10), maxDepth: maxDepth(8) },
    options: withTree(kind),
  },
  [`AdaBoost${kind}`]: {
    about: 'Adds weak trees one by one, each attending to the points that the last got wrong.',
    cost: 'Error of each tree',
    knobs: {
      nEstimators: nEstimators(30),
      learningRate: shrinkage(1),
      maxDepth: maxDepth(kind === 'Classifier' ? 1 : 3),
    },
    options: withTree(kind),
  },
  [`HistGradientBoosting${kind}`]: {
    about: 'Gradient descent in which each step is a tree, fitted to what is still wrong.',
    knobs: {
      maxIter: nEstimators(30),
      learningRate: shrinkage(0.1),
      maxDepth: maxDepth(3),
      minSamplesLeaf: minSamplesLeaf(5),
    },
  },
});

const network = (kind) => ({
  [`MLP${kind}`]: {
    about: 'Layers of simple units. Each unit adds a fold, and many folds can make any shape.',
    knobs: {
      units: slider(counts(1, 300), 8, 'The width of each hidden layer.', { label: 'Units in a layer' }),
      layers: slider(evenly(1, 4), 1, 'The number of hidden layers.', { label: 'Layers' }),
      activation: choice(['relu', 'tanh', 'logistic'], 'relu gives corners, and the others curves.'),
      solver: choice(['lbfgs', 'adam', 'sgd'], 'lbfgs suits few points; the others take them in batches.'),
      learningRateInit: slider(decades(1e-4, 1), 0.03, 'The size of a step.', {
        when: ({ solver }) => solver !== 'lbfgs',
      }),
      alpha: alpha(0.01),
      maxIter: passes(100),
    },
    options: ({ units, layers, ...options }) => ({ hiddenLayerSizes: Array(layers).fill(units), ...options }),
  },
});

const voting = (kind, linear, fixed) => ({
  [`Voting${kind}`]: {
    about: 'Averages a linear model, a tree and the nearest neighbours, which err in different places.',
    knobs: { maxDepth: maxDepth(4), nNeighbors: slider(evenly(1, 60), 5, 'How many neighbours are asked.') },
    options: ({ maxDepth, nNeighbors }) => ({
      estimators: [
        recipe(linear),
        recipe(`DecisionTree${kind}`, { maxDepth }),
        recipe(`KNeighbors${kind}`, { nNeighbors }),
      ],
      ...fixed,
    }),
  },
});

const nClusters = slider(evenly(1, 12), 3, 'The number of centres. Look for the elbow in the curve.');
const init = choice(['k-means++', 'random'], 'How the first centres are picked.');
const randomState = slider(evenly(0, 30), 0, 'Another start may end in another local minimum.');

const GROUPS = {
  classify: {
    Linear: {
      LogisticRegression: {
        about:
          'Passes a weighted sum through the sigmoid. Its boundary is straight until you raise the degree.',
        knobs: { polynomial: polynomial(3), C, ...solving },
      },
      LinearSVC: {
        about: 'Seeks the widest street between the classes. The dashed lines are its kerbs.',
        knobs: { C, polynomial: polynomial() },
      },
      Perceptron: {
        about: 'Nudges its line at each mistake. It settles only if a line can part the classes.',
        knobs: { polynomial: polynomial(), maxIter: passes(100) },
      },
      SGDClassifier: sgd(['hinge', 'logLoss', 'modifiedHuber']),
      OneVsRestClassifier: {
        about: 'Fits a logistic regression for each class against the rest. Try it on three classes.',
        knobs: { C, polynomial: polynomial() },
        options: (options) => ({ estimator: recipe('LogisticRegression', options) }),
      },
    },
    'Neighbours and kernels': {
      ...neighbours('Classifier'),
      SVC: {
        about: 'The widest street, in the space of a kernel. Only the support vectors hold it in place.',
        knobs: { ...kernel, C },
        options: withKernel,
      },
      KernelPerceptron: {
        about:
          'The perceptron with a kernel in place of the dot product. A poly kernel of degree 2 solves XOR.',
        knobs: { ...kernel, maxIter: passes(20) },
        options: withKernel,
      },
    },
    'Trees and ensembles': {
      ...trees('Classifier'),
      ...voting('Classifier', 'LogisticRegression', { voting: 'soft' }),
    },
    'Naive Bayes': {
      GaussianNB: {
        about: 'Fits a bell curve to each feature of each class, as if the features were independent.',
        knobs: { varSmoothing: slider(decades(0.001, 100), 0.001, 'Widens every bell.') },
      },
      BernoulliNB: {
        about: 'Sees only whether each feature is above a threshold, so it has four answers at most.',
        knobs: { binarize: slider(evenly(-2, 2, 0.1), 0, 'The threshold.') },
      },
      MultinomialNB: {
        about: 'Made for counts of words, it sees mostly the ratio of the features, here scaled from 0 to 1.',
        knobs: { alpha: slider(decades(0.01, 1000), 1, 'A count added to every feature.') },
        scaler: recipe('MinMaxScaler', { clip: true }),
      },
    },
    'Neural networks': network('Classifier'),
  },
  regress: {
    Linear: {
      LinearRegression: {
        about: 'Least squares. Degree 1 underfits a curve; degree 15, on few points, chases the noise.',
        knobs: { polynomial: polynomial(5), ...solving },
      },
      Ridge: {
        about: 'Least squares with a penalty on the squared weights, which tames a high degree.',
        knobs: { alpha: alpha(0.01), polynomial: polynomial(12), ...solving },
      },
      Lasso: {
        about: 'A penalty on the absolute weights, which sets some of them to exactly 0.',
        knobs: { alpha: alpha(0.01), polynomial: polynomial(7) },
      },
      ElasticNet: {
        about: 'Mixes the penalties of Ridge and Lasso.',
        knobs: {
          alpha: alpha(0.01),
          l1Ratio: slider(evenly(0.05, 1, 0.05), 0.5, 'The share of the penalty that is Lasso’s.'),
          polynomial: polynomial(7),
        },
      },
      SGDRegressor: sgd(['squaredError', 'huber']),
    },
    'Neighbours and kernels': {
      ...neighbours('Regressor'),
      SVR: {
        about: 'The flattest curve that keeps the points within a tube around it.',
        knobs: {
          ...kernel,
          C,
          epsilon: slider(decades(0.01, 10), 0.1, 'Errors up to this size cost nothing.'),
        },
        options: withKernel,
      },
    },
    'Trees and ensembles': { ...trees('Regressor'), ...voting('Regressor', 'LinearRegression') },
    'Neural networks': network('Regressor'),
  },
  cluster: {
    'k-means': {
      KMeans: {
        about:
          'Gives each point to its nearest centre, moves each centre to the mean of its points, and repeats.',
        cost: 'Inertia',
        knobs: {
          nClusters,
          maxIter: slider(evenly(1, 50), 50, 'Start from 1 to watch the centres move.'),
          init,
          randomState,
        },
        options: (options) => ({ ...options, nInit: 1 }),
      },
      MiniBatchKMeans: {
        about: 'Moves the centres after each small batch of points: cheaper steps, and a noisier cost.',
        cost: 'Mean d²',
        knobs: {
          nClusters,
          batchSize: slider(counts(10, 1000), 50, 'The points in a step.'),
          init,
          randomState,
        },
      },
    },
  },
};

/** By task, and then by class name. */
export const MODELS = Object.fromEntries(
  Object.entries(GROUPS).map(([task, groups]) => {
    const models = Object.entries(groups).flatMap(([group, members]) =>
      Object.entries(members).map(([type, model]) => [
        type,
        { ...model, type, group, label: type, knobs: model.scaler ? model.knobs : { ...model.knobs, scale } },
      ]),
    );
    return [task, Object.fromEntries(models)];
  }),
);

MODELS.descend = {
  LinearRegression: {
    type: 'LinearRegression',
    label: 'LinearRegression',
    about: 'Each point of the surface is a line:\nh(x) = θ₀ + θ₁x\nEach step goes downhill:\nθ ← θ − α∇J',
    knobs: {
      steps: slider(evenly(0, 200), 0, 'How far along the descent is.', { label: 'Step' }),
      learningRate: slider(decades(0.001, 3), 0.1, 'α. Too small crawls; too large zigzags, then flies off.'),
      start0: slider(evenly(-1, 1, 0.01), -0.7, 'From the left of the surface to its right.', {
        label: 'Start, across',
      }),
      start1: slider(evenly(-1, 1, 0.01), -0.8, 'From the bottom of the surface to its top.', {
        label: 'Start, up',
      }),
      view: choice(['contour', 'bowl'], 'The same surface, from above or from the side.', { label: 'View' }),
      scale: { ...scale, hint: 'Makes the valley round, so that downhill points at the minimum.' },
    },
  },
};

/** The model with those settings, behind the transformers they ask for. Powers need scaling on both sides. */
export function recipeFor(model, { polynomial: degree = 1, scale, ...options }) {
  const steps = [
    model.scaler ?? ((scale || degree > 1) && recipe('StandardScaler')),
    degree > 1 && recipe('PolynomialFeatures', { degree, includeBias: false }),
    degree > 1 && recipe('StandardScaler'),
    recipe(model.type, model.options?.(options) ?? options),
  ].filter(Boolean);
  return steps.length === 1 ? steps[0] : recipe('Pipeline', steps);
}
