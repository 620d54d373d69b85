// The marks that every view of a cost surface shares.
import { lineEntry, markerEntry, type LegendEntry } from './legend.js';
import { circle, markers, shapeOf, type Marker } from './markers.js';
import { ORANGE, RED } from './palette.js';
import { element, polyline, stroke, type Point } from './svg.js';

const TRAIL = { stroke: RED, 'stroke-width': 1.8 };
const STEP: Marker = { colour: RED, shape: circle };

function star(): Marker {
  return { colour: ORANGE, shape: shapeOf(5) };
}

export function descentEntries(path: readonly Point[], bottom = 'minimum'): LegendEntry[] {
  return [markerEntry(bottom, star(), 70), ...(path.length > 0 ? [lineEntry('descent', TRAIL)] : [])];
}

function isPlaced([x, y]: Point): boolean {
  return Number.isFinite(x + y);
}

/** Leaves out each point that is within `gap` of the last one kept. */
function spaced(points: Point[], gap: number): Point[] {
  let last: Point = [Infinity, Infinity];
  return points.filter(
    (point) => Math.hypot(point[0] - last[0], point[1] - last[1]) >= gap && (last = point),
  );
}

/** Takes pixels. A point that has no place breaks the trail. */
export function drawDescent(minimum: Point, path: Point[]): string[] {
  const legs: Point[][] = [[]];
  for (const point of path) {
    if (isPlaced(point)) legs[legs.length - 1].push(point);
    else legs.push([]);
  }
  const trail = [
    stroke(legs.map((leg) => polyline(spaced(leg, 0.5))).join(''), TRAIL),
    markers(STEP, spaced(legs.flat(), 6), 22),
    markers(STEP, path.slice(-1).filter(isPlaced), 64),
  ];
  return [
    element('g', { class: 'minimum' }, markers(star(), [minimum].filter(isPlaced), 150)),
    path.length > 0 ? element('g', { class: 'descent' }, trail) : '',
  ];
}
