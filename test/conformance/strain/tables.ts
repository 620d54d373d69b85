// Awkward training data.
import { range } from '../../support/index.js';
import { inputs } from '../inputs.js';
import { pick } from './trials.js';

/** Columns on which rounding decides nothing. */
export const MILD = {
  plain: (value) => value,
  small: (value) => 1e-3 * value,
  large: (value) => 1e3 * value,
  shifted: (value) => 1e3 + value,
  constant: () => 0.1,
  zero: () => 0,
};

export const HARSH = {
  ...MILD,
  repeated: (value, row) => row[0] ?? value,
  binary: (value) => Number(value > 0),
  rare: (value) => (value > 1.3 ? value : 0),
  tiny: (value) => 1e-160 * value,
  subnormal: (value) => 1e-315 * value,
  pastFloat32: (value) => 1e40 * value,
  huge: (value) => 1e160 * value,
  largest: (value) => Number.MAX_VALUE * Math.tanh(value),
  offset: (value) => 1e15 + value,
  stray: (value) => (value > 1.3 ? 1e18 : value),
};

const WEIGHTS = {
  none: null,
  someZero: (random) => pick(random, [0, 1, 2]),
  mostZero: (random) => pick(random, [0, 0, 0, 0, 1]),
};

const HARSH_WEIGHTS = {
  ...WEIGHTS,
  tiny: () => 1e-300,
  huge: () => 1e300,
  uneven: (random) => pick(random, [1e-30, 1, 1e30]),
};

/** Trials go through 1 to 17 columns in turn, which is every remainder of the widest kernel. */
export function strainedTable({ kind, input, weights, missing }, columns, random, note, trial) {
  const isHarsh = columns === HARSH;
  const cols = 1 + (trial % 17);
  const rows = isHarsh && trial === 0 ? 1 : 1 + random.below(pick(random, [6, 20, 40, 40]));
  const names = Object.keys(columns);
  const palette = [pick(random, names), pick(random, names), pick(random, ['plain', ...names]), 'plain'];
  const styles = range(cols, () => pick(random, palette));
  const distinct = isHarsh ? pick(random, [1, 3, rows, rows, rows, rows]) : rows;
  const gaps = missing && isHarsh ? pick(random, [0, 0, 0.2, 0.9]) : 0;
  const draw = () => {
    const row = [];
    for (const style of styles) row.push(columns[style](random.normal(), row));
    return row.map((value) => (random.uniform() < gaps ? NaN : value));
  };
  const patterns = range(distinct, draw);
  const X = range(rows, (i) => patterns[i % distinct]);

  const classes = pick(random, [2, 3]);
  const target = kind === 'regressor' ? pick(random, [...names, ...names.map(() => 'plain')]) : classes;
  const y = range(rows, (i) =>
    kind === 'regressor' ? columns[target](random.normal(), []) : (i % (classes + 1)) % classes,
  );
  const weighings = isHarsh ? HARSH_WEIGHTS : WEIGHTS;
  const weighing = weights === 'refused' ? 'none' : pick(random, ['none', 'none', ...Object.keys(weighings)]);
  const sampleWeight = weighings[weighing] && range(rows, () => weighings[weighing](random));
  note(`${rows} x ${cols}, ${distinct} distinct, ${[...new Set(styles)]}, gaps ${gaps}`);
  note(`y ${target}, weights ${weighing}`);
  return { X: inputs[input](X), y, sampleWeight, unseen: inputs[input](range(3, draw)) };
}
