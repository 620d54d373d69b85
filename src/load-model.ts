import { loadWith, type LoadOptions } from './core/estimator.js';
import type { Saved } from './core/save/formats.js';
import * as estimators from './estimators.js';

/** An instance of any of the library's estimators. */
export type AnyModel = InstanceType<(typeof estimators)[keyof typeof estimators]>;

/**
 * Opens a saved model of any class. Where you know the class, its static `load` is typed and keeps a bundle small.
 *
 * @example
 * const again = loadModel(JSON.stringify(model));
 */
export function loadModel(saved: Saved, options: LoadOptions = {}): AnyModel {
  return loadWith(Object.values(estimators), saved, options) as AnyModel;
}
