import { BLANK, formatNumber, formatRatio, markdownTable } from './format.js';

const formatBytes = (bytes) => (Number.isNaN(bytes) ? BLANK : `${formatNumber(bytes / 1024 ** 2)} MiB`);

/** What each first fit added to resident memory, beside the sizes of X and of the saved model. */
export function memorySection({ rows, cols, timings }) {
  const dataBytes = rows * cols * Float64Array.BYTES_PER_ELEMENT;
  const lines = Object.entries(timings)
    .filter(([, { peakBytes }]) => Number.isFinite(peakBytes))
    .map(([id, { peakBytes, modelBytes = NaN }]) => [
      id,
      formatBytes(peakBytes),
      formatRatio(peakBytes / dataBytes),
      formatBytes(modelBytes),
      formatRatio((peakBytes - modelBytes) / dataBytes),
    ]);
  if (lines.length === 0) return ['No peak memory: it is measured on Linux, for fits that finish.'];
  return [
    `Peak resident memory of the first fit, above a process that already holds the data (${formatBytes(dataBytes)}):`,
    markdownTable(['Contender', 'Peak', 'Peak ÷ data', 'Saved model', '(Peak − model) ÷ data'], lines),
  ];
}
