import { expect, test } from 'vitest';
import { isEstimatorClass } from '../../../src/core/estimator.js';
import * as thetaml from '../../../src/index.js';
import { expectNear, onBothBackends } from '../../support/index.js';
import { answerOf } from './answer.js';

const fixtures = Object.values(import.meta.glob('./*.json', { eager: true, import: 'default' }));

test('every estimator has a saved model here; write.js adds one', () => {
  const types = Object.values(thetaml)
    .filter(isEstimatorClass)
    .map(({ type }) => type);
  expect(new Set(fixtures.map(({ model }) => model.type))).toEqual(new Set(types));
});

onBothBackends('a model saved by an earlier release', () => {
  test.each(fixtures)('$model.type opens, and answers as it did', ({ model, rows, method, answer }) => {
    expectNear(answerOf(thetaml.loadModel(model), method, rows), answer, 1e-12);
  });
});
