// Gradient descent for a line, one step at a time.
import {
  costSurface,
  LinearRegression,
  NumericalError,
  plotCostHistory,
  plotCostSurface,
  plotFit,
  StandardScaler,
} from '../library.js';
import { recipe } from '../menu/models.js';
import { bodyOf, build, literal, program } from './code.js';
import { prepare } from './data.js';
import { orPointsAlone } from './experiment.js';

/** A diverging path is followed until its cost has grown by this factor. */
const MOST_GROWTH = 1e6;

const lineOf = ([intercept, slope]) => LinearRegression.fromParameters({ coef: [slope], intercept });

function standardise({ XTrain, XTest }) {
  const scaler = new StandardScaler().fit(XTrain);
  for (const row of [...XTrain, ...XTest]) row[0] = (row[0] - scaler.mean[0]) / scaler.scale[0];
  return scaler;
}

/** The place along an axis of the surface, from −1 at its start to 1 at its end. */
function along(axis, share) {
  return Number((axis[0] + ((share + 1) / 2) * (axis.at(-1) - axis[0])).toPrecision(4));
}

/** A fit that diverges throws, and keeps no path. The same update is written out here, to show it fly off. */
function divergingPath({ XTrain, yTrain }, { initial, learningRate, maxIter }) {
  const costOf = (theta) => lineOf(theta).cost(XTrain, yTrain);
  const limit = MOST_GROWTH * costOf(initial);
  const path = [initial];
  while (path.length <= maxIter && costOf(path.at(-1)) <= limit) {
    const [intercept, slope] = path.at(-1);
    const stepAlong = (feature) =>
      (learningRate / XTrain.length) *
      XTrain.reduce((sum, [x], i) => sum + (intercept + slope * x - yTrain[i]) * feature(x), 0);
    path.push([intercept - stepAlong(() => 1), slope - stepAlong((x) => x)]);
  }
  return { path, costs: path.map(costOf) };
}

function walk(data, descent) {
  const { XTrain, yTrain } = data;
  const { initial, maxIter } = descent.options;
  if (maxIter === 0) return { path: [initial], costs: [lineOf(initial).cost(XTrain, yTrain)] };
  try {
    const { thetaHistory, costHistory } = build(descent).fit(XTrain, yTrain);
    return { path: thetaHistory.toArray(), costs: costHistory };
  } catch (error) {
    if (!(error instanceof NumericalError)) throw error;
    return { ...divergingPath(data, descent.options), warning: error.message };
  }
}

function codeOf(data, descent, { scale, view }) {
  const { initial, maxIter } = descent.options;
  const making =
    maxIter === 0
      ? [
          `const model = LinearRegression.fromParameters({ intercept: ${initial[0]}, coef: [${initial[1]}] });`,
        ]
      : [`const model = ${literal(descent)};`, 'model.fit(XTrain, yTrain);'];
  const path = maxIter === 0 ? literal([initial]) : 'model';
  return program(scale ? [...data.code, ...bodyOf(standardise)] : data.code, [
    ...making,
    `console.log(model.score(XTrain, yTrain)${data.XTest.length > 0 ? ', model.score(XTest, yTest)' : ''});`,
    `const svg = plotCostSurface(costSurface(XTrain, yTrain), { view: '${view}', path: ${path} });`,
  ]);
}

export function descend({ source, model: { settings }, sizes }) {
  const data = prepare('descend', source);
  return orPointsAlone('regress', data, sizes.main, () => {
    const { XTrain, yTrain, XTest, yTest } = data;
    const axes = { ...data.axes };
    if (settings.scale) {
      const { mean, scale } = standardise(data);
      axes.xRange = axes.xRange.map((end) => (end - mean[0]) / scale[0]);
      axes.xLabel += ', standardised';
    }
    const surface = costSurface(XTrain, yTrain);
    const descent = recipe('LinearRegression', {
      solver: 'gd',
      learningRate: settings.learningRate,
      maxIter: settings.steps,
      tol: 0,
      initial: [along(surface.theta0, settings.start0), along(surface.theta1, settings.start1)],
      recordTheta: true,
    });
    const { path, costs, warning } = walk(data, descent);
    const line = lineOf(path.at(-1));
    const side = { ...sizes.side, title: '', legend: false };
    return {
      main: plotCostSurface(surface, { ...sizes.main, title: '', view: settings.view, path }),
      aside: { kind: 'costs', svg: plotCostHistory(costs, side) },
      line: plotFit(line, XTrain, yTrain, { ...side, ...axes, residuals: true, resolution: 1 }),
      scores: [line.score(XTrain, yTrain), XTest.length > 0 ? line.score(XTest, yTest) : null],
      position: {
        step: path.length - 1,
        theta: path.at(-1),
        cost: costs.at(-1),
        least: surface.minimum.cost,
      },
      code: codeOf(data, descent, settings),
      warning,
    };
  });
}
