/** For each task: the columns that it takes, and what its score is called. */
export const TASKS = {
  classify: { features: 2, target: 'labels', score: 'Accuracy' },
  regress: { features: 1, target: 'numbers', score: 'R²' },
  cluster: { features: 2, target: null, score: 'Mean d²' },
  descend: { features: 1, target: 'numbers', score: 'R²' },
};

/** The most classes that a column of a file may have. */
export const MOST_CLASSES = 26;
