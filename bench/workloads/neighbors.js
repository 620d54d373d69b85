import { createRandom } from '../data/random.js';
import { noisyClasses } from '../data/synthetic.js';
import { heldOutTable } from '../data/tables.js';
import { accuracy } from '../quality.js';

/** Standard normal points in space, labelled by the squares of a chequerboard. */
function chequeredSpace(rows, testRows) {
  const { normals } = createRandom();
  const cols = 3;
  function draw(count) {
    const X = normals(count * cols);
    const label = (_, row) =>
      X.subarray(row * cols, (row + 1) * cols).reduce((odd, x) => odd ^ (Math.floor(4 * x) & 1), 0);
    return [X, new Float64Array(count).map(label)];
  }
  const [[X, y], [XTest, yTest]] = [draw(rows), draw(testRows)];
  return { rows, cols, X, y, XTest, yTest };
}

/** Libraries differ in how much of the work they leave to the first query, so both steps are timed. */
const fiveNearest = (p) => ({
  task: 'fitAndPredict',
  settings: { estimator: 'KNeighborsClassifier', options: { nNeighbors: 5, p } },
  quality: accuracy,
  slow: ['mljs', 'deepbox'],
});

const synthetic = () => noisyClasses({ rows: 20_000, cols: 32, testRows: 2000 });

export const neighbors = {
  'knn-l2': {
    about: '5 Euclidean neighbours of 2000 rows among 20,000 x 32',
    data: synthetic,
    ...fiveNearest(2),
    headline: true,
  },
  'knn-l1': {
    about: '5 Manhattan neighbours of 2000 rows among 20,000 x 32',
    data: synthetic,
    ...fiveNearest(1),
    headline: true,
  },
  'knn-3d': {
    about: '5 neighbours of 100,000 rows among 1,000,000 x 3',
    data: () => chequeredSpace(1_000_000, 100_000),
    ...fiveNearest(2),
    slow: ['peers'],
  },
  'knn-mnist': {
    about: '5 neighbours of 2000 images among 8000, of 784 pixels',
    data: () => heldOutTable('mnist_10k.csv.gz', 'label'),
    ...fiveNearest(2),
    slow: ['mljs', 'deepbox', 'thetaml-js'],
  },
};
