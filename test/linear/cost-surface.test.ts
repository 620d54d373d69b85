import { expect, test } from 'vitest';
import { costSurface, InputError } from '../../src/index.js';
import { build } from '../linalg/naive.js';
import { expectNear, expectRefusal, onBothBackends } from '../support/index.js';
import { descend, noisyPlane, normalEquation } from './textbook.js';

const { X, y } = noisyPlane(20, 1);

onBothBackends('costSurface', () => {
  test.each([
    ['varies', X],
    ['is constant', X.map(() => [2])],
  ])('entry (i, j) is J(θ₀[i], θ₁[j]) where x %s', (_, rows) => {
    const [theta0, theta1] = [
      [-1, 4],
      [0, 1, 2.5],
    ];
    const costAt = (i, j) =>
      descend(rows, y, { learningRate: 0, maxIter: 0, initial: [theta0[i], theta1[j]] }).costs[0];
    expectNear(costSurface(rows.flat(), y, { theta0, theta1 }).costs, build(2, 3, costAt), 1e-12);
  });

  test('the default grid is centred on the best line and holds θ = 0', () => {
    const { theta0, theta1, minimum, costs } = costSurface(X, y);
    expectNear([theta0[50], theta1[50]], normalEquation(X, y), 1e-12);
    expectNear(minimum.cost, Math.min(...costs.data), 1e-12);
    for (const axis of [theta0, theta1]) expect(axis[0] * axis[100]).toBeLessThan(0);
  });

  test('a single number holds a parameter fixed', () => {
    expect(costSurface(X, y, { theta0: 0 }).costs).toMatchObject({ rows: 1, cols: 101 });
  });

  test('more than one feature is refused', () => {
    expectRefusal(() => costSurface([[1, 2]], [1]), InputError, /one feature/);
  });
});
