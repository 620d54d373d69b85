// Sums of kernels, Σ weight K(vector, x), for many points x at once: predictions, and the solver's gradient.
import { padded } from '../distance/block';
import { lesser } from '../machine/integer';
import { addF64, atF64, getF64, getI32 } from '../machine/memory';
import { axpy, scale } from '../machine/vector';
import { addressIn, countIn } from '../words';
import { kernelBlock, Space } from './values';

/** The vectors and the points of one block of kernel values, which stays in the first-level cache. */
export const BLOCK_VECTORS = 16;
export const BLOCK_POINTS = 128;

/** The fields of the words that describe some sums. Vector i adds weights[k] to sums[k], for k from starts[i] up to starts[i + 1]. */
export enum Terms {
  space,
  vectors,
  count,
  starts,
  sums,
  weights,
  /** For each vector, where to keep its kernel values, or 0; or 0 to keep none. */
  keep,
  /** How many more vectors follow, whose values are already where `keep` says. */
  kept,
}

/** Adds the terms at packed points [from, to) into `out`, which has a row of `step` values for each sum. */
export function addTerms(
  from: i32,
  to: i32,
  scratch: usize,
  terms: usize,
  panels: usize,
  out: usize,
  step: i32,
): void {
  const space = addressIn(terms, Terms.space);
  const cols = countIn(space, Space.cols);
  const count = countIn(terms, Terms.count);
  const keep = addressIn(terms, Terms.keep);
  for (let first = from; first < to; first += BLOCK_POINTS) {
    const width = lesser(BLOCK_POINTS, to - first);
    for (let i = 0; i < count; i += BLOCK_VECTORS) {
      const rows = lesser(BLOCK_VECTORS, count - i);
      const vectors = atF64(addressIn(terms, Terms.vectors), i * cols);
      kernelBlock(space, vectors, rows, atF64(panels, first * cols), width, scratch);
      for (let r = 0; r < rows; r++) {
        const values = atF64(scratch, r * padded(width));
        if (keep != 0 && addressIn(keep, i + r) != 0)
          scale(1, values, atF64(addressIn(keep, i + r), first), width);
        spread(terms, i + r, values, width, atF64(out, first), step);
      }
    }
  }
  for (let i = count; i < count + countIn(terms, Terms.kept); i++)
    spread(terms, i, atF64(addressIn(keep, i), from), to - from, atF64(out, from), step);
}

/** The same for a single point, with the same rounding. Here it is the vectors that are packed. */
export function addTermsAt(
  scratch: usize,
  terms: usize,
  packedVectors: usize,
  point: usize,
  out: usize,
  step: i32,
): void {
  const count = countIn(terms, Terms.count);
  const starts = addressIn(terms, Terms.starts);
  const sums = addressIn(terms, Terms.sums);
  const weights = addressIn(terms, Terms.weights);
  kernelBlock(addressIn(terms, Terms.space), point, 1, packedVectors, count, scratch);
  for (let i = 0, k = 0; i < count; i++) {
    for (const end = getI32(starts, i + 1); k < end; k++) {
      const at = getI32(sums, k) * step;
      addF64(out, at, getF64(weights, k) * getF64(scratch, i));
    }
  }
}

function spread(terms: usize, vector: i32, values: usize, width: i32, out: usize, step: i32): void {
  const starts = addressIn(terms, Terms.starts);
  for (let k = getI32(starts, vector); k < getI32(starts, vector + 1); k++) {
    const sum = atF64(out, getI32(addressIn(terms, Terms.sums), k) * step);
    axpy(getF64(addressIn(terms, Terms.weights), k), values, sum, width);
  }
}
