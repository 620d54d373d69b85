// Readies dense rows and centres for assembly/cluster/screen.ts. It changes the speed of k-means, never its result.
import { Grid, levelWords, MOST_SCREENED_COLS, REACH } from '../../assembly/cluster/screen.js';
import { padded } from '../../assembly/distance/block.js';
import { runtimeInfo } from '../core/configure.js';
import type { Block } from '../runtime/block.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';

/** Fewer rows are measured sooner than they are screened. */
const LEAST_ROWS = 512;
const SAMPLED_ROWS = 63;
const CENTRING_ROWS = 15;

/** The grid and the levels of `table`, where screening pays: it takes SIMD. */
export function* screen(ws: Workspace, table: Block): Work<{ grid: number; levels: number } | null> {
  const { rows, cols } = table;
  if (rows < LEAST_ROWS || cols > MOST_SCREENED_COLS || runtimeInfo().backend === 'js') return null;
  const grid = ws.floats(Grid.origin + cols);
  const sample = Array.from(
    { length: SAMPLED_ROWS },
    (_, i) => table.at(Math.floor(((i * 0.618034) % 1) * rows)) / 8,
  );
  const { heap } = ws;
  const column = new Float64Array(CENTRING_ROWS);
  const squares = new Float64Array(SAMPLED_ROWS);
  for (let j = 0; j < cols; j++) {
    for (let i = 0; i < CENTRING_ROWS; i++) column[i] = heap[sample[i] + j];
    const median = (heap[grid / 8 + Grid.origin + j] = column.sort()[CENTRING_ROWS >> 1]);
    for (let i = 0; i < SAMPLED_ROWS; i++) squares[i] += (heap[sample[i] + j] - median) ** 2;
  }
  // The levels reach well past nearly all rows, and leave out the few that would make them coarse.
  const [usual, large] = [SAMPLED_ROWS >> 1, SAMPLED_ROWS - 3].map((rank) => Math.sqrt(squares.sort()[rank]));
  const radius = 2.1 * large - usual;
  if (radius < 1e-100) return null;
  heap[grid / 8 + Grid.scale] = REACH / radius;
  heap[grid / 8 + Grid.step] = radius / REACH;
  heap[grid / 8 + Grid.slack] = 1.02 * Math.sqrt(cols);
  return { grid, levels: yield* levelsOf(ws, table, grid) };
}

function* levelsOf(ws: Workspace, { address, rows, cols }: Block, grid: number): Work<number> {
  const levels = ws.bytes(4 * rows * levelWords(cols));
  yield ws.using(distanceKit).each('levelRows', { count: rows, cost: 4 * cols }, address, cols, grid, levels);
  return levels;
}

/** The address of the sketches of `centers`. */
export function* sketch(ws: Workspace, centers: Block, grid: number): Work<number> {
  const words = levelWords(centers.cols);
  const levels = yield* levelsOf(ws, centers, grid);
  const lanes = padded(centers.rows);
  const addresses = ws.putInts(new Int32Array(lanes).map((_, c) => levels + 4 * words * (c % centers.rows)));
  const sketches = ws.bytes(4 * words * lanes);
  const { kernels } = ws.using(distanceKit);
  for (let c = 0; c < lanes; c += 8) kernels.gatherSketch(addresses + 4 * c, words, sketches + 4 * words * c);
  return sketches;
}
