// Squared error is ruled by a column's outliers, so its mean and spread are the right measures for it. A
// classifier soon gets such rows right and stops caring, and what it must still resolve is the bulk of the
// column: beside a stray 1e12, that would be lost in rounding and under `tol`.

/** Values of a column that are looked at to find its bulk. */
const SAMPLE_SIZE = 9;
/** A spread up to this many times the bulk's is left alone. A larger one is cut, by this factor at the most. */
const FAR = 1e5;

export interface Bulk {
  middle: number;
  /** The usual distance from `middle` of a value that differs from it; 0 if none does. */
  width: number;
}

/** Sorts, and then overwrites, `sample`. */
export function bulkOf(sample: Float64Array): Bulk {
  const middle = sample.sort()[sample.length >> 1];
  let equal = 0;
  for (let k = 0; k < sample.length; k++) {
    sample[k] = Math.abs(sample[k] - middle);
    if (sample[k] === 0) equal++;
  }
  return { middle, width: sample.sort()[(equal + sample.length - 1) >> 1] };
}

/** Whether a column of this spread should be centred on its bulk, and not on its mean. */
export function hasOutliers(spread: number, width: number): boolean {
  return width > 0 && spread > Math.sqrt(FAR) * width;
}

/** The share of its spread by which a column with outliers should be scaled. */
export function tempering(spread: number, width: number): number {
  return Math.min(1, Math.max(1 / FAR, (FAR * width) / spread));
}

/** Up to SAMPLE_SIZE evenly spaced places in [from, to) that count. */
export function samplePlaces(from: number, to: number, counts: (place: number) => boolean): number[] {
  const stride = Math.ceil((to - from) / SAMPLE_SIZE);
  const places: number[] = [];
  for (let place = from; place < to; place++) {
    if (!counts(place)) continue;
    places.push(place);
    place += stride - 1;
  }
  return places;
}
