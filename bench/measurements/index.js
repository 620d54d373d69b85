import { requireBuild } from '../harness/launchers.js';
import { measureCsv } from './csv.js';
import { measureFrames } from './frames/index.js';
import { measureStartup } from './startup/index.js';
import { measureTile } from './tile/index.js';

/**
 * Measurements of thetaml alone. Each keeps the best of `repeat` launches.
 * @typedef {{ label: string, value: number, unit: string }} Figure
 * @type {Record<string, (options: { repeat: number, limitSeconds: number }) => Promise<Figure[]>>}
 */
export const measurements = {
  tile: measureTile,
  startup: measureStartup,
  frames: measureFrames,
  csv: measureCsv,
};

export async function measure(name, options) {
  requireBuild();
  return { figures: await measurements[name](options) };
}
