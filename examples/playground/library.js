// thetaml's public entry points. They are named by path, since an import map does not reach a worker.
export * from '../../dist/index.js';
export * from '../../dist/csv.js';
export * from '../../dist/datasets.js';
export * from '../../dist/plot.js';
