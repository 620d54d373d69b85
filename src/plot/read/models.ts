// What a plot needs to know of a model, which may be wrapped, or a user's own.
import { counted, describe, isRecord } from '../../core/describe.js';
import { Estimator } from '../../core/estimator.js';
import { has } from '../../core/member.js';
import { readFeatureNames } from '../../core/transformer.js';
import { InputError, NotFittedError } from '../../runtime/errors.js';
import { namesOr } from '../options.js';

/** A fitted estimator, ours or your own, or a pipeline or a search that ends in one. */
export interface Predictor {
  predict(X: never): ArrayLike<unknown>;
}

type Kind = 'classifier' | 'regressor' | 'clusterer';

const PLOT_OF = { classifier: 'plotDecisionBoundary', regressor: 'plotFit', clusterer: 'plotClusters' };

export function nameOfModel(model: unknown): string {
  return model instanceof Estimator ? model.type : describe(model);
}

export function checkFitted(call: string, model: unknown): void {
  if (model instanceof Estimator && !model.isFitted)
    throw new NotFittedError(`${call} needs a fitted model, and this ${model.type} is not. Call fit first.`);
}

/** The winner of a search; any other model as it is. */
export function chosenOf(model: unknown): unknown {
  return isRecord(model) && 'bestEstimator' in model ? chosenOf(model.bestEstimator) : model;
}

/** The estimator that has the last word, inside any pipelines and searches. */
export function finalOf(model: unknown): unknown {
  const chosen = chosenOf(model);
  return isRecord(chosen) && Array.isArray(chosen.steps) ? finalOf(chosen.steps.at(-1)) : chosen;
}

function kindOf(model: object): Kind | null {
  if ('classes' in model) return 'classifier';
  if ('labels' in model) return 'clusterer';
  return has(model, 'predict') && has(model, 'score') ? 'regressor' : null;
}

/** Checks that a model is fitted, of that kind, and has that many features. One's own is taken on trust. */
export function checkModel(call: string, model: unknown, kind: Kind, features: number): void {
  checkFitted(call, model);
  const final = finalOf(model);
  const trusted = isRecord(final) && has(final, 'predict') ? kind : null;
  const found = final instanceof Estimator ? kindOf(final) : trusted;
  if (found !== kind) {
    const cure = found ? `, a ${found}. Use ${PLOT_OF[found]}` : '';
    throw new InputError(`${call} needs a fitted ${kind}, and got ${nameOfModel(final)}${cure}.`);
  }
  if (model instanceof Estimator && model.nFeaturesIn !== features) {
    throw new InputError(
      `${call} draws ${counted(features, 'feature')}, but this ${model.type} was fitted on ${model.nFeaturesIn}. ` +
        `Fit it on ${counted(features, 'column')} of X, or of PCA's output.`,
    );
  }
}

/** A title that names the model, if it is one of ours. */
export function titleFor(subject: string, model: unknown): string {
  const final = finalOf(model);
  return final instanceof Estimator ? `${subject} of ${final.type}` : subject;
}

/** The names of the `count` columns that the final estimator sees. Those `given` are of X, before any pipeline. */
export function namesSeenBy(
  call: string,
  model: unknown,
  count: number,
  given?: ArrayLike<string>,
): string[] {
  const chosen = chosenOf(model);
  const named = (cols: number): string[] =>
    namesOr(call, 'featureNames', given, readFeatureNames(undefined, cols));
  if (!(chosen instanceof Estimator) || !has(chosen, 'featureNamesOut')) return named(count);
  const pipeline = chosen as unknown as { featureNamesOut(namesIn?: string[]): string[] };
  const namesOut = pipeline.featureNamesOut(given && named(chosen.nFeaturesIn));
  // A last step that is a search may hold further steps, whose names this pipeline does not know.
  const last = (chosen as unknown as { steps: unknown[] }).steps.at(-1);
  return chosenOf(last) === last ? namesOut : namesSeenBy(call, last, count, namesOut);
}
