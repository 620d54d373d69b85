import { NumericalError } from '../runtime/errors.js';

export function overflow(what: string): NumericalError {
  return new NumericalError(`${what} is too large for 64-bit numbers. Divide X by a constant first.`);
}
