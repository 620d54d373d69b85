// The loss of one row with the score p. A classifier's target y is −1 or 1.
import { binaryLoss } from '../loss/cross-entropy';
import { atF64, setF64, setI32 } from '../machine/memory';

export enum Loss {
  hinge,
  perceptron,
  squaredHinge,
  modifiedHuber,
  logLoss,
  squaredError,
  huber,
  epsilonInsensitive,
  squaredEpsilonInsensitive,
}

/** The second derivative of a loss whose slope has no bound, and 0 for the others, which cannot blow up. */
export function curvatureOf(loss: Loss): f64 {
  if (loss == Loss.squaredError) return 1;
  return loss == Loss.squaredHinge || loss == Loss.squaredEpsilonInsensitive ? 2 : 0;
}

/** Returns the loss, and leaves its slope in p at the start of `out`, which has room for three values. */
export function rowLoss(loss: Loss, p: f64, y: f64, epsilon: f64, out: usize): f64 {
  if (loss == Loss.logLoss) {
    setF64(out, 0, p);
    setI32(atF64(out, 1), 0, y > 0 ? 1 : 0);
    return binaryLoss(out, 1, atF64(out, 1), 0, atF64(out, 2));
  }
  if (loss < Loss.logLoss) return marginLoss(loss, (loss == Loss.perceptron ? 0 : 1) - p * y, y, out);
  const residual = p - y;
  const excess = Math.abs(residual) - epsilon;
  if (loss == Loss.squaredError || (loss == Loss.huber && excess <= 0))
    return withSlope((residual * residual) / 2, residual, out);
  if (excess <= 0) return withSlope(0, 0, out);
  const sign: f64 = residual > 0 ? 1 : -1;
  if (loss == Loss.huber) return withSlope(epsilon * (excess + epsilon / 2), sign * epsilon, out);
  if (loss == Loss.epsilonInsensitive) return withSlope(excess, sign, out);
  return withSlope(excess * excess, 2 * sign * excess, out);
}

function marginLoss(loss: Loss, shortfall: f64, y: f64, out: usize): f64 {
  if (shortfall < 0) return withSlope(0, 0, out);
  if (loss == Loss.hinge || loss == Loss.perceptron) return withSlope(shortfall, -y, out);
  if (loss == Loss.modifiedHuber && shortfall > 2) return withSlope(4 * (shortfall - 1), -4 * y, out);
  return withSlope(shortfall * shortfall, -2 * y * shortfall, out);
}

function withSlope(loss: f64, slope: f64, out: usize): f64 {
  setF64(out, 0, slope);
  return loss;
}
