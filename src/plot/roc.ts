import type { Label } from '../core/labels.js';
import { anything } from '../core/rules.js';
import { rocCurve, type CurveOptions, type RocCurve } from '../metrics/curves.js';
import { labelsOption, positivePlace, posLabelOption, type Labels } from '../metrics/labelled.js';
import { readScored, requireColumnEach, type Scores } from '../metrics/scored.js';
import { InputError } from '../runtime/errors.js';
import { drawChart } from './draw/chart.js';
import { lineEntry } from './draw/legend.js';
import { curve, lineStyle } from './draw/lines.js';
import { BLUE } from './draw/palette.js';
import { element, polyline, px, stroke } from './draw/svg.js';
import { chartRules, names, namesOr, readOptions, type ChartOptions } from './options.js';

export interface RocPlotOptions extends ChartOptions, Partial<Omit<CurveOptions, 'dropIntermediate'>> {
  /** A name for each class, in sorted order. Default: the labels. */
  classNames?: ArrayLike<string>;
}

const CALL = 'plotRoc';
const CHANCE = { 'stroke-opacity': 0.5, 'stroke-dasharray': '4 4' };

function areaUnder({ fpr, tpr }: RocCurve): number {
  return fpr.reduce(
    (sum, rate, i) => (i === 0 ? 0 : sum + ((rate - fpr[i - 1]) * (tpr[i] + tpr[i - 1])) / 2),
    0,
  );
}

/**
 * The ROC curve and the area under it. With more than two classes, there is one for each against the rest.
 *
 * @example
 * plotRoc(yTest, model.predictProba(XTest));
 */
export function plotRoc(yTrue: Labels, scores: Scores, options: RocPlotOptions = {}): string {
  const settings = readOptions<RocPlotOptions>(CALL, options, {
    ...chartRules(),
    posLabel: posLabelOption().rule,
    labels: labelsOption().rule,
    sampleWeight: anything(),
    classNames: names(),
  });
  const { posLabel = null, labels = null, sampleWeight } = settings;
  const scored = readScored(yTrue, 'scores', scores, { labels, sampleWeight });
  const { classes } = scored;
  const present = new Set(scored.codes);
  if (present.size < 2)
    throw new InputError(`${CALL} needs rows of at least two classes, and yTrue has one.`);
  if (posLabel === null) requireColumnEach('scores', scored);
  const classNames = namesOr(CALL, 'classNames', settings.classNames, classes.map(String));
  const isOne = posLabel !== null || classes.length === 2;
  const places = isOne ? [positivePlace(CALL, classes, posLabel)] : [...present].sort((a, b) => a - b);
  const curves = places.map((place) => {
    const positive: Label = classes[place];
    const rates = rocCurve(yTrue, scored.scores, { posLabel: positive, labels, sampleWeight });
    return {
      ...rates,
      label: `${classNames[place]} (AUC ${areaUnder(rates).toFixed(3)})`,
      style: lineStyle(isOne ? 0 : place),
    };
  });
  const range = [-0.02, 1.02] as const;
  return drawChart(
    {
      title: isOne ? 'ROC curve' : 'ROC curves, each class against the rest',
      description: `True against false positives for ${curves.map(({ label }) => label).join(', ')}.`,
      legend: [...curves.map(({ label, style }) => lineEntry(label, style)), lineEntry('chance', CHANCE)],
      x: { label: 'False positive rate', range },
      y: { label: 'True positive rate', range },
      areaHeight: 'square',
      draw: (frame) => {
        const paths = curves.map(({ fpr, tpr }) => curve(frame, (i) => fpr[i], tpr));
        const under = `${paths[0]}V${px(frame.y(0))}Z`;
        return [
          isOne ? element('path', { d: under, fill: BLUE, 'fill-opacity': 0.12 }) : '',
          stroke(polyline([0, 1].map((end) => [frame.x(end), frame.y(end)])), CHANCE),
          ...paths.map((d, k) => stroke(d, { class: 'roc', ...curves[k].style })),
        ];
      },
    },
    { ...settings, width: settings.width ?? (curves.length > 6 ? 640 : 480) },
  );
}
