import { BLANK, formatNumber, formatRatio, markdownTable } from '../report/format.js';

const OPERATIONS = ['fit', 'nested', 'batch', 'row', 'save', 'load'];

/** A function's one time stands in the column of `fit`. */
const timeOf = ({ times = {} }, operation) =>
  times[operation] ?? (operation === 'fit' ? times.call : undefined);
const ratioOf = ({ ours, theirs }, operation) => timeOf(theirs, operation) / timeOf(ours, operation);
const ratiosOf = (results, operation) =>
  results.map((result) => ratioOf(result, operation)).filter(Number.isFinite);
const worstOf = (result) => Math.min(...OPERATIONS.flatMap((operation) => ratiosOf([result], operation)));

function lineOf(result) {
  const { name, shape, ours, theirs } = result;
  const cell = (operation) => {
    const ms = timeOf(ours, operation);
    return ms === undefined ? BLANK : `${formatNumber(ms)} (${formatRatio(ratioOf(result, operation))})`;
  };
  return [
    `${name}, ${shape}`,
    ours.times ? formatNumber(ours.times.first) : BLANK,
    ...OPERATIONS.map(cell),
    ours.problem ??
      theirs.problem ??
      [ours, theirs].flatMap(({ score }) => score?.toFixed(3) ?? []).join(' / '),
  ];
}

function summaryOf(results, operation) {
  const ratios = ratiosOf(results, operation).sort((a, b) => a - b);
  const figures = [ratios[0], ratios[ratios.length >> 1]].map((ratio = NaN) => formatRatio(ratio));
  return [
    operation,
    ...[ratios, ratios.filter((ratio) => ratio < 0.5)].map(({ length }) => `${length}`),
    ...figures,
  ];
}

/** Markdown: every result, the worst first, and then each operation in sum. */
export const renderWide = (results) =>
  [
    "Our time in ms, and scikit-learn's divided by it. `nested` fits from lists of lists; `row` answers one row.",
    markdownTable(
      ['Subject', 'first', ...OPERATIONS, 'Score, ours / theirs'],
      results.toSorted((a, b) => worstOf(a) - worstOf(b)).map(lineOf),
    ),
    markdownTable(
      ['Operation', 'Timings', 'Under 0.5x', 'Worst', 'Median'],
      OPERATIONS.map((operation) => summaryOf(results, operation)),
    ),
  ].join('\n\n');
