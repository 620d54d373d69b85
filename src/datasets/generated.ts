// What the generators share.
import { option, type OptionSpec } from '../core/options.js';
import { randomState, type Random } from '../core/random.js';
import { boolean } from '../core/rules.js';
import { CapacityError } from '../runtime/errors.js';

export interface DrawOptions {
  /** Whether the rows come in random order, or class by class. Default: true. */
  shuffle: boolean;
  /** Default: 0. */
  randomState: number;
}

export function drawOptions(): OptionSpec<DrawOptions> {
  return { shuffle: option(boolean(), true), randomState: randomState() };
}

/** Rows, and the number of each one's class. */
export interface LabelledRows {
  X: number[][];
  y: number[];
}

/** Rows are JavaScript arrays, which live on a heap of a few GiB. Each costs about as much again as eight values. */
const MOST_VALUES = 2 ** 27;
const ROW_OVERHEAD = 8;

export function checkSize(call: string, rows: number, cols: number): void {
  if (rows * (cols + ROW_OVERHEAD) <= MOST_VALUES && cols <= MOST_VALUES / 16) return;
  throw new CapacityError(
    `${call} cannot make ${rows} x ${cols} values: the limit is 1 GiB. Lower nSamples or nFeatures.`,
  );
}

export function listBy<Item>(length: number, make: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let i = 0; i < length; i++) items.push(make(i));
  return items;
}

/** Group sizes as equal as can be, the larger first. */
export function evenly(total: number, groups: number): number[] {
  return listBy(groups, (k) => Math.floor(total / groups) + Number(k < total % groups));
}

/** `sizes[k]` rows labelled k, each made by `draw(k, its place in the group)`. */
export function drawGroups(
  sizes: readonly number[],
  shuffler: Random | null,
  draw: (group: number, place: number) => number[],
): LabelledRows {
  const X = sizes.flatMap((size, k) => listBy(size, (i) => draw(k, i)));
  const y = sizes.flatMap((size, k) => listBy(size, () => k));
  const order = shuffler?.shuffle([...X.keys()]);
  return order ? { X: order.map((i) => X[i]), y: order.map((i) => y[i]) } : { X, y };
}
