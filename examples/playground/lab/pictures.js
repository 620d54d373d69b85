// The main picture of each task.
import { plotClusters, plotDecisionBoundary, plotFit } from '../library.js';

/** Cells of the grid along the longer side, while a control moves and once it rests. */
const RESOLUTION = { draft: 40, fine: 140 };

const testOf = ({ XTest, yTest }) => (XTest.length > 0 ? { X: XTest, y: yTest } : null);

export function pictureOf(task, model, data, size, quality) {
  const options = { ...data.axes, ...size, title: '' };
  const { XTrain, yTrain } = data;
  if (task === 'regress') return plotFit(model, XTrain, yTrain, { ...options, test: testOf(data) });
  options.resolution = RESOLUTION[quality];
  if (task === 'cluster') return plotClusters(model, [...XTrain, ...data.XTest], options);
  return plotDecisionBoundary(model, XTrain, yTrain, { ...options, test: testOf(data) });
}

export function pictureCode(task) {
  if (task === 'cluster') return 'const svg = plotClusters(model, [...XTrain, ...XTest]);';
  return `const svg = ${task === 'classify' ? 'plotDecisionBoundary' : 'plotFit'}(model, XTrain, yTrain);`;
}

/**
 * The points alone, where there is no model. A plot needs one, and a row: it gets a constant, which the page hides,
 * and a row that lies outside the axes.
 */
export function pointsAlone(task, data, size) {
  const outside = task === 'regress' ? [2 * data.axes.xRange[1]] : [2 * data.axes.xRange[1], 0];
  const rows = data.XTrain.length > 0 ? data : { ...data, XTrain: [outside], yTrain: [0] };
  const answer = task === 'classify' ? rows.yTrain[0] : 0;
  const constant = { predict: (X) => Array(X.rows).fill(answer) };
  return pictureOf(task, constant, rows, { ...size, legend: task === 'classify' }, 'draft');
}
