/** Rows sorted by their cluster. Cluster c has `order[starts[c]]` up to `order[starts[c + 1]]`, in their first order. */
export interface Groups {
  order: Int32Array;
  starts: Int32Array;
}

/** A counting sort, of codes below `count`. */
export function groupRows(codes: Int32Array, count: number): Groups {
  const starts = new Int32Array(count + 1);
  for (let i = 0; i < codes.length; i++) starts[codes[i]]++;
  for (let c = 0; c < count; c++) starts[c + 1] += starts[c];
  const order = new Int32Array(codes.length);
  for (let i = codes.length - 1; i >= 0; i--) order[--starts[codes[i]]] = i;
  return { order, starts };
}
