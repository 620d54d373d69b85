import { expect, test } from 'vitest';
import {
  configure,
  DecisionTreeRegressor,
  InputError,
  LinearRegression,
  Ridge,
  runtimeInfo,
} from '../../src/index.js';
import { expectRefusal } from '../support/index.js';

test.each([
  [{ fit_intercept: false }, /Did you mean fitIntercept/],
  [{ alhpa: 1 }, /Did you mean alpha/],
  [{ n_jobs: 2 }, /configure\(\{ threads/],
  [{ verbose: true }, /onProgress/],
  [{ copy_X: false }, /never changed/],
  [{ colour: 1 }, /Its options are alpha, /],
  [JSON.parse('{"__proto__": 1}'), /no option __proto__/],
  [{ alpha: '1' }, /alpha must be a number, 0 or more, and got the string "1"/],
  [{ solver: 'sag' }, /one of 'auto'/],
  [0.5, /as an object/],
  [new LinearRegression(), /got an estimator/],
])('%j is refused with its cure', (options, message) => {
  expectRefusal(() => new Ridge(options), InputError, message);
});

test('undefined means the default, and a list is copied', () => {
  const initial = [1, 2];
  const { options } = new Ridge({ alpha: undefined, initial });
  initial[0] = 9;
  expect([options.alpha, options.initial]).toEqual([1, [1, 2]]);
});

test('a choice may be spelled as in scikit-learn', () => {
  expect(new DecisionTreeRegressor({ criterion: 'squared_error' }).options.criterion).toBe('squaredError');
  expectRefusal(() => new DecisionTreeRegressor({ criterion: 'friedman_mse' }), InputError, /"friedman_mse"/);
});

test('a clone works out its own defaults, and keeps what was given', () => {
  expect(new LinearRegression().clone({ solver: 'gd' }).options.maxIter).toBe(10_000);
  expect(new LinearRegression({ maxIter: 1000 }).clone({ solver: 'gd' }).options.maxIter).toBe(1000);
});

test('configure changes only what it names, and nothing when it refuses', () => {
  configure({ threads: 3 });
  configure({ backend: 'js' });
  expect(runtimeInfo()).toEqual({ backend: 'js', threads: 1 });
  expectRefusal(() => configure({ backend: 'wasm', threads: 0 }), InputError, /threads/);
  expect(runtimeInfo().backend).toBe('js');
  configure({ backend: 'auto' });
  expect(runtimeInfo()).toEqual({ backend: 'wasm', threads: 3 });
});
