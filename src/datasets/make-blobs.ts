import { toFiniteFloats } from '../core/floats.js';
import { interval } from '../core/interval.js';
import { Matrix } from '../core/matrix.js';
import { option, resolveOptions } from '../core/options.js';
import { Random } from '../core/random.js';
import { readRows, type MatrixLike } from '../core/rows.js';
import { either, integer, listOf, nonNegative, orNull, rule } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import {
  checkSize,
  drawGroups,
  drawOptions,
  evenly,
  listBy,
  type DrawOptions,
  type LabelledRows,
} from './generated.js';

export interface MakeBlobsOptions extends DrawOptions {
  /** In all, or for each blob. Default: 100. */
  nSamples: number | ArrayLike<number>;
  /** Ignored where the centres are given. Default: 2. */
  nFeatures: number;
  /** How many centres to draw, or the centres themselves. Default: 3, or one for each of `nSamples`. */
  centers: number | MatrixLike | null;
  /** The standard deviation of every blob, or of each. Default: 1. */
  clusterStd: number | ArrayLike<number>;
  /** The range of each coordinate of a drawn centre. Default: [−10, 10]. */
  centerBox: readonly [low: number, high: number];
}

function centersOf(
  { nSamples, nFeatures, centers, centerBox }: MakeBlobsOptions,
  random: Random,
): number[][] {
  if (centers !== null && typeof centers !== 'number') {
    const table = readRows('centers', centers);
    return new Matrix(table.rows, table.cols, toFiniteFloats(table)).toArray();
  }
  const count = centers ?? (typeof nSamples === 'number' ? 3 : nSamples.length);
  checkSize('makeBlobs', count, nFeatures);
  const [low, high] = centerBox;
  return listBy(count, () => listBy(nFeatures, () => low + (high - low) * random.uniform()));
}

function oneEach(name: string, values: ArrayLike<number>, blobs: number): number[] {
  if (values.length === blobs && blobs > 0) return Array.from(values);
  throw new InputError(
    `makeBlobs: ${name} has ${values.length} values for ${blobs} centres. Give one for each, or a single number.`,
  );
}

/**
 * Round Gaussian clusters; y is the number of each row's cluster.
 *
 * @example
 * const { X, y, centers } = makeBlobs({ nSamples: 300, centers: 4 });
 */
export function makeBlobs(options: Partial<MakeBlobsOptions> = {}): LabelledRows & { centers: number[][] } {
  const table = rule<MatrixLike>(
    'a table with a row for each centre',
    (value) => typeof value === 'object' && value !== null,
  );
  const settings = resolveOptions<MakeBlobsOptions>('makeBlobs', options, {
    nSamples: option(either(integer(1), listOf(integer(0))), 100),
    nFeatures: option(integer(1), 2),
    centers: option(orNull(either(integer(1), table)), null),
    clusterStd: option(either(nonNegative(), listOf(nonNegative())), 1),
    centerBox: option(interval(), [-10, 10]),
    ...drawOptions(),
  });
  const { nSamples, clusterStd } = settings;
  const random = new Random(settings.randomState);
  const centers = centersOf(settings, random);
  const sizes =
    typeof nSamples === 'number'
      ? evenly(nSamples, centers.length)
      : oneEach('nSamples', nSamples, centers.length);
  const spreads =
    typeof clusterStd === 'number'
      ? centers.map(() => clusterStd)
      : oneEach('clusterStd', clusterStd, centers.length);
  checkSize(
    'makeBlobs',
    sizes.reduce((sum, size) => sum + size),
    centers[0].length,
  );
  const draw = (k: number): number[] => centers[k].map((middle) => middle + spreads[k] * random.normal());
  return { ...drawGroups(sizes, settings.shuffle ? random : null, draw), centers };
}
