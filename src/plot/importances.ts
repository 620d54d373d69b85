import { isRecord } from '../core/describe.js';
import { toFiniteFloats } from '../core/floats.js';
import { readColumn } from '../core/rows.js';
import { integer } from '../core/rules.js';
import { readFeatureNames } from '../core/transformer.js';
import { InputError } from '../runtime/errors.js';
import type { Importances } from '../select/permutation-importance.js';
import { extentOf, padded } from './draw/axis.js';
import { drawChart } from './draw/chart.js';
import { formatBeside, formatNumber } from './draw/numbers.js';
import { BLUE, RED } from './draw/palette.js';
import { element, px, rectangle, stroke, text, tooltip } from './draw/svg.js';
import { chartRules, names, namesOr, readOptions, type ChartOptions } from './options.js';
import { checkFitted, finalOf, nameOfModel, namesSeenBy, titleFor } from './read/models.js';

export interface ImportancesPlotOptions extends ChartOptions {
  /** A name for each column of X. Default: the keys of records, or x0, x1, … */
  featureNames?: ArrayLike<string>;
  /** How many of the most important to show. Default: 20. */
  top?: number;
}

/** A model with `featureImportances`, a pipeline or search that ends in one, or what `permutationImportance` returns. */
export type ImportanceSource =
  | { featureImportances: ArrayLike<number> }
  | { steps: readonly object[] }
  | { bestEstimator: object }
  | Importances;

interface Bar {
  name: string;
  value: number;
  spread: number;
}

const CALL = 'plotImportances';
const ROW = 26;

function isPermutation(source: unknown): source is Importances {
  return isRecord(source) && 'importancesMean' in source;
}

function readPermuted(
  { importancesMean, importancesStd, featureNames }: Importances,
  given?: ArrayLike<string>,
): Bar[] {
  const means = toFiniteFloats(readColumn('importancesMean', importancesMean));
  const match = { owner: 'importancesMean', rows: means.length };
  const spreads = toFiniteFloats(readColumn('importancesStd', importancesStd, match));
  const labels = namesOr(CALL, 'featureNames', given, readFeatureNames(featureNames, means.length));
  return labels.map((name, j) => ({ name, value: means[j], spread: spreads[j] }));
}

function readModel(model: unknown, given?: ArrayLike<string>): Bar[] {
  checkFitted(CALL, model);
  const final = finalOf(model);
  if (!isRecord(final) || !('featureImportances' in final))
    throw new InputError(
      `${CALL} needs a model with featureImportances, and got ${nameOfModel(final)}. Pass it permutationImportance(model, X, y).`,
    );
  const values = toFiniteFloats(readColumn('featureImportances', final.featureImportances));
  return namesSeenBy(CALL, model, values.length, given).map((name, j) => ({
    name,
    value: values[j],
    spread: 0,
  }));
}

/**
 * The features that matter most, as bars. Those of `permutationImportance` show a standard deviation either way.
 *
 * @example
 * plotImportances(new RandomForestClassifier().fit(X, y), { featureNames: ['length', 'width'] });
 */
export function plotImportances(source: ImportanceSource, options: ImportancesPlotOptions = {}): string {
  const settings = readOptions<ImportancesPlotOptions>(CALL, options, {
    ...chartRules(),
    featureNames: names(),
    top: integer(1, 1000),
  });
  const { featureNames, top = 20 } = settings;
  const isPermuted = isPermutation(source);
  const all = isPermuted ? readPermuted(source, featureNames) : readModel(source, featureNames);
  // The axis counts upwards, so the largest comes last.
  const bars = all
    .toSorted((a, b) => b.value - a.value)
    .slice(0, top)
    .reverse();
  const [least, most] = extentOf([
    0,
    ...bars.flatMap(({ value, spread }) => [value - spread, value + spread]),
  ]);
  const reach = most - least || 1;
  const title = isPermuted ? 'Permutation importances' : titleFor('Feature importances', source);
  const leaders = bars
    .slice(-5)
    .reverse()
    .map(({ name, value }) => `${name} (${formatNumber(value)})`);
  return drawChart(
    {
      title: bars.length < all.length ? `${title}: top ${bars.length} of ${all.length}` : title,
      description: `The most important: ${leaders.join(', ')}.`,
      x: {
        label: isPermuted ? 'Fall in score' : 'Importance',
        range: padded([least < 0 ? least - 0.02 * reach : 0, least + 1.2 * reach], 0),
      },
      y: { label: '', range: [-0.6, bars.length - 0.4], names: bars.map(({ name }) => name) },
      grid: 'x',
      areaHeight: ROW * (bars.length + 0.2),
      draw: ({ x, y }) => {
        const row = Math.abs(y(0) - y(1));
        const height = Math.min(28, 0.68 * row);
        const drawn = bars.map(({ name, value, spread }, i) => {
          const [from, to] = [Math.min(0, value), Math.max(0, value)].map((end) => px(x(end)));
          const box = { left: from, top: y(i) - height / 2, width: to - from, height };
          const figures = formatBeside(value, reach);
          return [
            rectangle(
              box,
              { rx: 2, fill: value < 0 ? RED : BLUE },
              tooltip(`${name}: ${formatNumber(value)}`),
            ),
            spread > 0
              ? stroke(`M${px(x(value - spread))},${px(y(i))}H${px(x(value + spread))}`, {
                  'stroke-width': 1.5,
                })
              : '',
            row >= 12 ? text(figures, x(Math.max(0, value + spread)) + 6, y(i), { size: 11 }) : '',
          ].join('');
        });
        return [element('g', { class: 'bars' }, drawn.reverse())];
      },
    },
    settings,
  );
}
