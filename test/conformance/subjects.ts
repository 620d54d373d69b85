// The estimators listed in cases/, and ways to question any of them.
import { has } from '../../src/core/member.js';
import { configure } from '../../src/index.js';
import { flat, randomRows } from '../support/index.js';
import { inputs } from './inputs.js';

const listed = Object.values(import.meta.glob('./cases/*.ts', { eager: true, import: 'default' })).flat();

/** Small whole numbers, which every typed array holds exactly. */
export function problem(kind, input, seed = 1, cols = 4, rows = 61) {
  const X = randomRows(rows, cols, seed).map((row) => row.map((value) => Math.round(2 * value) + 0));
  const signal = X.map((row, i) => row[0] - 0.5 * row[1] + 0.25 * (i % 5));
  return {
    X: inputs[input](X),
    y:
      kind === 'classifier'
        ? signal.map((value) => (value < -0.5 ? 'low' : value < 1.5 ? 'mid' : 'high'))
        : signal,
  };
}

function kindOf(model, input) {
  if (!('predict' in model)) return 'transformer';
  const attempt = model.clone();
  try {
    const { X, y } = problem('classifier', input);
    attempt.fit(X, y);
    return 'classifier';
  } catch {
    return 'regressor';
  }
}

/** Its answer in numbers where it has one, so that answers can be compared to a tolerance. */
function numericAnswer(model, X) {
  const method = ['predictProba', 'decisionFunction', 'predict', 'transform'].find((name) =>
    has(model, name),
  );
  const answer = model[method](X);
  return flat(answer.toDense?.() ?? answer).map((value) =>
    typeof value === 'string' ? value.charCodeAt(0) : value,
  );
}

export const probabilitiesOf = (model, X) =>
  has(model, 'predictProba') ? model.predictProba(X).toArray() : [];

export function gettersOf(model) {
  const names = [];
  for (let owner = model; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(owner)))
      if (get) names.push(name);
  }
  return names.filter((name) => name !== 'state');
}

/** Every path into a tree of JSON. */
export function pathsIn(node, path = []) {
  const below =
    typeof node === 'object' && node !== null
      ? Object.keys(node).flatMap((key) => pathsIn(node[key], [...path, key]))
      : [];
  return path.length > 0 ? [path, ...below] : below;
}

/** The cases, with what follows from each filled in. */
export const cases = listed.map(({ name = '', input = 'numbers', ...traits }) => {
  const { make, answer } = traits;
  configure({ onWarning: () => undefined });
  return {
    ...traits,
    input,
    title: `${make().type} ${name}`.trim(),
    kind: traits.kind ?? kindOf(make(), input),
    numbersOf: answer ? (model, rows) => flat(answer(model, rows)) : numericAnswer,
  };
});
