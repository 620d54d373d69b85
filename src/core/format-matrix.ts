/** Rows and columns shown at each end of a large matrix. */
const EDGE = 4;
const GAP = -1;

function shownIndices(count: number): number[] {
  const first = (length: number, start = 0): number[] => Array.from({ length }, (_, i) => start + i);
  return count <= 2 * EDGE + 2 ? first(count) : [...first(EDGE), GAP, ...first(EDGE, count - EDGE)];
}

function formatNumber(value: number): string {
  return String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(6)));
}

/** The shape, then the entries in aligned columns, with the middle of a large matrix left out. */
export function formatMatrix({
  rows,
  cols,
  data,
}: {
  rows: number;
  cols: number;
  data: Float64Array;
}): string {
  const columns = shownIndices(cols);
  const cells = shownIndices(rows).map((i) =>
    columns.map((j) => (i === GAP || j === GAP ? '…' : formatNumber(data[i * cols + j]))),
  );
  const widths = columns.map((_, j) => Math.max(...cells.map((row) => row[j].length)));
  const lines = cells.map((row) => `  ${row.map((cell, j) => cell.padStart(widths[j])).join('  ')}`);
  return [`Matrix ${rows} x ${cols}`, ...lines].join('\n');
}
