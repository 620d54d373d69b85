/** The textbook distance, scaled so that no power overflows. */
export function distance(a, b, { metric, p = 2 }) {
  if (metric === 'cosine') {
    const [lengthA, lengthB] = [Math.hypot(...a), Math.hypot(...b)];
    if (lengthA === 0 || lengthB === 0) return 1;
    return a.reduce((sum, value, j) => sum + (value / lengthA - b[j] / lengthB) ** 2, 0) / 2;
  }
  const gaps = a.map((value, j) => Math.abs(value - b[j]));
  const largest = Math.max(...gaps);
  if (p === Infinity || largest === 0 || largest === Infinity) return largest;
  if (p === 1) return gaps.reduce((sum, gap) => sum + gap);
  if (p === 2 && largest > 1e-100 && largest < 1e100)
    return Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0));
  return largest * gaps.reduce((sum, gap) => sum + (gap / largest) ** p, 0) ** (1 / p);
}

/** Every point as [distance, row], nearest first, and earlier rows first among equals. */
export function ranked(distances) {
  return distances
    .map((value, row) => [value, row])
    .sort(([a, i], [b, j]) => (a === b ? i - j : a < b ? -1 : 1));
}
