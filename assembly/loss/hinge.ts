// The losses of a linear support vector machine. With u = 1 − y z, the shortfall of a score z from its margin, both are
// the largest a u − ½ width a² over a from 0 up. The squared hinge has a width of ½. The plain hinge also keeps
// a at most 1, and its corner is rounded over a small width.
import { getF64, getI32, setF64 } from '../machine/memory';
import { weightOf } from '../table/standardize';

/** Returns the weighted loss of rows of scores, each class against the rest, and replaces each score with its slope. */
export function hingeLoss(
  scores: usize,
  rows: i32,
  outputs: i32,
  codes: usize,
  weights: usize,
  width: f64,
  most: f64,
): f64 {
  const steepness = 1 / width;
  let loss: f64 = 0;
  for (let i = 0, at = 0; i < rows; i++) {
    const own = getI32(codes, i) - (outputs == 1 ? 1 : 0);
    const weight = weightOf(weights, i);
    for (let k = 0; k < outputs; k++, at++) {
      const sign = <f64>(2 * (k == own ? 1 : 0) - 1);
      const shortfall = 1 - sign * getF64(scores, at);
      // max(u, 0) by arithmetic: a branch would be mispredicted on every hard row.
      const pull = Math.min(0.5 * steepness * (shortfall + Math.abs(shortfall)), most);
      loss += weight * pull * (shortfall - 0.5 * width * pull);
      setF64(scores, at, -sign * weight * pull);
    }
  }
  return loss;
}
