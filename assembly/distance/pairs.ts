import { atF64, getF64, setF64 } from '../machine/memory';
import { addressIn, countIn } from '../words';
import { measureRows } from './block';
import { distanceFrom, isSquared } from './metric';
import { measureOf, pointOf, queryOf, Real, realIn, Search } from './search';

/** The distances from queries [from, to) to every point. The capacity is the padded number of points. */
export function distanceRows(from: i32, to: i32, scratch: usize, search: usize): void {
  const count = countIn(search, Search.count);
  const step = countIn(search, Search.capacity);
  const out = addressIn(search, Search.distances);
  const cols = countIn(search, Search.cols);
  measureRows(from, to, measureOf(search), queryOf(search, 0), pointOf(search, 0), count, cols, out, step);
  const power = realIn(search, Real.power);
  if (power == 1 || power == Infinity) return;
  for (let i = from; i < to; i++) {
    const row = atF64(out, i * step);
    const query = queryOf(search, i);
    for (let j = 0; j < count; j++) {
      const value = getF64(row, j);
      // Spares the commonest case a call.
      if (isSquared(power, value)) setF64(row, j, Math.sqrt(value));
      else setF64(row, j, distanceFrom(search, value, query, pointOf(search, j), scratch));
    }
  }
}
