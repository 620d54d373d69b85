// The questions that every neighbours model answers.
import { Matrix } from '../core/matrix.js';
import { checkOptions } from '../core/options.js';
import type { Rows } from '../core/rows.js';
import { integer, notBelowZero } from '../core/rules.js';
import type { Points } from '../distance/point-index.js';
import { CapacityError } from '../runtime/errors.js';
import { complete, type Work } from '../runtime/work.js';
import { checkEnoughRows, search } from './memory.js';
import type { KNeighborsOptions, NearestNeighborsOptions, SearchOptions } from './options.js';

/** A row for each query, nearest first. Equal distances go to the earlier training row. */
export interface Neighbors {
  distances: Matrix;
  /** The numbers of the training rows: entry (i, j) is `data[i * cols + j]`. */
  indices: { rows: number; cols: number; data: Int32Array };
}

/** A list for each query, nearest first. Equal distances go to the earlier training row. */
export interface RadiusNeighbors {
  distances: Float64Array[];
  indices: Int32Array[];
}

/** They take 12 bytes each. */
const MOST_MATCHES = 50_000_000;

function isAbsent(X: unknown): boolean {
  return X === undefined || X === null;
}

/** With no X, the neighbours of each training row among the others. */
export function nearest(
  points: Points,
  options: SearchOptions,
  X: unknown,
  read: (table: unknown) => Rows,
  given: unknown,
): Neighbors {
  const { nNeighbors = options.nNeighbors } = checkOptions<{ nNeighbors: number }>('kneighbors', given, {
    nNeighbors: { rule: integer(1) },
  });
  const own = isAbsent(X) ? 1 : 0;
  checkEnoughRows(nNeighbors, points.rows - own, own ? 'other training row' : undefined);
  const queries = read(X ?? points);
  const distances = new Matrix(queries.rows, nNeighbors);
  const indices = new Int32Array(distances.data.length);
  complete(
    search(points, options, queries, { count: nNeighbors + own }, (row, ids, found, from) => {
      for (let at = row * nNeighbors, end = at + nNeighbors; at < end; from++) {
        if (own && ids[from] === row) continue;
        indices[at] = ids[from];
        distances.data[at++] = found[from];
      }
    }),
  );
  return { distances, indices: { rows: queries.rows, cols: nNeighbors, data: indices } };
}

export function within(
  points: Points,
  options: NearestNeighborsOptions,
  X: unknown,
  read: (table: unknown) => Rows,
  given: unknown,
): RadiusNeighbors {
  const { radius = options.radius } = checkOptions<{ radius: number }>('radiusNeighbors', given, {
    radius: { rule: notBelowZero() },
  });
  const lists: RadiusNeighbors = { distances: [], indices: [] };
  const queries = read(X ?? points);
  let matches = 0;
  complete(
    search(points, options, queries, { radius, sorted: true }, (row, ids, distances, from, to) => {
      matches += to - from;
      if (matches > MOST_MATCHES)
        throw new CapacityError(
          `radiusNeighbors is limited to ${MOST_MATCHES} matches. Lower radius, or pass fewer rows at a time.`,
        );
      const own = isAbsent(X) ? ids.subarray(from, to).indexOf(row) : -1;
      if (own >= 0) {
        ids.copyWithin(from + 1, from, from + own);
        distances.copyWithin(from + 1, from, from + own);
        from++;
      }
      lists.indices.push(ids.slice(from, to));
      lists.distances.push(distances.slice(from, to));
    }),
  );
  return lists;
}

/** Shows `visit` the nearest neighbours of each row, with weights of at most 1 in the place of distances, and their total. */
export function weigh(
  points: Points,
  options: KNeighborsOptions,
  X: Rows,
  visit: (
    row: number,
    ids: Int32Array,
    weights: Float64Array,
    from: number,
    to: number,
    total: number,
  ) => void,
): Work {
  return search(points, options, X, { count: options.nNeighbors }, (row, ids, distances, from, to) => {
    // Relative to the nearest, so that nothing overflows, and neighbours at distance 0 share all of the weight.
    const least = distances[from];
    let total = 0;
    for (let k = from; k < to; k++)
      total += distances[k] =
        options.weights === 'uniform' || distances[k] === least ? 1 : least / distances[k];
    visit(row, ids, distances, from, to, total);
  });
}
