import { counted, isRecord } from '../core/describe.js';
import { checkLabels, encodeLabels, placesAmong, type Label } from '../core/labels.js';
import type { Matrix } from '../core/matrix.js';
import { has } from '../core/member.js';
import { argmaxRows } from '../core/probabilistic.js';
import { readList } from '../core/rows.js';
import { boolean } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { extentOf, padded, type Range } from './draw/axis.js';
import { drawChart, type Frame } from './draw/chart.js';
import { Grid, outlines } from './draw/grid.js';
import { lineEntry, markerEntry } from './draw/legend.js';
import { circle, markerOf, markers, type Marker } from './draw/markers.js';
import { findCrossings, regionsOf, traceRegions, type Classify } from './draw/regions.js';
import { heldOutEntry, markerArea, nameGroups, scatter } from './draw/scatter.js';
import { element, polygons, stroke, type Point } from './draw/svg.js';
import { fillRegions, strokeBorders } from './draw/territories.js';
import {
  chartRules,
  heldOut,
  names,
  namesOr,
  readOptions,
  resolution,
  type ChartOptions,
} from './options.js';
import { checkModel, chosenOf, finalOf, nameOfModel, titleFor, type Predictor } from './read/models.js';
import { readSamples, type Columns, type Samples } from './read/samples.js';

export interface DecisionBoundaryOptions extends ChartOptions {
  /** Rows held out of the fit, drawn hollow. */
  test?: { X: Samples; y: ArrayLike<Label> } | null;
  /** Cells of the grid along the longer side. A region narrower than a cell may be missed. Default: 120. */
  resolution?: number;
  /** Whether to tint by probability, and to draw a support vector machine's margin and vectors. Default: true. */
  confidence?: boolean;
  /** A name for each class, in sorted order. Default: the labels. */
  classNames?: ArrayLike<string>;
}

interface Classifying extends Predictor {
  classes?: Label[];
  predictProba(X: never): Matrix;
  decisionFunction(X: never): Matrix;
}

const CALL = 'plotDecisionBoundary';
/** The tint deepens at each of these probabilities. */
const STEPS = [0.6, 0.75, 0.9];
const TINTS = [0.08, 0.14, 0.2, 0.27];
const PLAIN_TINT = 0.2;
const MARGIN_STYLE = { 'stroke-opacity': 0.6, 'stroke-dasharray': '4 4' };
const SUPPORT: Marker = { colour: 'currentColor', shape: circle, hollow: true };
/** More rings than this would hide the points. */
const MOST_SUPPORT_VECTORS = 500;

function readLabelled(
  prefix: string,
  X: unknown,
  y: unknown,
  keys?: string[],
): Columns & { labels: ArrayLike<unknown> } {
  const samples = readSamples(CALL, `${prefix}X`, X, 2, keys);
  return { ...samples, labels: readList(`${prefix}y`, y, { owner: `${prefix}X`, rows: samples.rows }) };
}

function codesOf(classes: Label[], labels: ArrayLike<unknown>): Int32Array {
  const stray = (): InputError =>
    new InputError(`${CALL}: the model predicts a label that is in neither its classes nor y.`);
  return placesAmong(classes, labels, stray);
}

/** A little more than the data spans, or just that where the model refuses more, as one of counts does below 0. */
function chooseRanges(
  model: Predictor,
  train: Columns,
  extents: Range[],
  { xRange, yRange }: ChartOptions,
): Range[] {
  let refusal = '';
  for (const share of [0.07, 0]) {
    const [x, y] = [xRange, yRange].map((given, j) => given ?? padded(extents[j], share));
    try {
      model.predict(train.alike(Float64Array.of(x[0], y[0], x[1], y[1])));
      return [x, y];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal = error.message;
    }
  }
  throw new InputError(
    `${CALL}: the model refuses the corners of xRange and yRange, given to it as X. ${refusal}`,
  );
}

function drawRegions(
  grid: Grid,
  model: Classifying,
  train: Columns,
  classes: Label[],
  shaded: boolean,
): string[] {
  const classify: Classify = (points) => codesOf(classes, model.predict(train.alike(points)));
  if (!shaded) {
    const regions = regionsOf(grid, classify);
    return [fillRegions(regions, [PLAIN_TINT]), strokeBorders(regions, 0.7)];
  }
  const places = codesOf(classes, model.classes ?? classes);
  const shade: Classify = (points) => {
    const shares = model.predictProba(train.alike(points));
    return argmaxRows(shares).map((best, i) => {
      let step = 0;
      while (step < STEPS.length && shares.data[i * shares.cols + best] >= STEPS[step]) step++;
      return places[best] * TINTS.length + step;
    });
  };
  const shades = shade(grid.toData(grid.nodes()));
  const codes = shades.map((code) => Math.floor(code / TINTS.length));
  const borders = findCrossings(grid, codes, classify);
  return [
    fillRegions(traceRegions(grid, shades, findCrossings(grid, shades, shade, borders)), TINTS),
    strokeBorders(traceRegions(grid, codes, borders), 0.7),
  ];
}

/** Where the decision function is −1 and 1. */
function drawMargin(grid: Grid, model: Classifying, train: Columns): string {
  const { data } = model.decisionFunction(train.alike(grid.toData(grid.nodes())));
  const rings = [-1, 1].flatMap((level) => outlines(data, grid, level));
  return stroke(polygons(rings.map((ring) => grid.toPixels(ring))), { class: 'margin', ...MARGIN_STYLE });
}

/** None for a pipeline, whose vectors are not in the units of X. */
function supportVectorsOf(model: unknown): number[][] {
  const chosen = chosenOf(model);
  const vectors = isRecord(chosen) ? (chosen.supportVectors as Matrix | undefined) : undefined;
  return vectors && vectors.rows <= MOST_SUPPORT_VECTORS ? vectors.toArray() : [];
}

function drawSupport(frame: Frame, vectors: number[][], crowd: number): string {
  const points = vectors.map(([across, up]): Point => [frame.x(across), frame.y(up)]);
  return element(
    'g',
    { class: 'support', opacity: 0.5 },
    markers(SUPPORT, points, 3.6 * markerArea(frame, crowd)),
  );
}

/**
 * The regions in which a classifier of two features predicts each class, under the rows of X.
 *
 * @example
 * const { X, y } = makeMoons();
 * plotDecisionBoundary(new SVC().fit(X, y), X, y);
 */
export function plotDecisionBoundary(
  model: Predictor,
  X: Samples,
  y: ArrayLike<Label>,
  options: DecisionBoundaryOptions = {},
): string {
  const settings = readOptions<DecisionBoundaryOptions>(CALL, options, {
    ...chartRules(),
    test: heldOut(),
    resolution: resolution(),
    confidence: boolean(),
    classNames: names(),
  });
  const { resolution: cells = 120, confidence = true } = settings;
  checkModel(CALL, model, 'classifier', 2);
  const classifier = model as Classifying;
  const train = readLabelled('', X, y);
  const sets = settings.test
    ? [train, readLabelled('test.', settings.test.X, settings.test.y, train.names)]
    : [train];
  const known = classifier.classes ?? [];
  const seen = sets.flatMap(({ labels }, k) => {
    const name = k === 0 ? 'y' : 'test.y';
    checkLabels(name, labels, known.at(0) ?? train.labels[0]);
    return encodeLabels(name, labels).classes;
  });
  const { classes } = encodeLabels('y', [...known, ...seen]);
  const classNames = namesOr(CALL, 'classNames', settings.classNames, classes.map(String));

  const hasMargin =
    confidence && known.length === 2 && ['SVC', 'LinearSVC'].includes(nameOfModel(finalOf(model)));
  const vectors = confidence ? supportVectorsOf(model) : [];
  const clouds = sets.map(({ columns: [xs, ys], labels }) => ({ xs, ys, codes: codesOf(classes, labels) }));
  const crowd = sets.reduce((count, { rows }) => count + rows, 0);
  const extents = [0, 1].map((j) => extentOf(...sets.map(({ columns }) => columns[j])));
  const [xRange, yRange] = chooseRanges(model, train, extents, settings);
  return drawChart(
    {
      title: titleFor('Decision boundary', model),
      description: `The regions predicted for ${classes.length} classes, under ${counted(crowd, 'point')}.`,
      legend: [
        ...classNames.map((name, code) => markerEntry(name, markerOf(code))),
        ...(settings.test ? [heldOutEntry()] : []),
        ...(hasMargin ? [lineEntry('margin', MARGIN_STYLE)] : []),
        ...(vectors.length > 0 ? [markerEntry('support vector', SUPPORT, 120)] : []),
      ],
      x: { label: train.names[0], range: xRange },
      y: { label: train.names[1], range: yRange },
      grid: '',
      draw: (frame) => [
        ...drawRegions(
          new Grid(frame, cells),
          classifier,
          train,
          classes,
          confidence && has(model, 'predictProba'),
        ),
        hasMargin ? drawMargin(new Grid(frame, cells / 2), classifier, train) : '',
        ...clouds.map((cloud, k) => {
          const styles = classes.map((_, code) => ({ ...markerOf(code), hollow: k > 0 }));
          return scatter(frame, cloud, styles, k > 0 ? 'test' : 'points', crowd);
        }),
        vectors.length > 0 ? drawSupport(frame, vectors, crowd) : '',
        nameGroups(frame, clouds[0], classNames),
      ],
    },
    settings,
  );
}
