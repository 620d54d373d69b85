export * from './boosting/index.js';
