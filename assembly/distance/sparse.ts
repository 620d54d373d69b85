// Cosine neighbours among sparse rows of length 1. A query meets only the points that share a column with it, through
// the transposed table. Sums run over the columns in order, so distances have the bits of their dense form.
import { least } from '../machine/distance';
import { getF64, getI32 } from '../machine/memory';
import { clear } from '../machine/vector';
import { addSparseRow, Sparse } from '../sparse/products';
import { addressIn, countIn } from '../words';
import { NEARLY_PARALLEL } from './metric';
import { begin, finish, offer, reachFor } from './nearest';
import { Search } from './search';

/** Queries and points are records of sparse tables, and `columns` is the points' transpose. */
export function sparseQueries(from: i32, to: i32, products: usize, search: usize, columns: usize): void {
  const queries = addressIn(search, Search.queries);
  const starts = addressIn(queries, Sparse.indptr);
  for (let i = from; i < to; i++) {
    clear(products, countIn(search, Search.count));
    for (let k = getI32(starts, i); k < getI32(starts, i + 1); k++)
      addSparseRow(
        getF64(addressIn(queries, Sparse.data), k),
        columns,
        getI32(addressIn(queries, Sparse.indices), k),
        products,
      );
    begin(search, i);
    offerProducts(search, i, products);
    finish(search, i);
  }
}

function offerProducts(search: usize, i: i32, products: usize): void {
  let bar = least(1 - reachFor(search, i) / 2, NEARLY_PARALLEL);
  for (let j = 0, count = countIn(search, Search.count); j < count; j++) {
    const product = getF64(products, j);
    if (product < bar) continue;
    offer(search, i, product > NEARLY_PARALLEL ? squaredGap(search, i, j) / 2 : least(1 - product, 2), j);
    bar = least(1 - reachFor(search, i) / 2, NEARLY_PARALLEL);
  }
}

function squaredGap(search: usize, i: i32, j: i32): f64 {
  const queries = addressIn(search, Search.queries);
  const points = addressIn(search, Search.panels);
  const cols = countIn(search, Search.cols);
  const queryEnd = getI32(addressIn(queries, Sparse.indptr), i + 1);
  const pointEnd = getI32(addressIn(points, Sparse.indptr), j + 1);
  let a = getI32(addressIn(queries, Sparse.indptr), i);
  let b = getI32(addressIn(points, Sparse.indptr), j);
  let sum: f64 = 0;
  while (a < queryEnd || b < pointEnd) {
    const queryCol = a < queryEnd ? getI32(addressIn(queries, Sparse.indices), a) : cols;
    const pointCol = b < pointEnd ? getI32(addressIn(points, Sparse.indices), b) : cols;
    let gap: f64 = 0;
    if (queryCol <= pointCol) gap += getF64(addressIn(queries, Sparse.data), a++);
    if (pointCol <= queryCol) gap -= getF64(addressIn(points, Sparse.data), b++);
    sum += gap * gap;
  }
  return sum;
}
