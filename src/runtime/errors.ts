/** The base of every error that thetaml throws. */
export class ThetamlError extends Error {
  override name = 'ThetamlError';
}

/** An argument, an option or a saved model is not what the call needs. */
export class InputError extends ThetamlError {
  override name = 'InputError';
}

/** A model was used before `fit`. */
export class NotFittedError extends ThetamlError {
  override name = 'NotFittedError';
}

/** The arithmetic has no usable answer: a singular matrix, a diverging descent, an overflow. */
export class NumericalError extends ThetamlError {
  override name = 'NumericalError';
}

/** The job needs more memory, or more of something else, than a stated limit allows. */
export class CapacityError extends ThetamlError {
  override name = 'CapacityError';
}

export function overflowError(what: string, cure: string): NumericalError {
  return new NumericalError(`${what} is too large for 64-bit numbers. ${cure}`.trim());
}

export function predictionOverflow(row: number): NumericalError {
  return overflowError(`The prediction for row ${row} of X`, '');
}
