import { describe } from '../core/describe.js';
import { readList } from '../core/rows.js';
import { InputError } from '../runtime/errors.js';

/** A checked copy of labels that must each be true or false. */
export function readTruths(name: string, input: unknown, match: { owner: string; rows: number }): boolean[] {
  return Array.from(readList(name, input, match), (label, row) => {
    if (typeof label === 'boolean') return label;
    throw new InputError(`${name} at row ${row} is ${describe(label)}. Convert each label to true or false.`);
  });
}
