import { option, resolveOptions } from '../core/options.js';
import { Random } from '../core/random.js';
import { integer, listOf, nonNegative, orNull, rule } from '../core/rules.js';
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

export interface MakeClassificationOptions extends DrawOptions {
  /** Default: 100. */
  nSamples: number;
  /** All columns: informative, redundant, repeated, and the rest noise. Without `shuffle` they come in that order. Default: 20. */
  nFeatures: number;
  /** The columns in which the clusters lie apart. Default: 2. */
  nInformative: number;
  /** Linear combinations of those. Default: 2. */
  nRedundant: number;
  /** Copies of columns of the first two kinds. Default: 0. */
  nRepeated: number;
  /** Default: 2. */
  nClasses: number;
  /** Default: 2. */
  nClustersPerClass: number;
  /** The share of rows in each class; the last may be left out. Default: equal shares. */
  weights: ArrayLike<number> | null;
  /** The share of rows whose label is drawn at random. Default: 0.01. */
  flipY: number;
  /** Half the side of the cube on whose corners the clusters lie. Default: 1. */
  classSep: number;
}

function checkCounts(settings: MakeClassificationOptions): void {
  const { nFeatures, nInformative, nRedundant, nRepeated } = settings;
  const [used, clusters] = [
    nInformative + nRedundant + nRepeated,
    settings.nClasses * settings.nClustersPerClass,
  ];
  if (used > nFeatures)
    throw new InputError(
      `makeClassification: nInformative + nRedundant + nRepeated is ${used}, but nFeatures is only ${nFeatures}. Raise it, or lower them.`,
    );
  if (clusters > 2 ** nInformative)
    throw new InputError(
      `makeClassification: ${clusters} clusters (nClasses · nClustersPerClass) need an nInformative of ${Math.ceil(Math.log2(clusters))} or more.`,
    );
  checkSize('makeClassification', Math.max(settings.nSamples, clusters), nFeatures);
  checkSize('makeClassification', nInformative + nRedundant, nInformative);
}

/** Cluster k belongs to class k mod nClasses. Rounding the running share makes the sizes add up exactly. */
function clusterSizes({
  nSamples,
  nClasses,
  nClustersPerClass,
  weights,
}: MakeClassificationOptions): number[] {
  const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
  const shares = weights ? Array.from(weights) : listBy(nClasses, () => 1);
  if (shares.length === nClasses - 1) shares.push(Math.max(0, 1 - sumOf(shares)));
  const total = sumOf(shares);
  if (shares.length !== nClasses || total === 0)
    throw new InputError(
      `makeClassification: weights needs a share for each of the ${nClasses} classes, or for all but the last, and not all 0.`,
    );
  const sizes: number[] = [];
  for (let label = 0, share = 0, dealt = 0; label < nClasses; label++) {
    const size = Math.round((nSamples * (share += shares[label])) / total) - dealt;
    dealt += size;
    sizes.push(size);
  }
  const byClass = sizes.map((size) => evenly(size, nClustersPerClass));
  return listBy(nClasses * nClustersPerClass, (k) => byClass[k % nClasses][Math.floor(k / nClasses)]);
}

/** Distinct corners of the cube [−1, 1]^dimensions. Beyond the first 30 coordinates a clash no longer needs preventing. */
function corners(count: number, dimensions: number, random: Random): number[][] {
  const bits = Math.min(dimensions, 30);
  const codes = new Set<number>();
  while (codes.size < count) codes.add(random.below(2 ** bits));
  return Array.from(codes, (code) =>
    listBy(dimensions, (j) => 2 * (j < bits ? (code >> j) & 1 : random.below(2)) - 1),
  );
}

function dot(a: number[], b: number[]): number {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += a[j] * b[j];
  return sum;
}

/**
 * A classification problem after Guyon's Madelon (2003): each class is a few Gaussian clusters, each with a random
 * covariance, on corners of a cube; redundant, repeated and useless columns hide the informative ones.
 *
 * @example
 * const { X, y } = makeClassification({ nSamples: 500, nInformative: 5, nClasses: 3 });
 */
export function makeClassification(options: Partial<MakeClassificationOptions> = {}): LabelledRows {
  const share = rule<number>('a number from 0 to 1', (value) => nonNegative().accepts(value) && value <= 1);
  const settings = resolveOptions<MakeClassificationOptions>('makeClassification', options, {
    nSamples: option(integer(1), 100),
    nFeatures: option(integer(1), 20),
    nInformative: option(integer(1), 2),
    nRedundant: option(integer(0), 2),
    nRepeated: option(integer(0), 0),
    nClasses: option(integer(1), 2),
    nClustersPerClass: option(integer(1), 2),
    weights: option(orNull(listOf(share)), null),
    flipY: option(share, 0.01),
    classSep: option(nonNegative(), 1),
    ...drawOptions(),
  });
  checkCounts(settings);
  const { nFeatures, nInformative, nRedundant, nClasses, classSep, flipY } = settings;
  const random = new Random(settings.randomState);
  const mixtures = (count: number): number[][] =>
    listBy(count, () => listBy(nInformative, () => 2 * random.uniform() - 1));
  const sizes = clusterSizes(settings);
  const centers = corners(sizes.length, nInformative, random);
  const redundant = mixtures(nRedundant);
  const repeated = listBy(settings.nRepeated, () => random.below(nInformative + nRedundant));
  const columns = listBy(nFeatures, (j) => j);
  if (settings.shuffle) random.shuffle(columns);

  let shape: number[][] = [];
  const { X, y } = drawGroups(sizes, settings.shuffle ? random : null, (cluster, place) => {
    if (place === 0) shape = mixtures(nInformative);
    const latent = listBy(nInformative, () => random.normal());
    const row = shape.map((mixture, j) => classSep * centers[cluster][j] + dot(mixture, latent));
    for (const mixture of redundant) row.push(dot(mixture, row));
    for (const source of repeated) row.push(row[source]);
    while (row.length < nFeatures) row.push(random.normal());
    return columns.map((j) => row[j]);
  });
  return {
    X,
    y: y.map((cluster) => (random.uniform() < flipY ? random.below(nClasses) : cluster % nClasses)),
  };
}
