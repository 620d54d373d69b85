import { NumericalError, overflowError } from '../runtime/errors.js';

export function overflow(what: string): NumericalError {
  return overflowError(what, 'Divide X by a constant first.');
}
