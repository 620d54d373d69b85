export { FastICA, type FastICAOptions } from './fast-ica.js';
export { FOBI, type FOBIOptions } from './fobi.js';
export { PCA, type PCAOptions } from './pca.js';
export { TruncatedSVD, type TruncatedSVDOptions } from './truncated-svd.js';
