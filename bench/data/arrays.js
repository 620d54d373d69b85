// Helpers over flat row-major arrays.

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The product of a matrix, as wide as the vector is long, and that vector. */
export function multiplyVector(matrix, vector) {
  const cols = vector.length;
  return Float64Array.from({ length: matrix.length / cols }, (_, row) => {
    let total = 0;
    for (let col = 0; col < cols; col++) total += matrix[row * cols + col] * vector[col];
    return total;
  });
}

/** The same numbers as `number[][]`, built by pushing, as a parser would. */
export function nestedRows(matrix, cols) {
  const rows = [];
  for (let start = 0; start < matrix.length; start += cols) {
    const row = [];
    for (let col = 0; col < cols; col++) row.push(matrix[start + col]);
    rows.push(row);
  }
  return rows;
}

/** Appends a column of ones, for libraries that have no intercept of their own. */
export function appendOnes(matrix, cols) {
  const rows = matrix.length / cols;
  const wider = new Float64Array(rows * (cols + 1)).fill(1);
  for (let row = 0; row < rows; row++) {
    wider.set(matrix.subarray(row * cols, (row + 1) * cols), row * (cols + 1));
  }
  return wider;
}

/** Test predictions from weights that were fitted on `appendOnes(X)`. */
export const linearOutput = ({ XTest, cols }, theta) => ({
  predicted: multiplyVector(appendOnes(XTest, cols), theta),
});
