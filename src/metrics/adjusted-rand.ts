import { encodeLabels } from '../core/labels.js';
import { readList } from '../core/rows.js';
import type { Labels } from './labelled.js';

/** The pairs of rows whose keys are equal. Sorts `keys`. */
function pairsAlike(keys: Float64Array | Int32Array): number {
  keys.sort();
  let pairs = 0;
  for (let i = 1, earlier = 0; i < keys.length; i++)
    pairs += earlier = keys[i] === keys[i - 1] ? earlier + 1 : 0;
  return pairs;
}

/**
 * How well two clusterings agree on which pairs of rows belong together (Hubert and Arabie 1985): 1 when they are
 * the same but for their names, about 0 by chance, and -0.5 at worst. The two may have labels of different types.
 *
 * @example
 * adjustedRandScore(['a', 'a', 'b', 'b'], [1, 1, 0, 0]); // 1
 */
export function adjustedRandScore(yTrue: Labels, yPred: Labels): number {
  const actual = encodeLabels('yTrue', readList('yTrue', yTrue)).codes;
  const rows = actual.length;
  const { codes, classes } = encodeLabels('yPred', readList('yPred', yPred, { owner: 'yTrue', rows }));
  const inBoth = pairsAlike(new Float64Array(codes).map((code, i) => actual[i] * classes.length + code));
  const onlyActual = pairsAlike(actual) - inBoth;
  const onlyPredicted = pairsAlike(codes) - inBoth;
  const disputed = onlyActual + onlyPredicted;
  if (disputed === 0) return 1;
  const pairs = (rows * (rows - 1)) / 2;
  const agreement = 2 * (inBoth * (pairs - inBoth - disputed) - onlyActual * onlyPredicted);
  return agreement / (agreement + pairs * disputed);
}
