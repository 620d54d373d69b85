// The upper tails of the F and chi-squared distributions, by continued fractions (DLMF 8.9.2 and 8.17.22).

/** Stirling's series, once x is large enough for it. */
function logGamma(x: number): number {
  if (x < 20) return logGamma(x + 1) - Math.log(x);
  const series = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * x * x)) / (x * x)) / (x * x)) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

/** 1 / (1 + d₁ / (1 + d₂ / …)), by Lentz's method. */
function fraction(term: (n: number) => number): number {
  let [value, upper, lower] = [1, 1, 0];
  for (let n = 1, last = 0; n < 1e5; n++) {
    const d = term(n);
    upper = 1 + d / upper || 1e-300;
    lower = 1 / (1 + d * lower || 1e-300);
    value *= upper * lower;
    // Odd and even terms differ in size, so it has settled only when a pair changes nothing.
    if (n % 2 === 1) continue;
    if (Math.abs(last / value - 1) < 1e-15) break;
    last = value;
  }
  return 1 / value;
}

/** The regularised incomplete beta function at x, where rest = 1 − x. */
function beta(a: number, b: number, x: number, rest: number): number {
  const isPast = x > (a + 1) / (a + b + 2);
  if (isPast) [a, b, x, rest] = [b, a, rest, x];
  const front =
    Math.exp(a * Math.log(x) + b * Math.log(rest) + logGamma(a + b) - logGamma(a) - logGamma(b)) / a;
  const part =
    front *
    fraction((n) => {
      const m = n >> 1;
      return ((n % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x) / ((a + n - 1) * (a + n));
    });
  return isPast ? 1 - part : part;
}

export function fTail(f: number, between: number, within: number): number {
  const odds = (between * f) / within;
  return beta(within / 2, between / 2, 1 / (1 + odds), 1 / (1 + 1 / odds));
}

export function chiSquaredTail(statistic: number, freedom: number): number {
  const [a, x] = [freedom / 2, statistic / 2];
  if (x === Infinity) return 0;
  const front = Math.exp(a * Math.log(x) - x - logGamma(a));
  if (x > a + 1) return (front / x) * fraction((n) => (n % 2 ? (n + 1) / 2 - a : n / 2) / x);
  return 1 - (front / a) * fraction((n) => ((n % 2 ? -(a + (n >> 1)) : n / 2) * x) / ((a + n - 1) * (a + n)));
}
