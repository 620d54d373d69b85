// The regions of the plane in which a function gives one answer.
//
// Marching squares finds the edges of the grid that a border crosses. Each of those is then bisected, all in one
// batch, so that borders are sixteen times finer than the grid for little more than its cost.
import { outlines, type Grid } from './grid.js';
import type { Point } from './svg.js';

/** The code of each point; x and y alternate. */
export type Classify = (points: Float64Array) => Int32Array;

const BISECTIONS = 4;

/** Edge 2n leads right from node n, and edge 2n + 1 down. */
function crossedEdges({ cols, rows }: Grid, codes: Int32Array): number[] {
  const edges: number[] = [];
  for (let node = 0; node < codes.length; node++) {
    if ((node + 1) % cols > 0 && codes[node] !== codes[node + 1]) edges.push(2 * node);
    if (node < cols * (rows - 1) && codes[node] !== codes[node + cols]) edges.push(2 * node + 1);
  }
  return edges;
}

/**
 * For each edge, the share of the way along it at which the code changes; NaN where it does not. `codes` is what
 * `classify` gives the nodes. The crossings that are `known`, of a coarser division, are kept.
 */
export function findCrossings(
  grid: Grid,
  codes: Int32Array,
  classify: Classify,
  known?: Float64Array,
): Float64Array {
  const shares = known?.slice() ?? new Float64Array(2 * codes.length).fill(NaN);
  const edges = crossedEdges(grid, codes).filter((edge) => Number.isNaN(shares[edge]));
  for (const edge of edges) shares[edge] = 0.5;
  for (let round = 0, step = 0.25; round < BISECTIONS && edges.length > 0; round++, step /= 2) {
    const places = new Float64Array(2 * edges.length);
    edges.forEach((edge, i) => {
      places[2 * i] = (edge >> 1) % grid.cols;
      places[2 * i + 1] = Math.floor((edge >> 1) / grid.cols);
      places[2 * i + (edge & 1)] += shares[edge];
    });
    const found = classify(grid.toData(places));
    edges.forEach((edge, i) => (shares[edge] += found[i] === codes[edge >> 1] ? step : -step));
  }
  return shares;
}

/** Moves an outline from the middles of edges to the crossings, and restores the corners that it cut. */
function sharpened(ring: Point[], { cols, rows }: Grid, codes: Int32Array, shares: Float64Array): Point[] {
  const exact = ring.map(([x, y]): Point => {
    if (x < 0 || y < 0 || x > cols - 1 || y > rows - 1) return [x, y];
    const [col, row] = [Math.floor(x), Math.floor(y)];
    const node = row * cols + col;
    return x > col ? [col + shares[2 * node], y] : [x, row + shares[2 * node + 1]];
  });
  const at = (i: number): Point => exact[(i + exact.length) % exact.length];
  const middle = (first: number, second: number): number =>
    Number.isNaN(first) ? second : Number.isNaN(second) ? first : (first + second) / 2;

  const points: Point[] = [];
  ring.forEach(([x, y], i) => {
    points.push(exact[i]);
    const [nextX, nextY] = ring[(i + 1) % ring.length];
    const [col, row] = [Math.floor((x + nextX) / 2), Math.floor((y + nextY) / 2)];
    if (col < 0 || row < 0 || col >= cols - 1 || row >= rows - 1) return;
    const node = row * cols + col;
    const across = middle(shares[2 * node], shares[2 * (node + cols)]);
    const down = middle(shares[2 * node + 1], shares[2 * node + 3]);
    if (Number.isNaN(across + down)) return;
    const isJunction =
      new Set([codes[node], codes[node + 1], codes[node + cols], codes[node + cols + 1]]).size > 2;
    // A border that arrives along one axis and leaves along the other, as a tree's does, has a right angle here.
    const arrives = Number.isInteger(x) ? 1 : 0;
    const isCorner =
      at(i - 1)[arrives] === at(i)[arrives] && at(i + 1)[1 - arrives] === at(i + 2)[1 - arrives];
    if (isJunction || isCorner) points.push([col + across, row + down]);
  });
  return points.filter(([x, y], i) => {
    const [before, after] = [points[(i || points.length) - 1], points[(i + 1) % points.length]];
    return !(before[0] === x && after[0] === x) && !(before[1] === y && after[1] === y);
  });
}

/** The outlines, in pixels, of each code that a node has. */
export function traceRegions(grid: Grid, codes: Int32Array, shares: Float64Array): Map<number, Point[][]> {
  const inside = new Uint8Array(codes.length);
  const regions = new Map<number, Point[][]>();
  for (const code of new Set(codes)) {
    for (let node = 0; node < codes.length; node++) inside[node] = Number(codes[node] === code);
    const rings = outlines(inside, grid, 0.5, false).map((ring) => sharpened(ring, grid, codes, shares));
    regions.set(code, grid.toPixels(rings));
  }
  return regions;
}

/** The outlines of each code that `classify` gives a node. */
export function regionsOf(grid: Grid, classify: Classify): Map<number, Point[][]> {
  const codes = classify(grid.toData(grid.nodes()));
  return traceRegions(grid, codes, findCrossings(grid, codes, classify));
}
