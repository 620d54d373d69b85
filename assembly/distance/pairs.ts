import { atF64, getF64, setF64 } from '../machine/memory';
import { addressIn, countIn } from '../words';
import { measureRows } from './block';
import { distanceFrom } from './metric';
import { pointOf, queryOf, Search } from './search';

/** The distances from queries [from, to) to every point. The capacity is the padded number of points. */
export function distanceRows(from: i32, to: i32, scratch: usize, search: usize): void {
  const count = countIn(search, Search.count);
  const step = countIn(search, Search.capacity);
  const out = addressIn(search, Search.distances);
  const cols = countIn(search, Search.cols);
  measureRows(
    from,
    to,
    countIn(search, Search.measure),
    queryOf(search, 0),
    pointOf(search, 0),
    count,
    cols,
    out,
    step,
  );
  for (let i = from; i < to; i++) {
    const row = atF64(out, i * step);
    const query = queryOf(search, i);
    for (let j = 0; j < count; j++)
      setF64(row, j, distanceFrom(search, getF64(row, j), query, pointOf(search, j), scratch));
  }
}
