// Estimators with options drawn from whatever they accept.
import { attempt, pick, REFUSED } from './trials.js';

const VALUES = [null, true, false, 0, 1, 2, 3, 7, 0.01, 0.5, 0.99, 1e-300, 1e300, 2 ** 32 + 1];
/** These only make a fit longer, or choose what is written for an unknown value. */
const LEFT_ALONE = /^(maxIter|nIter|nInit|nEstimators|iteratedPower|unknownValue)$/;

/** The choices that the refusal of a bad value lists. */
function namedChoices(model, name) {
  try {
    model.clone({ [name]: Symbol() });
    return [];
  } catch ({ message }) {
    return Array.from(message.matchAll(/'(\w+)'/g), ([, choice]) => choice);
  }
}

export function varied(model, random, note) {
  const names = Object.keys(model.options).filter((name) => !LEFT_ALONE.test(name));
  for (let tries = 0, changes = 0; tries < 20 && changes < 3; tries++) {
    const name = pick(random, names);
    const value = pick(random, pick(random, [VALUES, namedChoices(model, name)]));
    const changed = value === undefined ? REFUSED : attempt(() => model.clone({ [name]: value }));
    if (changed === REFUSED) continue;
    note(`${name}: ${value}`);
    model = changed;
    changes++;
  }
  return model;
}
