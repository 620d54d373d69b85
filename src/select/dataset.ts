// The rows that cross-validation works on: read once, then cut into the parts that a model is fitted and scored on.
import { counted, isList, isRecord } from '../core/describe.js';
import { RecordsGiven } from '../core/entries.js';
import { Estimator } from '../core/estimator.js';
import { readWeights } from '../core/floats.js';
import { encodeLabels, type Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import { tableOf } from '../core/member-input.js';
import { cloneMember, fitMember, takesWeights, type Member } from '../core/member.js';
import { Regressor } from '../core/regressor.js';
import { readList, readRows } from '../core/rows.js';
import { takeColumns } from '../core/take-columns.js';
import { InputError, ThetamlError } from '../runtime/errors.js';
import { withoutProgress, type Work } from '../runtime/work.js';
import type { Fold } from './splitters.js';
import { selectable, takeItems } from './take.js';

/** Rows, and what goes with each. */
export interface Sample {
  X: unknown;
  y: ArrayLike<Label> | null;
  weights: Float64Array | null;
  groups: ArrayLike<Label> | null;
  /** All the classes of the whole of y, sorted; null unless a classifier is being judged. */
  classes: Label[] | null;
}

export interface Dataset extends Sample {
  /** X, as the caller gave it. */
  given: unknown;
  rows: number;
  /** Whether X holds a kernel or a distance between every two rows. */
  isPairwise: boolean;
}

export interface Part extends Sample {
  /** Each row's place in the whole. */
  places: Int32Array;
}

export interface RowOptions {
  /** How much each row counts, in the fits and in the scores. */
  sampleWeight: ArrayLike<number> | null;
  /** A label for each row. Rows that share one are never on both sides of a fold. */
  groups: ArrayLike<Label> | null;
}

type Reading = Partial<Record<'sampleWeight' | 'groups' | 'scoring', unknown>>;

export function optionsOf(member: object): Record<string, unknown> {
  const { options } = member as { options?: unknown };
  return isRecord(options) ? options : {};
}

/** The patterns of the steps, if it is a pipeline. Its name tells, which keeps its class out of a bundle. */
export function stepsOf(member: object): readonly Member[] | null {
  return (member as { type?: unknown }).type === 'Pipeline' ? (optionsOf(member).steps as Member[]) : null;
}

/** The estimator that X first reaches, through pipelines and wrappers. */
function entranceOf(member: object): object {
  const inner = stepsOf(member)?.[0] ?? optionsOf(member).estimator;
  return isRecord(inner) ? entranceOf(inner) : member;
}

function takesPairs(member: Member): boolean {
  const { kernel, metric } = optionsOf(entranceOf(member));
  return kernel === 'precomputed' || metric === 'precomputed';
}

/** A user's own classifier may have no `classes` until it is fitted, but its labels or its scoring tell. */
function classifies(models: readonly Member[], y: ArrayLike<Label>, scoring: unknown): boolean {
  if (models.some((model) => 'classes' in model) || typeof y[0] !== 'number') return true;
  if (typeof scoring !== 'string' || scoring === 'r2' || scoring.endsWith('Error')) return false;
  if (!models.some((model) => (stepsOf(model)?.at(-1) ?? model) instanceof Regressor)) return true;
  throw new InputError(`scoring '${scoring}' is not for a regressor. Use 'r2' or 'negMeanSquaredError'.`);
}

/** Lists of numbers become one Matrix. Rows of anything else are left for the estimator to read, or to refuse. */
function* packed(X: unknown): Work<unknown> {
  if (!isList(X) || !isList(X[0])) return X;
  try {
    return yield* tableOf(readRows('X', X, { missing: true }));
  } catch (error) {
    if (error instanceof InputError) return X;
    throw error;
  }
}

/** `models` are those that will be judged. A user's own code, be it a model or `scoring`, gets X in the form given. */
export function* readDataset(
  models: readonly Member[],
  given: unknown,
  target: unknown,
  options: Reading,
): Work<Dataset> {
  const { rows } = selectable('X', given);
  const match = { owner: 'X', rows };
  const column = (name: string, list: unknown): ArrayLike<Label> | null =>
    list === undefined || list === null ? null : (readList(name, list, match) as ArrayLike<Label>);
  const isPairwise = models.some(takesPairs);
  const isOurs =
    typeof options.scoring !== 'function' && models.every((model) => entranceOf(model) instanceof Estimator);
  const X = isOurs || isPairwise ? yield* packed(given) : given;
  const y = column('y', target);
  return {
    given,
    rows,
    isPairwise,
    X,
    y,
    weights: readWeights(options.sampleWeight, match),
    groups: column('groups', options.groups),
    classes: y && classifies(models, y, options.scoring) ? encodeLabels('y', y).classes : null,
  };
}

/** Rows on which to score a fitted model. Its own classes count, since these rows may lack some. */
export function* readSample(model: Member, X: unknown, y: unknown, options: Reading): Work<Dataset> {
  const data = yield* readDataset([model], X, y, options);
  return { ...data, classes: (model as { classes?: Label[] }).classes ?? data.classes };
}

/** The rows to fit on and the rows to test. Of a pairwise X, both keep only the columns of the former. */
export function* partsOf(data: Dataset, { train, test }: Fold): Work<[train: Part, test: Part]> {
  const { y, weights, groups, classes } = data;
  const table = selectable('X', data.X);
  const parts: Part[] = [];
  for (const places of [train, test]) {
    const X = table.take(places);
    parts.push({
      X: data.isPairwise ? takeColumns(Matrix.from(X as Matrix), train) : X,
      y: y && takeItems(y, places),
      weights: weights && takeItems(weights, places),
      groups: groups && takeItems(groups, places),
      classes,
      places,
    });
    yield;
  }
  return parts as [Part, Part];
}

/** Work on a part. Its progress is not the outer call's, and an error about a row gives the row's place in the whole. */
export function* within<Result>({ places }: Part, work: Work<Result>): Work<Result> {
  try {
    return yield* withoutProgress(work);
  } catch (error) {
    if (!(error instanceof ThetamlError)) throw error;
    // The cure stays that of the estimator: a vectoriser put before a search would be fitted outside the folds.
    if (error instanceof RecordsGiven) throw new InputError(error.message);
    const placed = error.message.replace(
      /\b((?:at|but|for|in) row )(\d+)/g,
      (_, lead: string, row: string) => `${lead}${places.at(Number(row)) ?? row}`,
    );
    throw new (error.constructor as typeof ThetamlError)(
      `In a fold of ${counted(places.length, 'row')}: ${placed}`,
    );
  }
}

/** A copy of `pattern`, fitted. */
export function* fitCopy<Model extends Member>(
  pattern: Model,
  { X, y, weights, groups }: Sample,
): Work<Model> {
  const model = cloneMember(pattern);
  // It decides for itself: a pipeline passes weights to whichever steps take them.
  if (weights && model instanceof Estimator && !takesWeights(model))
    yield* model.fitting(X, y, weights, groups);
  else yield* fitMember(model, X, y, weights, groups);
  return model;
}
