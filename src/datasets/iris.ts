import { checkOptions } from '../core/options.js';
import { IRIS } from './iris-table.js';

/** Four measurements, in centimetres, of 150 irises: 50 each of setosa, versicolor and virginica (Fisher, 1936). */
export function loadIris(options: Record<string, never> = {}): {
  X: number[][];
  y: string[];
  featureNames: string[];
} {
  checkOptions('loadIris', options, {});
  const species = ['setosa', 'versicolor', 'virginica'];
  const table = IRIS.split('\n').map((line) => line.split(' ').map(Number));
  return {
    X: table.map((row) => row.slice(0, -1)),
    y: table.map((row) => species[row[row.length - 1]]),
    featureNames: ['sepalLength', 'sepalWidth', 'petalLength', 'petalWidth'],
  };
}
