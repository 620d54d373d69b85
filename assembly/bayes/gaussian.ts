// The two passes of Gaussian naive Bayes over a dense batch of rows. Each class has a table of fields, with a value
// for each column in each field, and the tables lie one after another.
import { addMoments, squaresOfFour } from '../machine/gaussian';
import { atF64, getF64, getI32 } from '../machine/memory';

/** The fields of a class's table. Scoring has only the first three. */
export enum Moment {
  origin,
  offset,
  factor,
  squares,
  peak,
}

export const SCORING_FIELDS: i32 = 3;
export const GATHERING_FIELDS: i32 = 5;

/** Adds each row to the table of its class (`codes`, as i32), by its share of that class's weight. */
export function gatherMoments(
  x: usize,
  rows: i32,
  cols: i32,
  codes: usize,
  shares: usize,
  tables: usize,
): void {
  for (let i = 0; i < rows; i++) {
    const table = atF64(tables, getI32(codes, i) * GATHERING_FIELDS * cols);
    if (getF64(shares, i) > 0) addMoments(atF64(x, i * cols), cols, getF64(shares, i), table);
  }
}

/** The squared distance of each row from each class, in its deviations. The items are groups of four rows. */
export function classDistances(
  from: i32,
  to: i32,
  x: usize,
  cols: i32,
  tables: usize,
  classes: i32,
  out: usize,
): void {
  for (let i = 4 * from; i < 4 * to; i += 4) {
    for (let c = 0; c < classes; c++) {
      const table = atF64(tables, c * SCORING_FIELDS * cols);
      squaresOfFour(atF64(x, i * cols), cols, table, atF64(out, i * classes + c), classes);
    }
  }
}
