// Every estimator on awkward data: a usable answer or an error of ours, and the same one on both backends.
import { describe, expect, test } from 'vitest';
import {
  configure,
  CsrMatrix,
  FOBI,
  loadModel,
  Ridge,
  SequentialFeatureSelector,
} from '../../../src/index.js';
import { expectNear, flat, randomRows, range, warnings } from '../../support/index.js';
import { cases, probabilitiesOf } from '../subjects.js';
import { varied } from './options.js';
import { HARSH, MILD, strainedTable } from './tables.js';
import { attempt, forSeeds, PATIENCE, pick, REFUSED } from './trials.js';

function expectUsable(model, numbersOf, X, passesGaps) {
  const numbers = attempt(() => numbersOf(model, X));
  if (numbers === REFUSED) return;
  // A distance may be too large to hold.
  const isUsable = (value) => Number.isFinite(value) || (Number.isNaN(value) ? passesGaps : model.kneighbors);
  expect(numbers.find((value) => !isUsable(value))).toBeUndefined();
  for (const row of probabilitiesOf(model, X))
    expectNear(
      row.reduce((sum, share) => sum + share),
      1,
      1e-6,
    );
  expect(numbersOf(loadModel(model.toBytes()), X)).toEqual(numbers);
}

/** The cases ask SMO for eleven digits, and on hopeless data it would use up all its allowance of work. */
const hasty = (model) =>
  'cacheSize' in model.options && 'tol' in model.options ? model.clone({ maxIter: 2000 }) : model;

describe.each(cases.map((subject) => [subject.title, subject]))(
  '%s',
  { timeout: PATIENCE },
  (title, subject) => {
    const { make, kind, sparse, rounding, numbersOf } = subject;

    function expectUsableOrRefused(pattern, random, note, trial) {
      const { X, y, sampleWeight, unseen } = strainedTable(subject, HARSH, random, note, trial);
      const [backend, isSparse] = [pick(random, ['wasm', 'wasm', 'js']), sparse && random.uniform() < 0.3];
      note(`${backend}${isSparse ? ', sparse' : ''}`);
      configure({ backend });
      const form = (rows) => (isSparse ? CsrMatrix.from(rows) : rows);
      const model = attempt(() => hasty(pattern).fit(form(X), y, { sampleWeight }));
      if (model === REFUSED) return;
      for (const rows of [X, unseen]) {
        const passesGaps = kind === 'transformer' && flat(rows).includes(NaN);
        expectUsable(model, (fitted, table) => numbersOf(fitted, form(table)), rows, passesGaps);
      }
    }

    test('harsh data gives finite answers from a model that can be saved, or is refused', () => {
      forSeeds(title, 17, (...trial) => expectUsableOrRefused(make(), ...trial));
    });

    test('so it does under any options', () => {
      forSeeds(`${title} varied`, 12, (random, note) =>
        expectUsableOrRefused(varied(make(), random, note), random, note, 1 + random.below(9)),
      );
    });

    test.skipIf(rounding)('the backends agree at every shape', () => {
      forSeeds(title, 6, (random, note) => {
        const shape = random.below(17);
        const { X, y, sampleWeight } = strainedTable(subject, MILD, random, note, shape);
        warnings.length = 0;
        const [wasm, js] = ['wasm', 'js'].map((backend) => {
          configure({ backend });
          return attempt(() => numbersOf(make().fit(X, y, { sampleWeight }), X));
        });
        if (wasm === REFUSED || js === REFUSED) expect(js).toBe(wasm);
        else if (warnings.length === 0) expectNear([1, js], [1, wasm], 1e-3);
      });
    });
  },
);

describe('cases that longer runs found', () => {
  test('a penalty too large to hold leaves a model that can be saved', () => {
    const X = randomRows(3, 8, 1).map((row) => row.with(7, 1e-160 * row[7]));
    const model = new Ridge().fit(X, [1, 2, 6], { sampleWeight: X.map(() => 1e-300) });
    expectNear(loadModel(model.toBytes()).predict(X), [3, 3, 3], 1e-12);
  });

  test('FOBI warns of the corners of a simplex, where every rotation is as good', () => {
    for (let seed = 1; seed <= 40; seed++) {
      warnings.length = 0;
      new FOBI({ nComponents: 2 }).fit(randomRows(3, 8, seed));
      expect(warnings).toMatchObject([{ code: 'close-kurtosis' }]);
    }
  });

  test('of columns whose scores differ only by rounding, a selector takes the first', () => {
    const scoring = (_, rows) => 1 + rows.get(0, 0) * Number.EPSILON;
    const selector = new SequentialFeatureSelector({
      estimator: new Ridge(),
      scoring,
      nFeaturesToSelect: 1,
      cv: 2,
    });
    expect(
      selector
        .fit(
          range(4, () => [0, 4]),
          [1, 2, 3, 4],
        )
        .getSupport(),
    ).toEqual([true, false]);
  });
});
