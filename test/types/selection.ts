// Model selection, as a user writes it: with no casts.
import * as ml from 'thetaml';
import { typeOf } from './same.js';

declare const X: number[][], names: string[], numbers: number[], sparse: ml.CsrMatrix, saved: string;
const pipeline = new ml.Pipeline([
  new ml.StandardScaler(),
  new ml.SelectKBest(),
  new ml.LogisticRegression(),
]);

typeOf(
  ml.crossValScore(pipeline, X, names, { cv: new ml.StratifiedKFold(), scoring: 'f1Macro' }),
).is<Float64Array>();
ml.crossValScore(pipeline, X, names, {
  scoring(model, rows, y) {
    typeOf(model.predict(rows)).is<string[]>();
    return ml.f1Score(y, model.predict(rows), { posLabel: 'spam' });
  },
});
typeOf(ml.crossValPredict(pipeline, X, names)).is<string[]>();
typeOf(ml.crossValPredict(new ml.Ridge(), X, numbers)).is<Float64Array>();
typeOf(await ml.crossValPredictAsync(pipeline, X, names, { method: 'predictProba' })).is<ml.Matrix>();
typeOf(ml.validationCurve(new ml.Ridge(), X, numbers, { paramName: 'alpha', paramRange: [1] }).paramRange).is<
  readonly number[]
>();
typeOf(ml.learningCurve(pipeline, X, names).testScores).is<ml.Matrix>();
typeOf(ml.permutationImportance(pipeline.fit(X, names), X, names).importancesMean).is<Float64Array>();

const search = new ml.GridSearchCV({
  estimator: pipeline,
  paramGrid: { LogisticRegression: { C: numbers } },
}).fit(X, names, { groups: numbers });
typeOf(search.predict(X)).is<string[]>();
typeOf(search.classes).is<string[]>();
typeOf(search.predictProba(X)).is<ml.Matrix>();
typeOf(search.bestEstimator.predict(X)).is<string[]>();
typeOf(search.bestParams.LogisticRegression.C).is<number>();
typeOf(ml.crossValPredict(search, X, names)).is<string[]>();

const sampled = new ml.RandomizedSearchCV({
  estimator: new ml.Ridge(),
  paramDistributions: { alpha: { distribution: 'logUniform', low: 1, high: 9 }, solver: ['qr', 'svd'] },
  scoring: (model, rows, y) => ml.r2Score(y, model.predict(rows)),
}).fit(X, numbers);
typeOf(sampled.predict(X)).is<Float64Array>();
typeOf(sampled.bestEstimator.coef).is<Float64Array>();
new ml.Ridge(sampled.bestParams).fit(X, numbers);
ml.GridSearchCV.load(saved, { types: [ml.Ridge, ml.KFold] }).predict(X);
const opened = ml.loadModel(saved);
if (opened instanceof ml.GridSearchCV) typeOf(opened.bestScore).is<number>();

typeOf(new ml.SelectKBest().fitTransform(sparse, names)).is<ml.CsrMatrix>();
typeOf(new ml.VarianceThreshold().fit(X).transform(X)).is<ml.Matrix>();

// @ts-expect-error There is no such scoring.
ml.crossValScore(pipeline, X, names, { scoring: 'auc' });
// @ts-expect-error A regressor needs numbers.
sampled.fit(X, names);
// @ts-expect-error A grid lists values.
new ml.GridSearchCV({ estimator: pipeline, paramGrid: { C: 1 } });
