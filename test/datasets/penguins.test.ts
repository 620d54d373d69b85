import { expect, test } from 'vitest';
import { loadPenguins } from '../../src/datasets/index.js';

test('the penguins have their published counts, mean and gaps', () => {
  const { X, y, featureNames } = loadPenguins();
  const count = (species) => y.filter((name) => name === species).length;
  expect(['Adelie', 'Chinstrap', 'Gentoo'].map(count)).toEqual([152, 68, 124]);
  expect(featureNames.map((key) => X.filter((bird) => bird[key] === null).length)).toEqual([
    0, 2, 2, 2, 2, 11,
  ]);
  expect(X.reduce((sum, bird) => sum + bird.bodyMass, 0) / 342).toBeCloseTo(4201.754, 3);
});
