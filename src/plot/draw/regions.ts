// The regions of the plane in which a function gives one answer.
//
// The edges of the grid that a border crosses are bisected, all in one batch, so that borders are sixteen times finer
// than the grid for little more than its cost. Each region is then outlined by a walk along those edges. d3-contour
// would take a pass over the whole grid for each region, and cut its corners.
import type { Grid } from './grid.js';
import type { Point } from './svg.js';

/** The code of each point; x and y alternate. */
export type Classify = (points: Float64Array) => Int32Array;

/** The outlines of each code, in pixels. */
export type Regions = Map<number, Point[][]>;

const BISECTIONS = 4;

/** The steps right, down, left and up. */
const ACROSS = [1, 0, -1, 0];
const DOWN = [0, 1, 0, -1];

/**
 * For each edge, the share of the way along it at which the code changes; NaN where it does not. Edge 2n leads right
 * from node n, and edge 2n + 1 down. `codes` is what `classify` gives the nodes. The crossings that are `known`, of a
 * coarser division, are kept.
 */
export function findCrossings(
  grid: Grid,
  codes: Int32Array,
  classify: Classify,
  known?: Float64Array,
): Float64Array {
  const { cols } = grid;
  const shares = known?.slice() ?? new Float64Array(2 * codes.length).fill(NaN);
  const crossed: number[] = [];
  for (let node = 0; node < codes.length; node++) {
    if ((node + 1) % cols > 0 && codes[node] !== codes[node + 1]) crossed.push(2 * node);
    if (node + cols < codes.length && codes[node] !== codes[node + cols]) crossed.push(2 * node + 1);
  }
  const edges = crossed.filter((edge) => Number.isNaN(shares[edge]));
  for (const edge of edges) shares[edge] = 0.5;
  for (let round = 0, step = 0.25; round < BISECTIONS && edges.length > 0; round++, step /= 2) {
    const places = new Float64Array(2 * edges.length);
    edges.forEach((edge, i) => {
      places[2 * i] = (edge >> 1) % cols;
      places[2 * i + 1] = Math.floor((edge >> 1) / cols);
      places[2 * i + (edge & 1)] += shares[edge];
    });
    const found = classify(grid.toData(places));
    edges.forEach((edge, i) => (shares[edge] += found[i] === codes[edge >> 1] ? step : -step));
  }
  return shares;
}

/** Where an outline passes between a node and its neighbour, in columns and rows. */
interface Crossing {
  x: number;
  y: number;
  isAcross: boolean;
  /** The top left node of the cell that the outline goes on through; −1 outside the grid. */
  cell: number;
}

/** Goes clockwise around the region of node `start`, from its right side, and marks each side that it passes. */
function walk(
  { cols, rows }: Grid,
  codes: Int32Array,
  shares: Float64Array,
  passed: Uint8Array,
  start: number,
): Crossing[] {
  const isNode = (col: number, row: number): boolean => col >= 0 && col < cols && row >= 0 && row < rows;
  const isInside = (col: number, row: number): boolean =>
    isNode(col, row) && codes[row * cols + col] === codes[start];
  const crossings: Crossing[] = [];
  let col = start % cols;
  let row = Math.floor(start / cols);
  for (let side = 0; !passed[4 * (row * cols + col) + side];) {
    passed[4 * (row * cols + col) + side] = 1;
    const onward = (side + 1) % 4;
    const otherCol = col + ACROSS[side];
    const otherRow = row + DOWN[side];
    const farCol = otherCol + ACROSS[onward];
    const farRow = otherRow + DOWN[onward];
    const left = Math.min(col, otherCol);
    const top = Math.min(row, otherRow);
    const isAcross = side % 2 === 0;
    const share = isNode(otherCol, otherRow) ? shares[2 * (top * cols + left) + (side % 2)] : 0.5;
    const cell = isNode(farCol, farRow) ? Math.min(row, farRow) * cols + Math.min(col, farCol) : -1;
    crossings.push({ x: isAcross ? left + share : left, y: isAcross ? top : top + share, isAcross, cell });

    if (!isInside(col + ACROSS[onward], row + DOWN[onward])) side = onward;
    else if (!isInside(farCol, farRow)) {
      col += ACROSS[onward];
      row += DOWN[onward];
    } else {
      col = farCol;
      row = farRow;
      side = (side + 3) % 4;
    }
  }
  return crossings;
}

function middleOf(first: number, second: number): number {
  return Number.isNaN(first) ? second : Number.isNaN(second) ? first : (first + second) / 2;
}

/** The crossings, with a point added where regions meet or a border turns a corner, and none in a straight run. */
function outline(crossings: Crossing[], cols: number, shares: Float64Array): Point[] {
  const at = (i: number): Crossing => crossings[(i + crossings.length) % crossings.length];
  const isStraight = (from: Crossing, to: Crossing): boolean =>
    from.isAcross ? from.x === to.x : from.y === to.y;
  const points: Point[] = [];
  crossings.forEach((crossing, i) => {
    const { x, y, cell } = crossing;
    const arrivesStraight = isStraight(crossing, at(i - 1));
    const turns = crossing.isAcross !== at(i + 1).isAcross;
    if (!arrivesStraight || !isStraight(crossing, at(i + 1))) points.push([x, y]);
    if (cell < 0) return;
    const top = shares[2 * cell];
    const bottom = shares[2 * (cell + cols)];
    const left = shares[2 * cell + 1];
    const right = shares[2 * cell + 3];
    // Three or more of the cell's edges are crossed. NaN passes no comparison.
    const isJunction =
      (top + bottom > 0 && middleOf(left, right) > 0) || (left + right > 0 && middleOf(top, bottom) > 0);
    // A border that arrives along one axis and leaves along the other, as a tree's does, has a right angle here.
    const isCorner = turns && arrivesStraight && isStraight(at(i + 1), at(i + 2));
    if (!isJunction && !isCorner) return;
    points.push([(cell % cols) + middleOf(top, bottom), Math.floor(cell / cols) + middleOf(left, right)]);
  });
  return points;
}

/** The regions of the codes that the nodes have. They close half a cell outside the grid. */
export function traceRegions(grid: Grid, codes: Int32Array, shares: Float64Array): Regions {
  const { cols } = grid;
  const passed = new Uint8Array(4 * codes.length);
  const regions: Regions = new Map();
  // Every outline passes to the right of some node.
  for (let node = 0; node < codes.length; node++) {
    if (passed[4 * node] || ((node + 1) % cols > 0 && codes[node] === codes[node + 1])) continue;
    const rings = regions.get(codes[node]) ?? [];
    rings.push(grid.toPixels(outline(walk(grid, codes, shares, passed, node), cols, shares)));
    regions.set(codes[node], rings);
  }
  return regions;
}

/** The regions of the codes that `classify` gives the nodes. */
export function regionsOf(grid: Grid, classify: Classify): Regions {
  const codes = classify(grid.toData(grid.nodes()));
  return traceRegions(grid, codes, findCrossings(grid, codes, classify));
}
