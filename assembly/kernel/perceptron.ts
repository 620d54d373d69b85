// The dual perceptron. Every row's score is kept up to date, so only a mistake costs anything.
import { addF64, getF64 } from '../machine/memory';
import { axpy } from '../machine/vector';
import { gramRow } from './gram';

/**
 * Visits rows [from, to) of `count`, and returns the mistakes made. A mistake adds 1 to the row's `alpha`. Its
 * step is its signed weight; `bias` times that goes to the intercept, which is the value after the last score.
 */
export function correctMistakes(
  from: i32,
  to: i32,
  gram: usize,
  count: i32,
  steps: usize,
  bias: f64,
  alpha: usize,
  scores: usize,
): i32 {
  let mistakes = 0;
  for (let i = from; i < to; i++) {
    const step = getF64(steps, i);
    const score = getF64(scores, i) + getF64(scores, count);
    if (step == 0 || (step > 0 ? score > 0 : score < 0)) continue;
    mistakes++;
    addF64(alpha, i, 1);
    addF64(scores, count, bias * step);
    axpy(step, gramRow(gram, i, i), scores, count);
  }
  return mistakes;
}
