/** What is gathered over the columns of two points a and b. */
export enum Measure {
  /** Σ (a − b)², the squared Euclidean distance. */
  squares,
  /** Σ a b, the dot product. */
  products,
  /** Σ |a − b|, the Manhattan distance. */
  sizes,
  /** max |a − b|, the Chebyshev distance. */
  largest,
}
