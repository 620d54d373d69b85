export const BLANK = '–';
export const WORSE_NOTE =
  '† marks a quality clearly worse than the best of its row, and a ratio that rests on one.';

export const markIf = (isWorse, text) => (isWorse && text !== BLANK ? `${text} †` : text);

/** Three significant digits, but never fewer than the whole part has. */
export const formatNumber = (value) =>
  value >= 99.95 ? Math.round(value).toLocaleString('en-US') : value.toPrecision(3);

/** A ratio; NaN, which a missing time leads to, is left blank. */
export const formatRatio = (ratio) => (Number.isNaN(ratio) ? BLANK : `${formatNumber(ratio)}x`);

/** A time in the workload's unit. */
export function formatTime(ms, { perTestRow }, { testRows }) {
  if (ms === undefined) return BLANK;
  return perTestRow ? `${formatNumber((1000 * ms) / testRows)} µs` : `${formatNumber(ms)} ms`;
}

/** Two contenders' ratio of warm times; either may be absent. */
export const formatSpeedup = (rival, ours) =>
  markIf(rival?.worse || ours?.worse, formatRatio(rival?.warmMs / ours?.warmMs));

/** A Markdown table, padded to read in a terminal too. All columns but the first align right. */
export function markdownTable(header, body) {
  const rows = [header, ...body].map((row) =>
    header.map((_, column) => (row[column] ?? '').replaceAll('|', '\\|')),
  );
  const widths = header.map((_, column) => Math.max(3, ...rows.map((row) => row[column].length)));
  const isNumeric = (column) => column > 0;
  const pad = (cell, column) =>
    isNumeric(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  const rule = widths.map((width, column) => (isNumeric(column) ? ':' : '-').padStart(width, '-'));
  return [rows[0], rule, ...rows.slice(1)].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}
