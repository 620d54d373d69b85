// Among correlated features, sweeps creep along a narrow valley. A leap follows their recent path to its lowest point.
import type { Workspace } from '../../runtime/workspace.js';
import type { CoordinateProblem } from './problem.js';

/** All that a sweep changes. Each part is linear in z, so a path can be extended without reading the table. */
export interface Position {
  z: Float64Array;
  residual: Float64Array;
  shift: number;
}

/** The most that a path is extended, which bounds how far its rounding errors grow. */
const LONGEST_LEAP = 1000;

export function positionOf(ws: Workspace, { z, residual, state }: CoordinateProblem): Position {
  return {
    z: ws.read(z.address, z.rows),
    residual: ws.read(residual.address, residual.rows),
    shift: ws.get(state, 0),
  };
}

/**
 * Goes on along the line from `earlier`, until the cost is least or a coefficient reaches 0: that far, the cost is
 * a parabola. Returns the largest move, as a sweep does.
 */
export function leap(ws: Workspace, problem: CoordinateProblem, earlier: Position): number {
  const { l1, l2, norms, totalWeight } = problem;
  const { z, residual, shift } = positionOf(ws, problem);
  const path = z.map((value, j) => value - earlier.z[j]);
  const drift = shift - earlier.shift;
  let slope = (-shift * drift) / totalWeight;
  let curvature = (-drift * drift) / totalWeight;
  for (let i = 0; i < residual.length; i++) {
    const change = residual[i] - earlier.residual[i];
    slope += residual[i] * change;
    curvature += change * change;
  }
  let length = LONGEST_LEAP;
  for (let j = 0; j < z.length; j++) {
    if (path[j] === 0) continue;
    slope += (l1[j] * Math.sign(z[j]) + l2[j] * z[j]) * path[j];
    curvature += l2[j] * path[j] ** 2;
    if (z[j] * path[j] <= 0) length = Math.min(length, -z[j] / path[j]);
  }
  if (curvature > 0) length = Math.min(length, -slope / curvature);
  if (!(slope < 0 && length > 0)) return 0;

  ws.write(
    problem.z.address,
    z.map((value, j) => (length === -value / path[j] ? 0 : value + length * path[j])),
  );
  ws.write(
    problem.residual.address,
    residual.map((value, i) => value + length * (value - earlier.residual[i])),
  );
  ws.set(problem.state, 0, 0, shift + length * drift);
  return length * path.reduce((most, step, j) => Math.max(most, Math.abs(step) * norms[j]), 0);
}
