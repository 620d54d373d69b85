// Trying several estimators on the same folds.
import { askMember, cloneMember, fitTransformMember, takesWeights, type Member } from '../core/member.js';
import type { Work } from '../runtime/work.js';
import { stepsOf, within, type Dataset, type Part } from './dataset.js';
import type { Scoring } from './scoring.js';
import type { Folds } from './splitters.js';
import { eachTrial } from './validation.js';

/** The transformers with which all of these pipelines begin, and the rest of each. */
function commonHead(models: Member[]): [head: Member[], rests: Member[]] {
  const lists = models.map((model) => stepsOf(model) ?? [model]);
  const length = lists[0].findIndex((step, i) =>
    lists.some((steps) => steps[i] !== step || i === steps.length - 1),
  );
  const rests =
    length > 0 ? lists.map((steps, k) => models[k].clone({ steps: steps.slice(length) } as never)) : models;
  return [lists[0].slice(0, length), rests];
}

function* throughHead(head: Member[], train: Part, test: Part): Work<[Part, Part]> {
  for (const pattern of head) {
    const step = cloneMember(pattern);
    const weights = takesWeights(step) ? train.weights : null;
    train = {
      ...train,
      X: yield* within(train, fitTransformMember(step, train.X, train.y, weights, train.groups)),
    };
    test = { ...test, X: yield* within(test, askMember(step, 'transform', test.X)) };
  }
  return [train, test];
}

/**
 * Calls `visit` for each model on each fold. Steps that all the models begin with are fitted once in each fold, and
 * `visit` gets what follows them; not so for a scoring function, which must see the whole pipeline.
 */
export function eachContestant(
  data: Dataset,
  folds: Folds,
  { models, scoring }: { models: Member[]; scoring: Scoring },
  visit: (model: Member, train: Part, test: Part, index: number, fold: number) => Work<unknown>,
): Work {
  let [head, rests] = commonHead(models);
  if (typeof scoring === 'function' || (data.weights && !rests.every(takesWeights)))
    [head, rests] = [[], models];
  let parts: [Part, Part];
  return eachTrial(data, folds, models.length, function* (train, test, index, fold) {
    if (index === 0) parts = yield* throughHead(head, train, test);
    yield* visit(rests[index], ...parts, index, fold);
  });
}
