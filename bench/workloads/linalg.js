import { gaussianMatrices } from '../data/synthetic.js';
import { productResidual, svdResidual } from '../quality.js';

export const linalg = {
  matmul: {
    about: 'product of two 1024 x 1024 matrices',
    task: 'matmul',
    data: () => gaussianMatrices({ rows: 1024, cols: 1024, withFactor: true }),
    quality: productResidual,
    headline: true,
  },
  svd: {
    about: 'thin SVD of 2000 x 200',
    task: 'svd',
    data: () => gaussianMatrices({ rows: 2000, cols: 200 }),
    quality: svdResidual,
    headline: true,
  },
};
