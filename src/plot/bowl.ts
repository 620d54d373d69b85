// A cost surface in three dimensions: a mesh seen from above one corner, painted from the back to the front.
import type { CostSurface } from '../linear/cost-surface.js';
import { extentOf, padded, scaleOf, ticksOf, type Axis, type Scale } from './draw/axis.js';
import { descentEntries, drawDescent } from './draw/descent.js';
import { DEFAULT_WIDTH, drawHeader, figure, MARGIN, type Caption } from './draw/figure.js';
import { heightColours } from './draw/palette.js';
import { element, polygons, polyline, stroke, text, type Box, type Point } from './draw/svg.js';
import type { ChartOptions } from './options.js';
import { costAt } from './read/surface.js';

/** From the unit cube to pixels. The corner (0, 0, 0) is the nearest. */
type Project = (u: number, v: number, w: number) => Point;

const CELLS = 28;
/** The shares of the width that θ₀ runs to the right, and of the height that the floor takes. */
const RIGHT = 0.58;
const FLOOR = 0.52;

function projection({ left, top, width, height }: Box): Project {
  return (u, v, w) => [
    left + width * ((1 - RIGHT) * (1 - v) + RIGHT * u),
    top + height * (1 - FLOOR * ((1 - RIGHT) * u + RIGHT * v) - (1 - FLOOR) * w),
  ];
}

function drawMesh(project: Project, heightAt: (u: number, v: number) => number): string {
  const colour = heightColours();
  const nodes = Array.from({ length: CELLS + 1 }, (_, i) =>
    Array.from({ length: CELLS + 1 }, (_, j) => {
      const w = heightAt(i / CELLS, j / CELLS);
      return { w, point: project(i / CELLS, j / CELLS, w) };
    }),
  );
  const faces: string[] = [];
  for (let i = CELLS - 1; i >= 0; i--) {
    for (let j = CELLS - 1; j >= 0; j--) {
      const corners = [nodes[i][j], nodes[i + 1][j], nodes[i + 1][j + 1], nodes[i][j + 1]];
      const height = corners.reduce((sum, { w }) => sum + w, 0) / 4;
      const d = polygons([corners.map(({ point }) => point)]);
      if (!Number.isNaN(height))
        faces.push(element('path', { d, fill: colour(Math.sqrt(Math.max(0, height))) }));
    }
  }
  return element(
    'g',
    { class: 'mesh', stroke: '#0d2b4d', 'stroke-opacity': 0.3, 'stroke-width': 0.5 },
    faces,
  );
}

/** The rules of the floor and the two far walls, and the labels along the near edges. */
function drawAxes(project: Project, axes: Axis[], scales: Scale[], tickCount: number): string[] {
  const [us, vs, ws] = axes.map((axis, k) =>
    ticksOf(axis, tickCount).map(({ value, label }) => ({ at: scales[k](value), label })),
  );
  const rules = [
    ...us.map(({ at }) => [project(at, 0, 0), project(at, 1, 0), project(at, 1, 1)]),
    ...vs.map(({ at }) => [project(0, at, 0), project(1, at, 0), project(1, at, 1)]),
    ...ws.map(({ at }) => [project(0, 1, at), project(1, 1, at), project(1, 0, at)]),
  ];
  const edges = [project(0, 1, 1), project(0, 1, 0), project(0, 0, 0), project(1, 0, 0)];
  const beside = (label: string, [x, y]: Point, dx: number, dy: number, size = 11): string =>
    text(label, x + dx, y + dy, { size, anchor: dx < 0 ? 'end' : undefined });
  return [
    stroke(rules.map(polyline).join(''), { 'stroke-opacity': 0.16 }),
    stroke(polyline(edges), { 'stroke-opacity': 0.5 }),
    ...us.map(({ at, label }) => beside(label, project(at, 0, 0), 4, 12)),
    ...vs.map(({ at, label }) => beside(label, project(0, at, 0), -4, 12)),
    ...ws.filter(({ at }) => at > 0.03).map(({ at, label }) => beside(label, project(0, 1, at), -6, 0)),
    beside(axes[0].label, project(0.5, 0, 0), 24, 36, 12),
    beside(axes[1].label, project(0, 0.5, 0), -24, 36, 12),
    beside(axes[2].label, project(0, 1, 1), -1, -18, 12),
  ];
}

export function drawBowl(
  surface: CostSurface,
  path: Point[],
  [x, y]: Axis[],
  about: Caption,
  options: ChartOptions,
): string {
  const {
    width = DEFAULT_WIDTH,
    xLabel = x.label,
    yLabel = y.label,
    xRange = x.range,
    yRange = y.range,
  } = options;
  const caption = { ...about, legend: descentEntries(path) };
  const header = drawHeader(caption, options, width);
  const { height = header.bottom + Math.round(0.66 * width) } = options;
  const axes = [
    { label: xLabel, range: xRange },
    { label: yLabel, range: yRange },
    { label: 'Cost J', range: padded(extentOf(surface.costs.data), 0) },
  ];
  // Seen from a low corner, the eye looks along the valley, and no slope hides it.
  const { costs } = surface;
  const [last0, last1] = [costs.rows - 1, costs.cols - 1];
  const isReversed = costs.get(0, 0) + costs.get(last0, last1) > costs.get(last0, 0) + costs.get(0, last1);
  const scales = axes.map((axis, k) => (k === 1 && isReversed ? scaleOf(axis, 1, 0) : scaleOf(axis, 0, 1)));
  const [u, v, w] = scales;
  const box = {
    left: 64,
    top: header.bottom,
    width: width - 64 - 48,
    height: height - header.bottom - MARGIN - 20,
  };
  const project = projection(box);
  const heightOf = (theta: Point): number => w(costAt(surface, theta));
  const place = (theta: Point): Point => {
    const [across, along] = [u(theta[0]), v(theta[1])];
    return Math.min(across, along) < 0 || Math.max(across, along) > 1
      ? [NaN, NaN]
      : project(across, along, heightOf(theta));
  };
  return figure(caption, options, { width, height }, [
    header.markup,
    ...drawAxes(project, axes, scales, width < 480 ? 3 : 5),
    drawMesh(project, (across, along) => heightOf([u.invert(across), v.invert(along)])),
    ...drawDescent(place([surface.minimum.theta0, surface.minimum.theta1]), path.map(place)),
  ]);
}
