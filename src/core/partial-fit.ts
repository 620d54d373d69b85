// `partialFit`: a batch is checked against what the model has seen, and its state is replaced only if
// learning from the batch succeeds. These functions act as methods of the estimator that they are given,
// and reach its protected members by index.
import { InputError } from '../runtime/errors.js';
import { complete, type Work } from '../runtime/work.js';
import type { ClassificationData, FittedClassifier } from './classifier.js';
import { describe, isList, isRecord } from './describe.js';
import { checkFitOptions, type Estimator, type FitOptions, type Fitted } from './estimator.js';
import { readWeights } from './floats.js';
import { checkLabels, encodeLabels, placesAmong, type Label } from './labels.js';
import { readRegressionData, type RegressionData } from './regressor.js';
import { readList, type Rows } from './rows.js';

export interface PartialFitOptions<Given extends Label = Label> extends FitOptions {
  /** Every label that will ever be seen. The first call needs it, since one batch may lack some. */
  classes?: ArrayLike<Given>;
}

/** The arguments of a call to `partialFit`, unchecked. */
interface Batch<Options> {
  X: unknown;
  y?: unknown;
  options: Options | undefined;
}

/** `earlier` is the state so far, which must not be changed, or null on the first call. */
type Learn<Data, Learned> = (data: Data, earlier: Learned | null) => Work<Learned>;

/** Learns from one more batch of rows. */
export function learnBatch<Learned extends object>(
  model: Estimator<object, Learned & Fitted>,
  batch: Batch<FitOptions>,
  learn: Learn<{ X: Rows; sampleWeight: unknown }, Learned>,
): void {
  const options = checkFitOptions('partialFit', batch.options);
  const earlier = model.isFitted ? model['state'] : null;
  const X = earlier ? model['rowsLikeTraining'](batch.X) : model['readInput'](batch.X);
  function* learning(): Work<Learned & Fitted> {
    return { nFeaturesIn: X.cols, ...(yield* learn({ X, sampleWeight: options.sampleWeight }, earlier)) };
  }
  complete(model['commit'](learning()), options);
}

/** Learns from one more batch of rows and their numeric targets. */
export function learnNumericBatch<Learned extends object>(
  model: Estimator<object, Learned & Fitted>,
  batch: Batch<FitOptions>,
  learn: Learn<RegressionData, Learned>,
): void {
  learnBatch<Learned>(model, batch, ({ X, sampleWeight }, earlier) =>
    learn(readRegressionData(X, batch.y, sampleWeight), earlier),
  );
}

/** Learns from one more batch of rows and their labels, which may be of only some of the classes. */
export function learnLabelledBatch<Learned extends object>(
  model: Estimator<object, Learned & FittedClassifier>,
  batch: Batch<PartialFitOptions>,
  learn: Learn<ClassificationData, Learned>,
): void {
  const { classes: declared, ...rest } = batch.options ?? {};
  const options = isRecord(batch.options) ? rest : batch.options;
  type State = Learned & Pick<FittedClassifier, 'classes'>;
  learnBatch<State>(model, { X: batch.X, options }, function* ({ X, sampleWeight }, earlier) {
    const match = { owner: 'X', rows: X.rows };
    const classes = settleClasses(declared, earlier?.classes);
    const codes = codesOf(classes, readList('y', batch.y, match));
    const weights = readWeights(sampleWeight, match);
    return { classes, ...(yield* learn({ X, classes, codes, weights }, earlier)) };
  });
}

function listed(classes: Label[]): string {
  return classes.slice(0, 20).map(describe).join(', ') + (classes.length > 20 ? ', …' : '');
}

function settleClasses(declared: unknown, known: Label[] | undefined): Label[] {
  if (declared === undefined || declared === null) {
    if (known) return known;
    throw new InputError(
      'The first call to partialFit needs every label that will be seen: partialFit(X, y, { classes }).',
    );
  }
  if (!isList(declared))
    throw new InputError(`classes must be a list of labels, and got ${describe(declared)}.`);
  const { classes } = encodeLabels('classes', declared);
  if (classes.length < 2) throw new InputError('classes needs at least two different labels.');
  if (known && (known.length !== classes.length || known.some((label, i) => label !== classes[i]))) {
    throw new InputError(
      `classes is ${listed(classes)}, but this model has learned ${listed(known)}. To change them, start again with clone().`,
    );
  }
  return classes;
}

function codesOf(classes: Label[], y: ArrayLike<unknown>): Int32Array {
  checkLabels('y', y, classes[0]);
  return placesAmong(
    classes,
    y,
    (i) =>
      new InputError(
        `y at row ${i} is ${describe(y[i])}, but the classes are ${listed(classes)}. Name every label in the first call's { classes }.`,
      ),
  );
}
