import { counted } from '../core/describe.js';
import { encodeLabels, type EncodedLabels, type Label } from '../core/labels.js';
import { upTo } from '../core/lists.js';
import { option, resolveOptions, type OptionSpec } from '../core/options.js';
import { Random, randomState } from '../core/random.js';
import { readList } from '../core/rows.js';
import { boolean, integer, orNull } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { classSizes, deal, rowOrder, separate } from './deal.js';
import { selectable, type Samples } from './take.js';

/** The rows to fit on, and those to score on. */
export interface Fold<Indices = Int32Array> {
  train: Indices;
  test: Indices;
}

/** Each fold is made as it is reached, so that many folds need no more memory than one. */
export interface Folds extends Iterable<Fold> {
  readonly length: number;
}

type Column = ArrayLike<Label> | null;

/** Cuts rows into folds. It is saved, with a search that holds it, in the way of a user's own class. */
export abstract class Splitter<Options extends { nSplits: number } = { nSplits: number }> {
  static readonly type: string = 'Splitter';

  /** Every option, with defaults filled in. */
  readonly options: Readonly<Options>;
  readonly type: string;

  protected constructor(given: Partial<Options>, spec: OptionSpec<Omit<Options, 'nSplits'>>) {
    this.type = new.target.type;
    const all = { nSplits: option(integer(2), 5), ...spec } as OptionSpec<Options>;
    this.options = resolveOptions(this.type, given, all);
  }

  static fromJSON<Instance>(this: new (options: never) => Instance, options: object): Instance {
    return new this(options as never);
  }

  toJSON(): Options {
    return this.options;
  }

  /** The folds, with their rows in ascending order. */
  split(X: Samples, y?: Column, groups?: Column): Folds {
    const { rows } = selectable('X', X);
    const length = this.options.nSplits;
    this.require(rows, 'row');
    const foldAt = this.plan(rows, y, groups);
    return {
      length,
      *[Symbol.iterator](): Iterator<Fold> {
        for (let k = 0; k < length; k++) yield foldAt(k);
      },
    };
  }

  protected require(count: number, noun: string, where = ''): void {
    if (count >= this.options.nSplits) return;
    throw new InputError(
      `${this.type} cannot make ${this.options.nSplits} folds from ${counted(count, noun)}${where}. Use fewer folds.`,
    );
  }

  protected abstract plan(rows: number, y: unknown, groups: unknown): (k: number) => Fold;
}

export interface KFoldOptions {
  /** Default: 5. */
  nSplits: number;
  /** Default: true if `randomState` is given, else false. */
  shuffle: boolean;
  /** Default: 0. */
  randomState: number;
}

/** A splitter that tests each row once, in a fit on all the other folds. */
abstract class Partition extends Splitter<KFoldOptions> {
  constructor(options: Partial<KFoldOptions> = {}) {
    const isSeeded = (options as Partial<KFoldOptions> | null)?.randomState !== undefined;
    super(options, { shuffle: option(boolean(), isSeeded), randomState: randomState() });
  }

  protected order(count: number): Int32Array {
    return rowOrder(count, this.options.shuffle ? new Random(this.options.randomState) : null);
  }

  protected plan(rows: number, y: unknown, groups: unknown): (k: number) => Fold {
    const [all, owners] = [upTo(rows), this.assign(rows, y, groups)];
    return (k) => {
      const [test, train] = separate(all, owners, k);
      return { train, test };
    };
  }

  /** Each class is spread as if all rows, sorted by class, were dealt to the folds in turn. */
  protected spread(labels: EncodedLabels, sizes: number[]): Int32Array {
    const { codes } = labels;
    const { nSplits } = this.options;
    // Classes take their turns in order of appearance, so their names make no difference.
    const starts = sizes.map(() => -1);
    for (let i = 0, next = 0; next < codes.length; i++)
      if (starts[codes[i]] < 0) next = (starts[codes[i]] = next) + sizes[codes[i]];
    const order = this.order(codes.length);
    const dealt = (count: number, fold: number): number => Math.ceil((count - fold) / nSplits);
    const parts = deal(
      order,
      labels,
      (k, fold) => dealt(starts[k] + sizes[k], fold) - dealt(starts[k], fold),
    );
    const owners = new Int32Array(codes.length);
    for (let i = 0; i < order.length; i++) owners[order[i]] = parts[i];
    return owners;
  }

  /** The fold that tests each row. */
  protected abstract assign(rows: number, y: unknown, groups: unknown): Int32Array;
}

/**
 * Folds whose sizes differ by one row at most.
 *
 * @example
 * for (const { train, test } of new KFold({ nSplits: 3 }).split(X)) console.log(train, test);
 */
export class KFold extends Partition {
  static override readonly type = 'KFold';

  protected assign(rows: number): Int32Array {
    return this.spread({ classes: [0], codes: new Int32Array(rows) }, [rows]);
  }
}

/** Folds that each hold the same share of every class, to within one row. */
export class StratifiedKFold extends Partition {
  static override readonly type = 'StratifiedKFold';

  protected assign(rows: number, y: unknown): Int32Array {
    const labels = encodeLabels('y', readList('y', y, { owner: 'X', rows }));
    const sizes = classSizes(labels);
    const largest = sizes.reduce((most, size) => Math.max(most, size));
    this.require(largest, 'row', ' in the largest class of y (KFold needs no classes)');
    return this.spread(labels, sizes);
  }
}

/** Folds that keep the rows of a group together, so that no group is both fitted on and tested. */
export class GroupKFold extends Partition {
  static override readonly type = 'GroupKFold';

  /** Each group in turn, the largest first unless they are shuffled, joins the fold with the fewest rows. */
  protected assign(rows: number, _: unknown, groups: unknown): Int32Array {
    const labels = encodeLabels('groups', readList('groups', groups, { owner: 'X', rows }));
    const sizes = classSizes(labels);
    this.require(sizes.length, 'group');
    const order = this.order(sizes.length);
    if (!this.options.shuffle) order.sort((a, b) => sizes[b] - sizes[a] || b - a);
    const loads = new Int32Array(this.options.nSplits);
    const owners = new Int32Array(sizes.length);
    for (const group of order) {
      let lightest = 0;
      for (let k = 1; k < loads.length; k++) if (loads[k] < loads[lightest]) lightest = k;
      loads[lightest] += sizes[group];
      owners[group] = lightest;
    }
    return labels.codes.map((group) => owners[group]);
  }
}

export interface TimeSeriesSplitOptions {
  /** Default: 5. */
  nSplits: number;
  /** Fit on this many of the latest rows at most. Default: null, for all. */
  maxTrainSize: number | null;
  /** The rows in each test. Default: null, for rows / (nSplits + 1), rounded down. */
  testSize: number | null;
  /** The rows left out before each test. Default: 0. */
  gap: number;
}

/** Folds for rows in order of time: each tests a later stretch, in a fit on the rows before it. */
export class TimeSeriesSplit extends Splitter<TimeSeriesSplitOptions> {
  static override readonly type = 'TimeSeriesSplit';

  constructor(options: Partial<TimeSeriesSplitOptions> = {}) {
    const size = option(orNull(integer(1)), null);
    super(options, { maxTrainSize: size, testSize: size, gap: option(integer(0), 0) });
  }

  protected plan(rows: number): (k: number) => Fold {
    const { nSplits, maxTrainSize, testSize, gap } = this.options;
    const size = testSize ?? Math.max(1, Math.floor(rows / (nSplits + 1)));
    const first = rows - nSplits * size;
    if (first <= gap) {
      throw new InputError(
        `TimeSeriesSplit needs ${nSplits * size + gap + 1} rows, and X has ${rows}. Lower nSplits, testSize or gap.`,
      );
    }
    const all = upTo(rows);
    return (k) => {
      const start = first + k * size;
      const end = start - gap;
      return {
        train: all.slice(Math.max(0, end - (maxTrainSize ?? end)), end),
        test: all.slice(start, start + size),
      };
    };
  }
}
