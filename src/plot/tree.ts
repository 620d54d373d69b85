import { hierarchy, tree as tidyTree, type HierarchyPointLink } from 'd3-hierarchy';
import { linkVertical } from 'd3-shape';
import { counted } from '../core/describe.js';
import { Estimator } from '../core/estimator.js';
import { has } from '../core/member.js';
import { integer } from '../core/rules.js';
import { CapacityError, InputError } from '../runtime/errors.js';
import type { DecisionTreeClassifier } from '../tree/decision-tree-classifier.js';
import type { DecisionTreeRegressor } from '../tree/decision-tree-regressor.js';
import { extentOf, padded, scaleOf } from './draw/axis.js';
import { drawHeader, figure, MARGIN } from './draw/figure.js';
import { patchEntry } from './draw/legend.js';
import { formatNumber } from './draw/numbers.js';
import { BLUE, COLOUR_COUNT, colourOf } from './draw/palette.js';
import {
  BOLD_WIDTH,
  element,
  px,
  rectangle,
  stroke,
  text,
  textWidth,
  type Attributes,
  type Box,
} from './draw/svg.js';
import { names, namesOr, plotRules, readOptions, type PlotOptions } from './options.js';
import { readBranches, tipsByDepth, type Branch } from './read/branches.js';
import { checkFitted, finalOf, nameOfModel, namesSeenBy } from './read/models.js';
import { inUnitsOfX } from './read/units.js';

export interface TreePlotOptions extends PlotOptions {
  /** A name for each column of X. Default: the keys of records, or x0, x1, … */
  featureNames?: ArrayLike<string>;
  /** A name for each class, in the order of `classes`. Default: the labels. */
  classNames?: ArrayLike<string>;
  /** Branches at this depth are summed up in one box. By default a tree of over 16 leaves is cut to 10 boxes across. */
  maxDepth?: number;
}

type Tree = DecisionTreeClassifier | DecisionTreeRegressor;

interface Split {
  feature: number;
  threshold: number;
}

/** What a box shows. */
interface Card {
  heading: string;
  /** A threshold, which is never cut short. */
  test: string;
  detail: string;
  tint: Attributes;
  /** Of each class; none for a regressor. */
  shares: number[];
  isCut: boolean;
}

const CALL = 'plotTree';
/** By default a tree with more leaves than the first is cut to as many boxes as the second. */
const [WHOLE_TIPS, CUT_TIPS] = [16, 10];
const MOST_TIPS = 1024;
const CARD_HEIGHT = 48;
const LEVEL = 88;
const PADDING = 9;

function depthToShow(tips: number[], maxDepth: number | undefined): number {
  const usual = tips[tips.length - 1] <= WHOLE_TIPS ? WHOLE_TIPS : CUT_TIPS;
  if (maxDepth === undefined) return tips.findLastIndex((count) => count <= usual);
  const deepest = tips.findLastIndex((count) => count <= MOST_TIPS);
  if (Math.min(maxDepth, tips.length - 1) <= deepest) return maxDepth;
  throw new CapacityError(
    `${CALL} draws ${MOST_TIPS} boxes side by side at most. Lower maxDepth to ${deepest}.`,
  );
}

/** With a decimal at least: 2008.5, rounded, would put 2009 on the wrong side. */
function formatThreshold(threshold: number, digits: number): string {
  const whole = Math.abs(threshold).toFixed().length;
  return formatNumber(threshold, whole < 8 ? Math.max(digits, whole + 1) : digits);
}

/** Four digits, or more where those would make two thresholds of a feature look alike. */
function thresholdDigits(splits: Split[]): number {
  const distinct = (digits: number): number =>
    new Set(splits.map(({ feature, threshold }) => `${feature} ${formatThreshold(threshold, digits)}`)).size;
  const needed = distinct(15);
  let digits = 4;
  while (digits < 15 && distinct(digits) < needed) digits++;
  return digits;
}

function writeCards(
  branches: Branch[],
  splitAt: (node: number) => Split,
  features: string[],
  classes: string[] | null,
): Card[] {
  const splits = branches.map(({ node, children }) => (children.length > 0 ? splitAt(node) : null));
  const digits = thresholdDigits(splits.filter((split) => split !== null));
  const depthOfTint = scaleOf(
    { range: padded(extentOf(branches.map(({ values }) => values[0])), 0) },
    0.04,
    0.4,
  );
  return branches.map(({ weight, values, winner, leaves }, i) => {
    const split = splits[i];
    const isCut = !split && leaves > 1;
    const answer = classes ? classes[winner] : formatNumber(values[0], 4);
    const size = `n = ${formatNumber(weight)}`;
    const tint = classes
      ? { fill: colourOf(winner), 'fill-opacity': 0.2, stroke: colourOf(winner) }
      : { fill: BLUE, 'fill-opacity': depthOfTint(values[0]), stroke: BLUE };
    return {
      heading: split ? features[split.feature] : answer,
      test: !split
        ? ''
        : split.threshold === Infinity
          ? ' is present'
          : ` ≤ ${formatThreshold(split.threshold, digits)}`,
      detail: isCut ? `${size} · ${formatNumber(leaves)} leaves` : size,
      tint: split ? { 'fill-opacity': 0.04, stroke: 'currentColor', 'stroke-opacity': 0.35 } : tint,
      shares: classes ? values : [],
      isCut,
    };
  });
}

function drawCard({ heading, test, detail, tint, shares, isCut }: Card, box: Box): string {
  const { left, top, width } = box;
  const [middle, room] = [left + width / 2, width - 2 * PADDING];
  let start = left + PADDING;
  const bar = shares.map((share, code) => {
    const part = { left: start, top: top + 38, width: share * room, height: 4 };
    start += part.width;
    return share > 0 ? rectangle(part, { fill: colourOf(code) }) : '';
  });
  const first = top + (shares.length > 0 ? 13 : 16);
  return element(
    'g',
    { class: 'node' },
    rectangle(box, { rx: 7, ...tint, 'stroke-dasharray': isCut ? '4 3' : undefined }),
    text(heading, middle, first, { anchor: 'middle', bold: test === '', room, ending: test }),
    text(detail, middle, first + 15, { anchor: 'middle', size: 10 }),
    bar,
  );
}

/** A link is as wide as the share of the rows that take it. Those from the root say which way is which. */
function drawLink({ source, target }: HierarchyPointLink<Branch>, total: number): string {
  const ends = { source: [px(source.x), source.y + CARD_HEIGHT], target: [px(target.x), target.y] };
  const d = linkVertical()(ends as never) ?? '';
  const style = {
    'stroke-opacity': 0.3,
    'stroke-width': 1 + (9 * target.data.weight) / total,
    'stroke-linecap': 'butt',
  };
  const isYes = target.x < source.x;
  const answer = text(
    isYes ? 'yes' : 'no',
    (source.x + target.x) / 2 + (isYes ? -12 : 12),
    source.y + CARD_HEIGHT + 9,
    {
      anchor: isYes ? 'end' : undefined,
      size: 11,
    },
  );
  return stroke(d, style) + (source.depth === 0 ? answer : '');
}

function readTree(model: unknown): Tree {
  checkFitted(CALL, model);
  const final = finalOf(model);
  if (final instanceof Estimator && has(final, 'grown')) return final as Tree;
  throw new InputError(
    `${CALL} needs a DecisionTreeClassifier or a DecisionTreeRegressor, and got ${nameOfModel(final)}.`,
  );
}

/**
 * A decision tree, or a pipeline or search that ends in one. Rows that pass a test go left. A pipeline's scaling is
 * undone, so thresholds are in the units of X.
 *
 * @example
 * plotTree(new DecisionTreeClassifier().fit([[1], [3]], ['no', 'yes']), { featureNames: ['size'] });
 */
export function plotTree(
  model: Tree | { steps: readonly object[] } | { bestEstimator: object },
  options: TreePlotOptions = {},
): string {
  const settings = readOptions<TreePlotOptions>(CALL, options, {
    ...plotRules(),
    featureNames: names(),
    classNames: names(),
    maxDepth: integer(0),
  });
  const tree = readTree(model);
  const grown = tree.grown();
  const features = namesSeenBy(CALL, model, tree.nFeaturesIn, settings.featureNames);
  const classes =
    'classes' in tree ? namesOr(CALL, 'classNames', settings.classNames, tree.classes.map(String)) : null;
  const tips = tipsByDepth(grown);
  const root = hierarchy(readBranches(grown, depthToShow(tips, settings.maxDepth), classes !== null));
  const splitAt = (node: number): Split => {
    const [feature, seen] = [grown.trees.features[node], grown.trees.values[node]];
    return { feature, threshold: seen === Infinity ? seen : inUnitsOfX(model, feature, seen) };
  };
  const cards = writeCards(
    root.descendants().map(({ data }) => data),
    splitAt,
    features,
    classes,
  );

  const widths = cards.map(({ heading, test, detail }) => {
    const line = Math.min(170, (test === '' ? BOLD_WIDTH : 1) * textWidth(heading)) + textWidth(test);
    return Math.ceil(Math.max(line, textWidth(detail, 10), 48)) + 2 * PADDING;
  });
  const widthOf = new Map(root.descendants().map(({ data }, i) => [data, widths[i]]));
  const placed = tidyTree<Branch>()
    .nodeSize([1, LEVEL])
    .separation(
      (a, b) =>
        ((widthOf.get(a.data) ?? 0) + (widthOf.get(b.data) ?? 0)) / 2 + (a.parent === b.parent ? 10 : 18),
    )(root);
  const nodes = placed.descendants();
  const [left, right] = extentOf(nodes.flatMap(({ x }, i) => [x - widths[i] / 2, x + widths[i] / 2]));

  const [depth, leaves] = [tips.length - 1, tips[tips.length - 1]];
  const caption = {
    title: root.height < depth ? `Decision tree, to depth ${root.height} of ${depth}` : 'Decision tree',
    description: `A tree of depth ${depth}, with ${counted(leaves - 1, 'split')}. Rows that pass a test go left.`,
    // Colours that repeat need no key, since each leaf is named.
    legend: (classes && classes.length <= COLOUR_COUNT ? classes : []).map((name, code) =>
      patchEntry(name, { fill: colourOf(code) }),
    ),
  };
  const width = Math.max(settings.width ?? 340, right - left + 2 * MARGIN);
  const header = drawHeader(caption, settings, width);
  for (const node of nodes) {
    node.x += (width - left - right) / 2;
    node.y += header.bottom;
  }
  return figure(
    caption,
    settings,
    { width, height: header.bottom + root.height * LEVEL + CARD_HEIGHT + MARGIN },
    [
      header.markup,
      element(
        'g',
        { class: 'links' },
        placed.links().map((link) => drawLink(link, root.data.weight)),
      ),
      ...nodes.map(({ x, y }, i) =>
        drawCard(cards[i], { left: x - widths[i] / 2, top: y, width: widths[i], height: CARD_HEIGHT }),
      ),
    ],
  );
}
