// Each row's nearest centre, the first among equals.
//
// A row keeps a margin: how much farther, at least, every other centre is than its own. When centres move, it
// shrinks by at most the move of its own and the longest move of another. While it stays positive the row need
// not be looked at (Hamerly 2010, with the two bounds kept as their difference).
import { isBelow } from '../machine/distance';
import { lesser } from '../machine/integer';
import { SCREENS } from '../machine/levels';
import { atF64, atI32, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { addressIn, countIn } from '../words';
import { measureToCenters } from './measure';
import { Centers, fetchRows, LISTED_ROWS, Table } from './records';
import { drawnIn, Grid, levelWords, Screened, screenRows } from './screen';

/** The fields of the record that describes the job. */
export enum Assigning {
  table,
  centers,
  labels,
  margins,
  /** What the rows of each cluster lose of their margins. */
  losses,
  /** Takes each row's squared distance to its centre, unless it is 0. */
  distances,
}

/** Margins are understated by this much, which is far more than distances and moves are rounded by. */
const SAFELY: f64 = 1 - 1e-7;

/** `listed` is scratch for a list, then for `padded(count)` values or what `screenRows` needs. */
export function assignRows(from: i32, to: i32, listed: usize, job: usize): void {
  const table = addressIn(job, Assigning.table);
  const labels = addressIn(job, Assigning.labels);
  const margins = addressIn(job, Assigning.margins);
  const losses = addressIn(job, Assigning.losses);
  const isScreened = addressIn(table, Table.grid) != 0 && addressIn(job, Assigning.distances) == 0;
  const scratch = atF64(listed, LISTED_ROWS);
  for (let i = from; i < to;) {
    let count = 0;
    for (; i < to && count < LISTED_ROWS; i++) {
      const margin = getF64(margins, i) - getF64(losses, getI32(labels, i));
      setF64(margins, i, margin);
      setI32(listed, count, i);
      count += 1 - isBelow(0, margin);
    }
    if (SCREENS && isScreened) count = assignByLevels(listed, count, scratch, job);
    fetchRows(table, listed, count);
    for (let k = 0; k < count; k++) assignRow(getI32(listed, k), scratch, job);
  }
}

/** Assigns the listed rows by their levels alone. Those for which that is not enough stay listed; returns their number. */
function assignByLevels(listed: usize, count: i32, scratch: usize, job: usize): i32 {
  const table = addressIn(job, Assigning.table);
  const centers = addressIn(job, Assigning.centers);
  const labels = addressIn(job, Assigning.labels);
  const margins = addressIn(job, Assigning.margins);
  const sketches = addressIn(centers, Centers.sketches);
  const words = levelWords(countIn(table, Table.cols));
  const grid = addressIn(table, Table.grid);
  const slack = 2 * getF64(grid, Grid.slack) + Math.SQRT2;
  const step = getF64(grid, Grid.step);
  let unsure = 0;
  for (let first = 0; first < count; first += 8) {
    const lanes = lesser(8, count - first);
    screenRows(table, centers, atI32(listed, first), lanes, scratch);
    for (let lane = 0; lane < lanes; lane++) {
      const i = getI32(listed, first + lane);
      const margin = getF64(scratch, Screened.second + lane) - getF64(scratch, Screened.best + lane) - slack;
      setI32(labels, i, getI32(scratch, lane));
      setF64(margins, i, margin * step);
      setI32(listed, unsure, i);
      unsure += isBelow(margin, 0) | drawnIn(sketches, words, scratch, lane);
    }
  }
  return unsure;
}

function assignRow(i: i32, squares: usize, job: usize): void {
  const centers = addressIn(job, Assigning.centers);
  measureToCenters(addressIn(job, Assigning.table), i, centers, squares);
  let label = 0;
  let best = getF64(squares, 0);
  let second: f64 = Infinity;
  for (let c = 1, count = countIn(centers, Centers.count); c < count; c++) {
    const squared = getF64(squares, c);
    if (squared >= second) continue;
    second = squared < best ? best : squared;
    if (squared < best) {
      best = squared;
      label = c;
    }
  }
  setI32(addressIn(job, Assigning.labels), i, label);
  setF64(addressIn(job, Assigning.margins), i, SAFELY * Math.sqrt(second) - Math.sqrt(best));
  const distances = addressIn(job, Assigning.distances);
  if (distances != 0) setF64(distances, i, best);
}
