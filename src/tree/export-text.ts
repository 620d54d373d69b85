import { counted, describe } from '../core/describe.js';
import { option, resolveOptions } from '../core/options.js';
import { boolean, integer, listOf, orNull, string } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { DecisionTreeClassifier } from './decision-tree-classifier.js';
import { DecisionTreeRegressor } from './decision-tree-regressor.js';
import { classOfLeaf, classWeightsOf, heightsOf } from './fitted.js';

export interface ExportTextOptions {
  /** A name for each column. Default: x0, x1, … */
  featureNames: ArrayLike<string> | null;
  /** A name for each class, in the order of `classes`. Default: the labels. */
  classNames: ArrayLike<string> | null;
  /** Branches below this depth are summed up in a line. Default: 10. */
  maxDepth: number;
  /** Digits after the point. Default: 2. */
  decimals: number;
  /** Whether a classifier's leaves show the weight of each class. Default: false. */
  showWeights: boolean;
}

/** Indentation makes a text grow with the square of its depth. */
const MOST_DEPTH = 1000;

function namesOf(name: string, given: ArrayLike<string> | null, fallback: string[]): ArrayLike<string> {
  if (given === null || given.length === fallback.length) return given ?? fallback;
  throw new InputError(
    `exportText: ${name} has ${counted(given.length, 'name')}, but the tree needs ${fallback.length}.`,
  );
}

/**
 * A fitted tree as indented rules.
 *
 * @example
 * exportText(new DecisionTreeClassifier().fit([[1], [3]], ['no', 'yes']), { featureNames: ['size'] });
 * // |--- size <= 2.00
 * // |   |--- class: no
 * // |--- size >  2.00
 * // |   |--- class: yes
 */
export function exportText(
  tree: DecisionTreeClassifier | DecisionTreeRegressor,
  options: Partial<ExportTextOptions> = {},
): string {
  if (!(tree instanceof DecisionTreeClassifier || tree instanceof DecisionTreeRegressor))
    throw new InputError(
      `exportText needs a DecisionTreeClassifier or a DecisionTreeRegressor, and got ${describe(tree)}.`,
    );
  const names = option(orNull(listOf(string())), null);
  const { featureNames, classNames, maxDepth, decimals, showWeights } = resolveOptions<ExportTextOptions>(
    'exportText',
    options,
    {
      featureNames: names,
      classNames: names,
      maxDepth: option(integer(0, MOST_DEPTH), 10),
      decimals: option(integer(0, 100), 2),
      showWeights: option(boolean(), false),
    },
  );
  const grown = tree.grown();
  const { features, children, values } = grown.trees;
  const columns = namesOf(
    'featureNames',
    featureNames,
    Array.from({ length: tree.nFeaturesIn }, (_, j) => `x${j}`),
  );
  const labels =
    tree instanceof DecisionTreeClassifier && namesOf('classNames', classNames, tree.classes.map(String));
  const fixed = (value: number): string => value.toFixed(decimals);

  const describeLeaf = (leaf: number): string => {
    if (!labels) return `value: [${fixed(values[leaf])}]`;
    const weights = showWeights ? `weights: [${classWeightsOf(grown, leaf).map(fixed).join(', ')}] ` : '';
    return `${weights}class: ${labels[classOfLeaf(grown.trees, leaf)]}`;
  };
  const describeSides = (node: number): string[] => {
    const sides =
      values[node] === Infinity
        ? ['is not missing', 'is missing']
        : [`<= ${fixed(values[node])}`, `>  ${fixed(values[node])}`];
    return sides.map((side) => `${columns[features[node]]} ${side}`);
  };

  const heights = heightsOf(grown.trees);
  const line = (depth: number, text: string): string => `${'|   '.repeat(depth)}|--- ${text}\n`;
  const pending = [{ node: 0, depth: 0, heading: '' }];
  let text = '';
  for (let next; (next = pending.pop());) {
    const { node, depth, heading } = next;
    text += heading;
    if (children[node] === 0) text += line(depth, describeLeaf(node));
    else if (depth > maxDepth) text += line(depth, `truncated branch of depth ${heights[node] + 1}`);
    else {
      const sides = describeSides(node);
      for (const side of [1, 0])
        pending.push({ node: children[node] + side, depth: depth + 1, heading: line(depth, sides[side]) });
    }
  }
  return text;
}
