// Fits a classifier, a regressor or k-means, and reports on it.
import {
  KFold,
  plotConfusionMatrix,
  plotCostHistory,
  plotValidationCurve,
  ThetamlError,
} from '../library.js';
import { inEffect } from '../menu/knobs.js';
import { MODELS, recipeFor } from '../menu/models.js';
import { TASKS } from '../menu/tasks.js';
import { build, literal, program } from './code.js';
import { prepare } from './data.js';
import { pictureCode, pictureOf, pointsAlone } from './pictures.js';

const CURVE_POINTS = 15;
const FOLDS = 4;

/** The last fit, which a finer or a resized picture reuses. */
let kept = null;

function recipeOf(task, { name, settings }) {
  const model = MODELS[task][name];
  return recipeFor(model, inEffect(model.knobs, settings));
}

function scoreOf(task, model, X, y) {
  if (X.length === 0) return null;
  return task === 'cluster' ? -model.score(X) / X.length : model.score(X, y);
}

function scoreCode(task, part) {
  return task === 'cluster' ? `-model.score(X${part}) / X${part}.length` : `model.score(X${part}, y${part})`;
}

async function fit({ task, model: chosen }, data, { signal, onProgress, warnings }) {
  const recipe = recipeOf(task, chosen);
  const reported = [];
  const start = performance.now();
  const model = await build(recipe).fitAsync(data.XTrain, task === 'cluster' ? undefined : data.yTrain, {
    signal,
    onProgress(progress) {
      if (progress.cost !== undefined) reported.push(progress.cost);
      onProgress(progress);
    },
  });
  const milliseconds = performance.now() - start;
  const { costHistory, trainScore } = model.steps?.at(-1) ?? model;
  const costs = costHistory ?? (trainScore?.length > 0 ? trainScore.map((score) => -score) : reported);
  const scores = [
    scoreOf(task, model, data.XTrain, data.yTrain),
    scoreOf(task, model, data.XTest, data.yTest),
  ];
  const parts = data.XTest.length > 0 ? ['Train', 'Test'] : ['Train'];
  const code = program(data.code, [
    `const model = ${literal(recipe)};`,
    `model.fit(${task === 'cluster' ? 'XTrain' : 'XTrain, yTrain'});`,
    `console.log(${parts.map((part) => scoreCode(task, part)).join(', ')});`,
    pictureCode(task),
  ]);
  return { model, costs, report: { scores, code, milliseconds, warning: warnings[0] } };
}

/** What the page says where too little has been drawn to fit. */
function missingFrom(task, { yTrain }) {
  if (task === 'classify' && new Set(yTrain).size < 2) return 'Draw points of two classes on the plot.';
  return yTrain.length < 2 ? 'Draw some points on the plot.' : null;
}

/** Runs `report`, unless there is nothing to fit or the library refuses: then the points are shown with the reason. */
export async function orPointsAlone(task, data, size, report) {
  const facts = {
    counts: [data.XTrain.length, data.XTest.length],
    classes: task === 'classify' ? [...new Set([...data.yTrain, ...data.yTest])] : [],
  };
  const bare = (reason) => ({ ...facts, ...reason, isBare: true, main: pointsAlone(task, data, size) });
  const advice = missingFrom(task, data);
  if (advice) return bare({ advice });
  try {
    return { ...facts, ...(await report()) };
  } catch (error) {
    if (error instanceof ThetamlError) return bare({ problem: error.message });
    throw error;
  }
}

/** The cost curve; for a classifier that has none, its mistakes. */
function asideOf({ task, model: { name, settings }, sizes }, { XTest, yTest }, { model, costs }) {
  const options = { ...sizes.side, title: '' };
  if (costs.length > 1) {
    const kind = settings.solver === 'auto' && costs.length === 2 ? 'direct' : 'costs';
    return { kind, svg: plotCostHistory(costs, { ...options, yLabel: MODELS[task][name].cost }) };
  }
  if (task !== 'classify' || XTest.length === 0) return { kind: 'none' };
  return { kind: 'mistakes', svg: plotConfusionMatrix(yTest, model.predict(XTest), options) };
}

export function experiment(request, supervision) {
  const { task, source, model, sizes, quality } = request;
  const data = prepare(task, source);
  return orPointsAlone(task, data, sizes.main, async () => {
    const key = JSON.stringify([task, source, model]);
    if (kept?.key !== key) kept = { key, ...(await fit(request, data, supervision)) };

    return {
      ...kept.report,
      main: pictureOf(task, kept.model, data, sizes.main, quality),
      aside: asideOf(request, data, kept),
    };
  });
}

function spreadOver(values) {
  const count = Math.min(CURVE_POINTS, values.length);
  return Array.from({ length: count }, (_, i) => values[Math.round((i * (values.length - 1)) / (count - 1))]);
}

/** The scores along one slider, cross-validated on the training points. A value that cannot be fitted is left out. */
export async function validate({ task, source, model: chosen, sizes, varied }, { signal, onProgress }) {
  const { XTrain, yTrain } = prepare(task, source);
  if (XTrain.length < 2 * FOLDS) return null;
  const partOf = (rows) => [XTrain, yTrain].map((column) => Array.from(rows, (row) => column[row]));
  const folds = Array.from(new KFold({ nSplits: FOLDS, shuffle: true }).split(XTrain), ({ train, test }) =>
    [train, test].map(partOf),
  );
  const knob = MODELS[task][chosen.name].knobs[varied];
  const curve = { paramName: knob.label ?? varied, paramRange: [], trainScores: [], testScores: [] };
  const values = spreadOver(knob.values);
  for (const [k, value] of values.entries()) {
    const recipe = recipeOf(task, { ...chosen, settings: { ...chosen.settings, [varied]: value } });
    const scores = [];
    try {
      for (const parts of folds) {
        // A short fit never pauses, so this is where a message to stop gets in.
        await new Promise((resolve) => setTimeout(resolve));
        const model = await build(recipe).fitAsync(...parts[0], { signal });
        scores.push(parts.map((part) => scoreOf(task, model, ...part)));
        onProgress({ step: k * FOLDS + scores.length, total: values.length * FOLDS });
      }
    } catch (error) {
      if (error instanceof ThetamlError) continue;
      throw error;
    }
    curve.paramRange.push(value);
    curve.trainScores.push(scores.map(([train]) => train));
    curve.testScores.push(scores.map(([, test]) => test));
  }
  if (curve.paramRange.length < 2) return null;
  // R² has no floor, and one wild fit would flatten the rest.
  const isWild = task === 'regress' && curve.testScores.flat().some((score) => score < 0);
  const yRange = isWild ? [-0.05, 1.05] : undefined;
  return plotValidationCurve(curve, { ...sizes.side, title: '', yLabel: TASKS[task].score, yRange });
}
