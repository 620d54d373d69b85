// Which features a split may use.
import { upTo } from '../../core/lists.js';
import { countOf, isShare } from '../../core/portion.js';
import type { Random } from '../../core/random.js';
import { namedColumns, type BoostingOptions } from './options.js';
import { drawSome } from './rows.js';

/** Marks with 1 the features open to a leaf whose path from the root has used `path`. */
export type FeatureChooser = (path: readonly number[], marks: Int32Array) => void;

function interactions(
  { interactionCst }: BoostingOptions,
  cols: number,
): (path: readonly number[]) => (col: number) => boolean {
  if (interactionCst === null || typeof interactionCst === 'string') {
    const most = { pairwise: 2, noInteractions: 1, any: Infinity }[interactionCst ?? 'any'];
    return (path) => (col) => path.length < most || path.includes(col);
  }
  const sets = Array.from(interactionCst, (set) => namedColumns('interactionCst', set, cols));
  const all = upTo(cols);
  sets.push(new Set(all.filter((col) => !sets.some((set) => set.has(col)))));
  return (path) => {
    const open = sets.filter((set) => path.every((col) => set.has(col)));
    return (col) => open.some((set) => set.has(col));
  };
}

/** Null when every split may use every feature. */
export function featureChooser(
  options: BoostingOptions,
  cols: number,
  random: Random,
): FeatureChooser | null {
  const { maxFeatures, interactionCst } = options;
  if (maxFeatures === 'all' && interactionCst === null) return null;
  const openAfter = interactions(options, cols);
  return (path, marks) => {
    const isOpen = openAfter(path);
    let open = 0;
    for (let col = 0; col < cols; col++) open += marks[col] = Number(isOpen(col));
    if (maxFeatures === 'all') return;
    const count = isShare(maxFeatures) ? Math.ceil(maxFeatures * open) : countOf(maxFeatures, open);
    const drawn = drawSome(cols, (col) => marks[col] === 1, count, random);
    marks.fill(0);
    for (const col of drawn) marks[col] = 1;
  };
}
