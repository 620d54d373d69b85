// Prints the ms that a fresh process takes to import thetaml and fit a small table.
import { nestedRows } from '../../data/arrays.js';
import { noisyLinear } from '../../data/synthetic.js';

const { X, y, cols } = noisyLinear({ rows: 100, cols: 10, testRows: 0 });
const rows = nestedRows(X, cols);

const start = performance.now();
const { LinearRegression } = await import('../../../dist/index.js');
new LinearRegression().fit(rows, y);
const elapsedMs = performance.now() - start;

console.log(elapsedMs);
