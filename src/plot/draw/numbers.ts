// Numbers as a reader wants them.

function typeset(spelled: string): string {
  return spelled.replace('e+', 'e').replaceAll('-', '−');
}

function grouped(spelled: string): string {
  return spelled.replace(/^-?\d{5,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

export function formatExponent(value: number, digits = 3): string {
  return value === 0 ? '0' : typeset(value.toExponential(digits - 1).replace(/\.?0*e/, 'e'));
}

/** To so many significant digits, though a whole part under ten million is never rounded. */
export function formatNumber(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (size >= 1e7 || (size > 0 && size < 1e-4)) return formatExponent(value, digits);
  return typeset(
    grouped(String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)))),
  );
}

/** Evenly spaced values, with just the digits that tell them apart. */
export function formatTicks(ticks: readonly number[]): string[] {
  if (ticks.length < 2) return ticks.map((tick) => formatNumber(tick, 15));
  const exponentOf = (value: number): number => Math.floor(Math.log10(Math.abs(value)) + 0.01);
  const largest = Math.max(...ticks.map(Math.abs));
  const last = exponentOf(ticks[1] - ticks[0]);
  if (largest >= 1e7 || largest < 1e-3)
    return ticks.map((tick) => formatExponent(tick, Math.min(17, exponentOf(largest) - last + 1)));
  return ticks.map((tick) => typeset(grouped(tick.toFixed(Math.max(0, -last)))));
}

/** With the decimals that give `largest` three digits, so that a column of figures lines up. */
export function formatBeside(value: number, largest: number): string {
  if (largest >= 1000 || largest < 1e-3) return formatNumber(value);
  return typeset(value.toFixed(2 - Math.floor(Math.log10(largest))).replace(/^-(?=[0.]*$)/, ''));
}
