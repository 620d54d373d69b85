import { anything, oneOf } from '../core/rules.js';
import { confusionMatrix, type ConfusionMatrixOptions } from '../metrics/confusion.js';
import { compare, labelsOption, type Labels } from '../metrics/labelled.js';
import { CapacityError } from '../runtime/errors.js';
import { extentOf } from './draw/axis.js';
import { drawHeader, figure, MARGIN } from './draw/figure.js';
import { formatNumber } from './draw/numbers.js';
import { BLUE } from './draw/palette.js';
import { element, rectangle, text, tooltip, widest, type Box } from './draw/svg.js';
import { labelRules, names, namesOr, readOptions, type LabelOptions } from './options.js';

export interface ConfusionPlotOptions extends LabelOptions, Partial<ConfusionMatrixOptions> {
  /** A name for each class, in the order shown. Default: the labels. */
  classNames?: ArrayLike<string>;
}

const CALL = 'plotConfusionMatrix';
const MOST_CLASSES = 100;
const LONGEST_NAME = 130;
const LEAST_CELL = 16;
/** Smaller figures cannot be read, and are left to the tooltips. */
const LEAST_TEXT = 7;

/** `share` is of the largest cell. Neither ink nor white can be read on the middle tints, which are skipped. */
function drawCell(
  { left, top, width, height }: Box,
  share: number,
  figures: string,
  size: number,
  meaning: string,
): string {
  const box = { left: left + 1, top: top + 1, width: width - 2, height: height - 2 };
  const isDeep = share > 0.5;
  const tint = { fill: BLUE, 'fill-opacity': isDeep ? 0.5 + 0.5 * share : 0.12 + 0.7 * share };
  const style = { anchor: 'middle', size, fill: isDeep ? '#fff' : undefined } as const;
  return element(
    'g',
    {},
    tooltip(meaning),
    rectangle(box, { rx: 3, ...(share > 0 ? tint : { 'fill-opacity': 0.04 }) }),
    size >= LEAST_TEXT && figures ? text(figures, left + width / 2, top + height / 2, style) : '',
  );
}

/**
 * How often each true class, down the side, is predicted as each class along the bottom.
 *
 * @example
 * plotConfusionMatrix(yTest, model.predict(XTest), { normalize: 'true' });
 */
export function plotConfusionMatrix(
  yTrue: Labels,
  yPred: Labels,
  options: ConfusionPlotOptions = {},
): string {
  const settings = readOptions<ConfusionPlotOptions>(CALL, options, {
    ...labelRules(),
    labels: labelsOption().rule,
    normalize: oneOf('true', 'pred', 'all', null),
    sampleWeight: anything(),
    classNames: names(),
  });
  const { labels = null, normalize, sampleWeight, xLabel = 'Predicted', yLabel = 'True' } = settings;
  const { classes, shown } = compare(yTrue, yPred, labels, sampleWeight);
  if (shown > MOST_CLASSES)
    throw new CapacityError(
      `${CALL} draws ${MOST_CLASSES} classes at most, and got ${shown}. Choose some with labels.`,
    );
  const classNames = namesOr(CALL, 'classNames', settings.classNames, classes.slice(0, shown).map(String));
  const { data } = confusionMatrix(yTrue, yPred, { labels, normalize, sampleWeight });
  const figures = Array.from(data, (value) => (normalize ? value.toFixed(2) : formatNumber(value)));

  const room = Math.min(LONGEST_NAME, widest(classNames));
  const left = MARGIN + 20 + room + 8;
  const usual = left + shown * Math.max(30, Math.min(130, 340 / shown)) + MARGIN;
  const width = Math.max(settings.width ?? usual, left + shown * LEAST_CELL + MARGIN);
  const cell = (width - left - MARGIN) / shown;
  const caption = {
    title: 'Confusion matrix',
    description: `True against predicted labels, for ${shown} classes.`,
  };
  const header = drawHeader(caption, settings, width);
  const [top, side] = [header.bottom, shown * cell];
  const isSlanted = room > cell - 4;
  const below = top + side + (isSlanted ? 16 + 0.87 * room : 24);

  const largest = extentOf(data)[1] || 1;
  const size = Math.min(16, cell / 2.4, (cell - 5) / widest(figures, 1));
  const cells = Array.from(data, (value, at) => {
    const [row, col] = [Math.floor(at / shown), at % shown];
    const box = { left: left + col * cell, top: top + row * cell, width: cell, height: cell };
    const meaning = `${classNames[row]} predicted as ${classNames[col]}: ${figures[at]}`;
    // In a large table, zeros would drown the mistakes.
    return drawCell(box, value / largest, value === 0 && shown > 8 ? '' : figures[at], size, meaning);
  });
  const columnStyle = isSlanted
    ? ({ anchor: 'end', turn: -60, room } as const)
    : ({ anchor: 'middle', room } as const);
  return figure(caption, settings, { width, height: below + 16 + MARGIN }, [
    header.markup,
    element('g', { class: 'cells' }, cells),
    element(
      'g',
      { class: 'y-ticks' },
      classNames.map((name, i) => text(name, left - 6, top + (i + 0.5) * cell, { anchor: 'end', room })),
    ),
    element(
      'g',
      { class: 'x-ticks' },
      classNames.map((name, j) =>
        text(name, left + (j + 0.5) * cell, top + side + (isSlanted ? 7 : 12), columnStyle),
      ),
    ),
    text(xLabel, left + side / 2, below + 8, { anchor: 'middle', room: side }),
    text(yLabel, MARGIN + 6, top + side / 2, { anchor: 'middle', turn: -90, room: side }),
  ]);
}
