// Adds a fixture for each estimator that has none: `node test/conformance/saved/write.js`, after a build.
// A fixture that exists is never rewritten, since its job is to stay as an earlier release saved it.
import { existsSync, writeFileSync } from 'node:fs';
import * as thetaml from '../../../dist/index.js';
import { answerOf, METHODS } from './answer.js';
import { inputs } from '../inputs.js';

const X = Array.from({ length: 18 }, (_, i) => [Math.sin(i), ((i * 7) % 5) / 4]);
const numbers = X.map(([a, b]) => 2 * a - b);
const labels = numbers.map((value) => (value < -1 ? 'low' : value < 0.3 ? 'mid' : 'high'));

const { DecisionTreeClassifier, LogisticRegression, Ridge, StandardScaler } = thetaml;
const needed = {
  GridSearchCV: {
    estimator: new LogisticRegression(),
    paramGrid: { C: [-1, 1, 10] },
    cv: new thetaml.KFold({ nSplits: 2, shuffle: true }),
  },
  RandomizedSearchCV: {
    estimator: new Ridge(),
    paramDistributions: { alpha: { distribution: 'uniform', low: 0, high: 1 } },
    nIter: 2,
  },
  SelectKBest: { k: 1 },
  SequentialFeatureSelector: { estimator: new Ridge() },
  OneVsRestClassifier: { estimator: new LogisticRegression() },
  Pipeline: { steps: [new StandardScaler(), new Ridge()] },
  VotingClassifier: { estimators: [new LogisticRegression(), new DecisionTreeClassifier()], voting: 'soft' },
  VotingRegressor: { estimators: [new Ridge()] },
};
/** The name in inputs.js, for those that do not take any numbers. */
const inputOf = {
  CaseBasedReasoner: 'records',
  CategoricalNB: 'categories',
  CountVectorizer: 'text',
  MultinomialNB: 'counts',
  OneHotEncoder: 'categories',
  OrdinalEncoder: 'categories',
  TableVectorizer: 'records',
  TfidfVectorizer: 'text',
};
const small = { nEstimators: 3, hiddenLayerSizes: [3], maxIter: 5, minSamplesLeaf: 2 };

function answers(model, method, rows) {
  try {
    return model[method] && answerOf(model, method, rows);
  } catch (error) {
    if (/gives probabilities only/.test(error.message)) return false;
    throw error;
  }
}

thetaml.configure({ onWarning() {} });
for (const [name, Class] of Object.entries(thetaml).filter(([, value]) => value.load)) {
  const file = new URL(`${name}.json`, import.meta.url);
  if (existsSync(file)) continue;
  const pattern = new Class(needed[name]);
  const model = pattern.clone(
    Object.fromEntries(Object.entries(small).filter(([key]) => key in pattern.options)),
  );
  const input = inputs[inputOf[name] ?? 'numbers'](X);
  model.fit(input, 'classes' in model ? labels : numbers);
  const rows = input.slice(0, 5);
  const method = METHODS.find((candidate) => answers(model, candidate, rows));
  writeFileSync(file, `${JSON.stringify({ model, rows, method, answer: answerOf(model, method, rows) })}\n`);
}
