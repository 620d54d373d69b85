// Each row's nearest centre, the first among equals.
//
// A row keeps a margin: how much farther, at least, every other centre is than its own. When centres move, it
// shrinks by at most the move of its own and the longest move of another. While it stays positive the row need
// not be looked at (Hamerly 2010, with the two bounds kept as their difference).
import { getF64, getI32, setF64, setI32 } from '../machine/memory';
import { addressIn, countIn } from '../words';
import { Centers, measureToCenters } from './table';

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

/** `scratch` holds `padded(count)` values. */
export function assignRows(from: i32, to: i32, scratch: usize, job: usize): void {
  const labels = addressIn(job, Assigning.labels);
  const margins = addressIn(job, Assigning.margins);
  const losses = addressIn(job, Assigning.losses);
  for (let i = from; i < to; i++) {
    const margin = getF64(margins, i) - getF64(losses, getI32(labels, i));
    setF64(margins, i, margin);
    if (!(margin > 0)) assignRow(i, scratch, job);
  }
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
