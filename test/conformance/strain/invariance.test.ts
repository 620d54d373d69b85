// Changes to the data that must not change the answer: the test of "right" that needs no second implementation.
import { describe, expect, test } from 'vitest';
import { expectNear } from '../../support/index.js';
import { runningPool } from '../../runtime/threads.js';
import { cases, problem } from '../subjects.js';
import { attempt, forSeeds, PATIENCE, pick, REFUSED } from './trials.js';

const OF_TREES = /Tree|Forest|Boost|Bagging\w+$/;
const FREE_OF_UNITS =
  /^(LinearRegression|GaussianNB|\w+Scaler|KNeighbors|SVC$|FOBI|FastICA|PCA$|Pipeline to a c)/;
const FREE_OF_ORIGIN =
  /^(Linear[RS]|Ridge|Lasso|Elastic|Logistic|GaussianNB|\w+Scaler|KNeighbors\w+$|NearestNeighbors$|SV[CR]|\w*KMeans|DBSCAN|PCA|FOBI|FastICA)/;

const mapped = (X, change) => X.map((row) => row.map(change));

describe.each(cases.map((subject) => [subject.title, subject]))(
  '%s',
  { timeout: PATIENCE },
  (title, subject) => {
    const { make, kind, input, weights, numbersOf } = subject;
    const answers = (X, y) => numbersOf(make().fit(X, y), X);

    /** `changed(X, y, random, note)` answers as the unchanged problem does, or is refused. */
    function expectUnchanged(changed) {
      forSeeds(title, 3, (random, note) => {
        const { X, y } = problem(kind, input, random.word(), 2 + random.below(8));
        const found = attempt(() => changed(X, y, random, note));
        if (found !== REFUSED) expectNear(found, answers(X, y), 1e-3);
      });
    }
    const anyUnit = (random, note) => {
      const power = pick(random, [-900, -530, -160, -70, -30, 30, 70, 160, 530, 900]);
      note(`2^${power}`);
      return 2 ** power;
    };

    test.runIf(OF_TREES.test(title) || FREE_OF_UNITS.test(title))('the unit of X changes nothing', () => {
      expectUnchanged((X, y, random, note) => {
        const unit = anyUnit(random, note);
        return answers(
          mapped(X, (value) => value * unit),
          y,
        );
      });
    });

    test.runIf(OF_TREES.test(title) || FREE_OF_ORIGIN.test(title))('the origin of X changes nothing', () => {
      expectUnchanged((X, y, random, note) => {
        const origin = pick(random, [1e4, -1e7, 1.7e9]);
        note(origin);
        return answers(
          mapped(X, (value) => value + origin),
          y,
        );
      });
    });

    const followsY = OF_TREES.test(title) || /^(LinearRegression|Ridge|KNeighbors)/.test(title);
    test.runIf(kind === 'regressor' && followsY)('predictions follow the unit of y', () => {
      expectUnchanged((X, y, random, note) => {
        const unit = anyUnit(random, note);
        return answers(
          X,
          y.map((value) => value * unit),
        ).map((value) => value / unit);
      });
    });

    test.runIf(weights === 'repeat' && input === 'numbers')('a row of no weight may hold anything', () => {
      expectUnchanged((X, y, random, note) => {
        const wild = pick(random, [1e3, -1e9, 1e18, 1e100]);
        note(wild);
        const sampleWeight = [0, ...X.map(() => 1)];
        const targets = [kind === 'regressor' ? wild : y[0], ...y];
        return numbersOf(make().fit([X[0].map(() => wild), ...X], targets, { sampleWeight }), X);
      });
    });

    test('the number of threads changes no bit', async () => {
      const { X, y } = problem(kind, input, 3, 13, 1501);
      const outcomes = [];
      for (const threads of [1, 3]) {
        await runningPool(threads);
        const model = make().fit(X, y);
        outcomes.push(JSON.stringify([model, numbersOf(model, X)]));
      }
      expect(outcomes[1] === outcomes[0]).toBe(true);
    });
  },
);
