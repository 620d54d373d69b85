// Compiled by types.test.ts, never run.
import {
  classificationReport,
  CsrMatrix,
  f1Score,
  loadModel,
  LogisticRegression,
  Matrix,
  MinMaxScaler,
  OneVsRestClassifier,
  Pipeline,
  PolynomialFeatures,
  Ridge,
  rocAucScore,
  StandardScaler,
  trainTestSplit,
  type Report,
} from 'thetaml';
import { loadIris, makeMoons } from 'thetaml/datasets';
import { typeOf } from './same.js';

const { X, y: names } = loadIris();
const { y: numbers } = makeMoons();
declare const flags: boolean[];
declare const saved: string;
declare class WordCounter {
  fit(texts: string[]): this;
  transform(texts: string[]): CsrMatrix;
  clone(): this;
}

// Labels pass through wrappers.
const pipeline = new Pipeline([new StandardScaler(), new LogisticRegression()]);
typeOf(pipeline.fit(X, names).predict(X)).is<string[]>();
typeOf(pipeline.fit(X, names).classes).is<string[]>();
typeOf(pipeline.fit(X, flags).predict(X)).is<boolean[]>();
typeOf(pipeline.fit(X, new Int32Array(1)).predict(X)).is<number[]>();
typeOf(await (await pipeline.fitAsync(X, names)).predictAsync(X)).is<string[]>();
typeOf(new Pipeline([new MinMaxScaler(), pipeline]).fit(X, names).predict(X)).is<string[]>();
const rest = new OneVsRestClassifier({ estimator: pipeline });
typeOf(rest.fit(X, names).predict(X)).is<string[]>();
typeOf(rest.predictProba(X)).is<Matrix>();
typeOf(new Pipeline([rest]).fit(X, numbers).predict(X)).is<number[]>();

// A label type given at construction holds over several statements.
const named = new Pipeline([new StandardScaler(), new LogisticRegression<string>()]);
named.fit(X, names);
typeOf(named.predict(X)).is<string[]>();
// @ts-expect-error The labels are strings.
named.fit(X, numbers);

// A pipeline takes what its first step takes, and has what its last step has.
const curve = new Pipeline([new PolynomialFeatures(), new Ridge()]).fit(X, numbers);
typeOf(curve.predict(X)).is<Float64Array>();
typeOf(curve.steps[1].coef).is<Float64Array>();
typeOf(curve.predictProba).is<undefined>();
// @ts-expect-error A regressor needs numbers.
curve.fit(X, names);
const scalers = new Pipeline([new MinMaxScaler(), new StandardScaler()]).fit(X);
typeOf(scalers.inverseTransform(scalers.transform(X))).is<Matrix>();
typeOf(scalers.predict).is<undefined>();
// @ts-expect-error PolynomialFeatures cannot be inverted.
new Pipeline([new PolynomialFeatures(), new StandardScaler()]).inverseTransform(X);
const filter = new Pipeline([new WordCounter(), new LogisticRegression()]);
typeOf(filter.fit(names, flags).predict(['text'])).is<boolean[]>();
// @ts-expect-error The first step takes strings.
filter.fit(X, flags);
typeOf(new OneVsRestClassifier({ estimator: new Ridge() }).predictProba).is<undefined>();
// @ts-expect-error A transformer does not predict.
new StandardScaler().predict(X);

// Loading.
typeOf(Ridge.load(saved)).is<Ridge>();
typeOf(StandardScaler.load(saved).transform(X)).is<Matrix>();
typeOf(LogisticRegression.load<LogisticRegression<string>>(saved).predict(X)).is<string[]>();
const types = [StandardScaler, LogisticRegression];
typeOf(Pipeline.load<typeof named>(saved, { types }).predict(X)).is<string[]>();
typeOf(Pipeline.load(saved, { types }).predictProba(X)).is<Matrix>();
typeOf(OneVsRestClassifier.load(saved, { types }).predictProba(X)).is<Matrix>();
const loaded = loadModel(saved);
if (loaded instanceof Ridge) typeOf(loaded.coef).is<Float64Array>();
if (loaded instanceof Pipeline) typeOf(loaded.score(X, names)).is<number>();

// A split keeps the form of its input.
typeOf(trainTestSplit(X, names).XTrain).is<number[][]>();
typeOf(trainTestSplit(X, names).yTest).is<string[]>();
typeOf(trainTestSplit(Matrix.from(X), names).XTest).is<Matrix>();
typeOf(trainTestSplit(CsrMatrix.from(X), names).XTest).is<CsrMatrix>();
typeOf(trainTestSplit(X, new Int32Array(1)).yTrain).is<Int32Array<ArrayBuffer>>();
typeOf(trainTestSplit([{ size: 1 }], flags).XTrain).is<{ size: number }[]>();
typeOf(trainTestSplit(X, ['a', 'b'] as const).yTrain).is<('a' | 'b')[]>();

// A metric's options decide what it returns.
typeOf(f1Score(names, names)).is<number>();
typeOf(f1Score(names, names, { average: 'macro' })).is<number>();
typeOf(f1Score(names, names, { average: null })).is<Float64Array>();
typeOf(rocAucScore(names, pipeline.predictProba(X))).is<number>();
typeOf(classificationReport(names, names)).is<string>();
typeOf(classificationReport(names, names, { outputDict: true })).is<Report>();

// Wrong options.
// @ts-expect-error Names are in camelCase.
new PolynomialFeatures({ include_bias: false });
// @ts-expect-error There is no such solver.
new LogisticRegression({ solver: 'liblinear' });
// @ts-expect-error A range has two ends.
new MinMaxScaler({ featureRange: [1] });
// @ts-expect-error A step is an instance.
new Pipeline([StandardScaler]);
// @ts-expect-error The estimator has no default.
new OneVsRestClassifier({});
// @ts-expect-error stratify is a boolean.
trainTestSplit(X, names, { stratify: names });
// @ts-expect-error There is no such average.
f1Score(names, names, { average: 'samples' });
// @ts-expect-error There is no such option.
new Ridge().fit(X, numbers, { weights: numbers });
