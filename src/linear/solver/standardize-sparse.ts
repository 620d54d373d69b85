import { eachSparseRow, transposeSparse, type SparseParts } from '../../core/sparse.js';
import { unitFactor } from '../../linalg/blocks/arrange.js';
import type { Work } from '../../runtime/work.js';
import { bulkOf, hasOutliers, samplePlaces, tempering } from './outliers.js';
import { tooFarApart, type Columns, type Shares, type Treatment } from './standardize.js';

export interface SparseColumns extends Columns {
  /** The table by columns, scaled but not fully centred. */
  columns: SparseParts;
  /** The mean that is left in each, which solvers take off as they go. */
  offsets: Float64Array;
}

/** The table turned to columns, and standardised. */
export function* standardizeSparse(
  table: SparseParts,
  shares: Shares,
  { centre, weighRows, byBulk }: Treatment,
): Work<SparseColumns> {
  const columns = yield* transposeSparse(table);
  const { data, indices, indptr } = columns;
  const [means, factors, norms, offsets] = [0, 1, 2, 3].map(() => new Float64Array(columns.rows));
  const reaches = new Float64Array(columns.rows).fill(Infinity);
  const weightAt = (k: number): number => (shares.values ? shares.values[indices[k]] : 1);
  yield* eachSparseRow(columns, (j) => {
    const from = indptr[j];
    const to = indptr[j + 1];
    let [stored, storedWeight, least, most] = [0, 0, Infinity, -Infinity];
    for (let k = from; k < to; k++) {
      if (weightAt(k) === 0) continue;
      stored++;
      storedWeight += weightAt(k);
      least = Math.min(least, data[k]);
      most = Math.max(most, data[k]);
    }
    // Only a column without zeros can have a mean far beyond its spread, and that one can be shifted in place.
    const shifts = centre && stored === shares.rows;
    const sample = byBulk && least < most ? samplePlaces(from, to, (k) => weightAt(k) > 0) : null;
    const { middle, width } = sample
      ? bulkOf(Float64Array.from(sample, (k) => data[k]))
      : { middle: least, width: 0 };
    const origin = shifts ? middle : 0;
    const largest = stored > 0 ? Math.max(Math.abs(least - origin), Math.abs(most - origin)) : 0;
    if (largest === Infinity) throw tooFarApart(`column ${j} of X`);
    factors[j] = unitFactor(largest);

    let [sum, spread, squares] = [0, 0, 0];
    for (let k = from; k < to; k++) {
      data[k] = weightAt(k) > 0 ? (data[k] - origin) * factors[j] : 0;
      sum += weightAt(k) * data[k];
      spread += (weightAt(k) * Math.abs(data[k])) / shares.total;
    }
    const reach = sample ? (Math.abs(middle - origin) + width) * factors[j] : 0;
    const isTempered = hasOutliers(spread, reach);
    offsets[j] = centre && !isTempered ? sum / shares.total : 0;
    for (let k = from; k < to; k++) {
      squares += weightAt(k) * (data[k] - offsets[j]) ** 2;
      if (weighRows) data[k] *= Math.sqrt(weightAt(k));
    }
    means[j] = origin + offsets[j] / factors[j];
    norms[j] = Math.sqrt(squares + Math.max(0, shares.total - storedWeight) * offsets[j] ** 2);
    if (!isTempered) return;
    norms[j] *= tempering(spread, reach);
    reaches[j] = reach / factors[j];
  });
  return { columns, means, factors, norms, reaches, offsets };
}
