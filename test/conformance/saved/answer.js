/** What a fixture records: the first of these that its model has. */
export const METHODS = ['predictProba', 'decisionFunction', 'transform', 'predict', 'kneighbors', 'labels'];

export function answerOf(model, method, rows) {
  const answer = typeof model[method] === 'function' ? model[method](rows) : model[method];
  const numbers = answer.distances ?? answer.toDense?.() ?? answer;
  return Array.from(numbers.data ?? numbers);
}
