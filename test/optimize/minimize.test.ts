import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkGradient, InputError, minimize, NumericalError } from '../../src/index.js';
import { expectNear, expectRefusal, randomRows, range, warnings } from '../support/index.js';

function rosenbrock([a, b], gradient) {
  gradient.set([2 * (a - 1) + 400 * a * (a * a - b), 200 * (b - a * a)]);
  return (a - 1) ** 2 + 100 * (b - a * a) ** 2;
}

function parabola([a], gradient) {
  gradient[0] = 2 * (a - 3);
  return (a - 3) ** 2;
}

describe.each(['gd', 'cg', 'bfgs', 'lbfgs'])('minimize by %s', (method) => {
  test("follows Rosenbrock's valley to its end, and never climbs", () => {
    const { x, cost, costHistory, nIter, converged, stopReason } = minimize(rosenbrock, [-1.2, 1], {
      method,
    });
    expect([converged, stopReason, costHistory.length, costHistory.at(-1)]).toEqual([
      true,
      'converged',
      nIter + 1,
      cost,
    ]);
    expectNear(x, [1, 1], 1e-4);
    expect(costHistory.every((value, i) => i === 0 || value <= costHistory[i - 1])).toBe(true);
  });

  test('finds the bottom of any bowl, whatever constant is added to it', async () => {
    const found = fc.property(
      fc.integer({ min: 1, max: 12 }),
      fc.nat(),
      fc.constantFrom(0, -50, 1e6),
      (n, seed, constant) => {
        const [bottom, ...rows] = randomRows(3 * n + 4, n, seed);
        const bowl = (x, gradient) =>
          rows.reduce((cost, row) => {
            const error = row.reduce((sum, value, j) => sum + value * (x[j] - bottom[j]), 0);
            row.forEach((value, j) => (gradient[j] += value * error));
            return cost + error ** 2 / 2;
          }, constant);
        const { x, converged } = minimize(
          bowl,
          range(n, () => 0),
          { method, tol: 1e-8 },
        );
        expect(converged).toBe(true);
        x.forEach((value, j) => expect(value).toBeCloseTo(bottom[j], 6));
      },
    );
    await fc.assert(found);
  });

  test('backs away from where the function is not defined', () => {
    const barrier = ([a], gradient) => {
      gradient[0] = 100 - 1 / a;
      return 100 * a - Math.log(a);
    };
    expectNear(minimize(barrier, [0.5], { method }).x, [0.01], 1e-6);
  });

  test('a cost that is NaN, at the start or from some point on, is an error that shows the place', () => {
    expectRefusal(
      () => minimize(() => NaN, [1, 2], { method }),
      NumericalError,
      /returned NaN at x = \[1, 2\]/,
    );
    expectRefusal(
      () => minimize((x, gradient) => parabola(x, gradient) + (x[0] > 2 ? NaN : 0), [0], { method }),
      NumericalError,
      /NaN/,
    );
  });

  test('says so when it runs out of steps, or when the gradient is wrong', () => {
    expect(minimize(rosenbrock, [-1.2, 1], { method, maxIter: 3 })).toMatchObject({
      nIter: 3,
      converged: false,
      stopReason: 'maxIter',
    });
    const uphill = (x, gradient) => parabola(x, gradient) + 0 * (gradient[0] *= -1);
    expect(minimize(uphill, [0], { method }).stopReason).toBe('stalled');
    expect(warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/maxIter/),
      expect.stringMatching(/checkGradient/),
    ]);
  });

  test('does not call a function without a minimum converged', () => {
    const slope = ([a], gradient) => a * (gradient[0] = -1);
    let converged = false;
    try {
      ({ converged } = minimize(slope, [0], { method, maxIter: 100 }));
    } catch (error) {
      expect(error).toBeInstanceOf(NumericalError);
    }
    expect(converged).toBe(false);
  });

  test('tol 0 runs exactly maxIter steps, without a warning', () => {
    expect([minimize(parabola, [0], { method, tol: 0, maxIter: 20 }).nIter, warnings]).toEqual([20, []]);
  });
});

test('a fixed learningRate takes the textbook steps, and too large a one diverges', () => {
  expectNear(
    minimize(parabola, [0], { method: 'gd', learningRate: 0.25, maxIter: 3, tol: 0 }).x,
    [3 - 3 / 8],
    1e-15,
  );
  expect(minimize(parabola, [0], { method: 'gd', learningRate: 1.5 }).stopReason).toBe('diverged');
});

test('a function that edits its argument does not disturb the search, and x0 is left alone', () => {
  const start = Float64Array.of(0);
  const careless = (x, gradient) => parabola(x, gradient) + (x[0] = 0);
  expectNear(minimize(careless, start).x, [3], 1e-9);
  expect([...start]).toEqual([0]);
});

test('minimize reports progress and can be cancelled', () => {
  const controller = new AbortController();
  const onProgress = ({ step }) => step === 2 && controller.abort();
  expect(() => minimize(rosenbrock, [-1.2, 1], { onProgress, signal: controller.signal })).toThrow(
    expect.objectContaining({ name: 'AbortError' }),
  );
});

test('bad arguments are refused by name', () => {
  expectRefusal(() => minimize(() => undefined, [0]), InputError, /returned undefined/);
  expectRefusal(() => minimize([0], parabola), InputError, /function/);
  expectRefusal(() => minimize(parabola, [NaN]), InputError, /NaN/);
  expectRefusal(() => minimize(parabola, [0], { max_iter: 1 }), InputError, /maxIter/);
});

test('checkGradient tells a right gradient from a wrong one', () => {
  const right = checkGradient(rosenbrock, [-1.2, 1]);
  expect(right.relativeError).toBeLessThan(1e-8);
  expectNear(right.numerical, [-215.6, -88], 1e-8);
  const halved = (x, gradient) => rosenbrock(x, gradient) + 0 * (gradient[1] /= 2);
  expect(checkGradient(halved, [-1.2, 1]).relativeError).toBeGreaterThan(0.05);
});

test('a function that never writes its gradient is refused, not taken as converged', () => {
  expectRefusal(() => minimize(([a]) => (a - 3) ** 2, [0]), InputError, /gradient\[j\]/);
  expectRefusal(() => minimize(([a, b]) => (a - b - 3) ** 2, [0, 0]), InputError, /gradient\[j\]/);
});

test('a start at a minimum or on a plateau has converged', () => {
  const bowl = ([a], gradient) => {
    gradient[0] = 2 * (a - 3);
    return (a - 3) ** 2;
  };
  expect(minimize(bowl, [3])).toMatchObject({ converged: true, nIter: 0, cost: 0 });
  expect(minimize(() => 7, [3])).toMatchObject({ converged: true, nIter: 0, cost: 7 });
});
