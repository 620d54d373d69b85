import { option, resolveOptions } from '../core/options.js';
import { boolean } from '../core/rules.js';
import { DIABETES } from './diabetes-table.js';

/**
 * Ten measurements of 442 diabetes patients, and how far the disease had progressed a year later (Efron, Hastie,
 * Johnstone and Tibshirani, 2004). As in scikit-learn, each column is centred and has unit length unless
 * `scaled` is false.
 */
export function loadDiabetes(options: { scaled?: boolean } = {}): {
  X: number[][];
  y: number[];
  featureNames: string[];
} {
  const { scaled } = resolveOptions<{ scaled: boolean }>('loadDiabetes', options, {
    scaled: option(boolean(), true),
  });
  const featureNames = ['age', 'sex', 'bmi', 'bp', 's1', 's2', 's3', 's4', 's5', 's6'];
  const table = DIABETES.split('\n').map((line) => line.split(' ').map(Number));
  const X = table.map((row) => row.slice(0, -1));
  for (let j = 0; scaled && j < featureNames.length; j++) {
    const mean = X.reduce((sum, row) => sum + row[j], 0) / X.length;
    const length = Math.hypot(...X.map((row) => row[j] - mean));
    for (const row of X) row[j] = (row[j] - mean) / length;
  }
  return { X, y: table.map((row) => row[featureNames.length]), featureNames };
}
