// What `npm start` runs: least squares on real data, solved in two ways.
import { LinearRegression, runtimeInfo } from 'thetaml';
import { loadDiabetes } from 'thetaml/datasets';

const { X, y, featureNames } = loadDiabetes();
const training = (_, row) => row % 5 !== 0;
const heldOut = (_, row) => row % 5 === 0;
const [XTrain, yTrain] = [X.filter(training), y.filter(training)];
const [XTest, yTest] = [X.filter(heldOut), y.filter(heldOut)];

const { backend, threads } = runtimeInfo();
console.log(`Backend: ${backend}, threads: ${threads}`);
console.log(
  `Diabetes: ${featureNames.length} features, ${yTrain.length} rows to fit, ${yTest.length} held out\n`,
);

for (const [method, solver] of [
  ['Normal equation', 'normal'],
  ['Gradient descent', 'gd'],
]) {
  const start = performance.now();
  const model = new LinearRegression({ solver }).fit(XTrain, yTrain);
  const milliseconds = performance.now() - start;

  const r2 = model.score(XTest, yTest);
  const steps = model.nIter === 1 ? '1 step' : `${model.nIter} steps`;
  console.log(`${method.padEnd(18)}held-out R² ${r2.toFixed(4)}   ${milliseconds.toFixed(1)} ms, ${steps}`);
}
