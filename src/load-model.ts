import {
  isEstimatorClass,
  loadWith,
  type Estimator,
  type EstimatorClass,
  type LoadOptions,
} from './core/estimator.js';
import type { Saved } from './core/save/formats.js';
import { isOwnClass } from './core/save/own-classes.js';
import * as families from './families.js';
import * as conceptLearners from './theory/concept/index.js';

type Exports = typeof families & typeof conceptLearners;

type InstanceOf<Export> = Export extends { prototype: infer Instance extends Estimator; type: string }
  ? Instance
  : never;

/** An instance of any of the library's estimators. `instanceof` narrows it to one. */
export type AnyModel = InstanceOf<Exports[keyof Exports]>;

/** Listed on first use: that takes several times as long as opening a small model. */
let known: EstimatorClass[] | undefined;

/**
 * Opens a saved model of any class. `loadModel<Ridge>(saved)` takes your word for which; a class's own `load`
 * checks it, and keeps a bundle small.
 *
 * @example
 * const again = loadModel(JSON.stringify(model));
 */
export function loadModel<Model extends AnyModel = AnyModel>(saved: Saved, options: LoadOptions = {}): Model {
  known ??= Object.values<unknown>({ ...families, ...conceptLearners }).filter(
    (value) => isEstimatorClass(value) || isOwnClass(value),
  ) as EstimatorClass[];
  return loadWith(known, saved, options) as Model;
}
