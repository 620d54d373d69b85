import { InputError } from '../runtime/errors.js';
import { describe } from './describe.js';

export function badEntry(place: string, value: unknown): InputError {
  const missing = value === null || value === undefined || Number.isNaN(value);
  let cure = 'Convert it to a number first.';
  if (missing) cure = 'Fill in the missing value, or leave the row out.';
  else if (typeof value === 'number') cure = 'Replace it with a finite number, or leave the row out.';
  else if (typeof value === 'string' && Number.isNaN(parseFloat(value)) && /^[Xy] /.test(place))
    cure = place.startsWith('y') ? 'For labels, use a classifier.' : 'For categories, use an encoder.';
  return new InputError(`${place} is ${describe(value)}, where a finite number is needed. ${cure}`);
}

export function placeIn(name: string, row: number, col: number): string {
  return `${name} at row ${row}, column ${col}`;
}

/** Records where numbers are needed. Each fit that it passes through puts its own `steps` in the cure. */
export class RecordsGiven extends InputError {
  constructor(steps: string) {
    super(
      `X holds records, where rows of numbers are needed. Fit a pipeline on them: new Pipeline([new TableVectorizer(), ${steps}]).`,
    );
  }
}
