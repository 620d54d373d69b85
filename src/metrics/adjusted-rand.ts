import { encodeLabels } from '../core/labels.js';
import { readList } from '../core/rows.js';
import { groupRows } from './groups.js';
import type { Labels } from './labelled.js';

/** The pairs of `rows` whose codes are equal. `seen` has a 0 for each code, and is left so. */
function pairsAlike(rows: Int32Array, codes: Int32Array, seen: Int32Array): number {
  let pairs = 0;
  for (let k = 0; k < rows.length; k++) pairs += seen[codes[rows[k]]]++;
  for (let k = 0; k < rows.length; k++) seen[codes[rows[k]]] = 0;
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
  const actual = encodeLabels('yTrue', readList('yTrue', yTrue));
  const rows = actual.codes.length;
  const { codes, classes } = encodeLabels('yPred', readList('yPred', yPred, { owner: 'yTrue', rows }));
  const { order, starts } = groupRows(actual.codes, actual.classes.length);
  const seen = new Int32Array(classes.length);
  let [inActual, inBoth] = [0, 0];
  for (let c = 0; c < actual.classes.length; c++) {
    const group = order.subarray(starts[c], starts[c + 1]);
    inActual += (group.length * (group.length - 1)) / 2;
    inBoth += pairsAlike(group, codes, seen);
  }
  const onlyActual = inActual - inBoth;
  const onlyPredicted = pairsAlike(order, codes, seen) - inBoth;
  const disputed = onlyActual + onlyPredicted;
  if (disputed === 0) return 1;
  const pairs = (rows * (rows - 1)) / 2;
  const agreement = 2 * (inBoth * (pairs - inBoth - disputed) - onlyActual * onlyPredicted);
  return agreement / (agreement + pairs * disputed);
}
