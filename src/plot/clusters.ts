import { counted } from '../core/describe.js';
import type { Matrix } from '../core/matrix.js';
import { has } from '../core/member.js';
import { InputError } from '../runtime/errors.js';
import { extentOf, padded } from './draw/axis.js';
import { drawChart, type Frame } from './draw/chart.js';
import { Grid } from './draw/grid.js';
import { markerEntry } from './draw/legend.js';
import { circle, cross, markerOf, repeated, type Marker } from './draw/markers.js';
import { GREY } from './draw/palette.js';
import { regionsOf, type Classify } from './draw/regions.js';
import { nameGroups, scatter } from './draw/scatter.js';
import { element, type Point } from './draw/svg.js';
import { fillRegions, strokeBorders } from './draw/territories.js';
import { chartRules, readOptions, resolution, type ChartOptions } from './options.js';
import { checkModel, chosenOf, finalOf, nameOfModel, titleFor, type Predictor } from './read/models.js';
import { readSamples, type Columns, type Samples } from './read/samples.js';

export interface ClusterPlotOptions extends ChartOptions {
  /** Cells of the grid along the longer side. Default: 120. */
  resolution?: number;
}

interface Clustering {
  labels: ArrayLike<number>;
  clusterCenters?: Matrix;
}

const CALL = 'plotClusters';
const NOISE: Marker = { colour: GREY, shape: circle, hollow: true };

/** The cluster of each point, or −1 for noise. */
function labelsOf(model: object, samples: Columns, classify: Classify): Int32Array {
  if (has(model, 'predict')) {
    const [xs, ys] = samples.columns;
    // A row with a missing value is not drawn, so any cluster will do for it.
    return classify(new Float64Array(2 * samples.rows).map((_, at) => (at % 2 ? ys : xs)[at >> 1] || 0));
  }
  const final = finalOf(model) as Clustering;
  const labels = Int32Array.from(final.labels);
  if (labels.length === samples.rows) return labels;
  throw new InputError(
    `${CALL}: ${nameOfModel(final)} labels only the ${counted(labels.length, 'row')} that it was fitted on, but X has ${samples.rows}. Pass the same X.`,
  );
}

/** In the units of X; none where the steps of a pipeline cannot be undone. */
function centresOf(model: unknown): number[][] {
  const chosen = chosenOf(model) as { steps?: { inverseTransform?(X: Matrix): Matrix }[] };
  const steps = chosen.steps ?? [chosen];
  let centres = (steps.at(-1) as Clustering).clusterCenters;
  for (const step of chosen.steps?.slice(0, -1).reverse() ?? []) centres &&= step.inverseTransform?.(centres);
  return centres?.toArray() ?? [];
}

function drawCentres(points: Point[], area: number): string {
  const d = repeated(cross(area), points);
  return element('path', { class: 'centres', d, fill: '#1c2128', stroke: '#fff', 'stroke-width': 1.4 });
}

function drawCells(frame: Frame, cells: number, classify: Classify): string[] {
  const regions = regionsOf(new Grid(frame, cells), classify);
  return [fillRegions(regions, [0.13]), strokeBorders(regions, 0.4)];
}

/**
 * The rows of X, which has two features, by cluster: with the centres and their cells for k-means, and with the
 * noise for DBSCAN.
 *
 * @example
 * const { X } = makeBlobs();
 * plotClusters(new KMeans({ nClusters: 3 }).fit(X), X);
 */
export function plotClusters(
  model: Predictor | { labels: ArrayLike<number> } | { steps: readonly object[] },
  X: Samples,
  options: ClusterPlotOptions = {},
): string {
  const settings = readOptions<ClusterPlotOptions>(CALL, options, {
    ...chartRules(),
    resolution: resolution(),
  });
  checkModel(CALL, model, 'clusterer', 2);
  const samples = readSamples(CALL, 'X', X, 2);
  const classify: Classify = (points) =>
    Int32Array.from((model as Predictor).predict(samples.alike(points)) as ArrayLike<number>);
  const labels = labelsOf(model, samples, classify);
  const centres = centresOf(model);
  const [least, most] = extentOf(labels);
  const styles = Array.from({ length: Math.max(centres.length, most + 1) }, (_, code) => markerOf(code));
  const [xs, ys] = samples.columns;
  const [xAxis, yAxis] = samples.names.map((label, j) => ({
    label,
    range: padded(
      extentOf(
        samples.columns[j],
        centres.map((centre) => centre[j]),
      ),
      0.07,
    ),
  }));
  const hasCells = has(model, 'predict');
  return drawChart(
    {
      title: titleFor('Clusters', model),
      description: `${counted(samples.rows, 'point')} in ${counted(styles.length, 'cluster')}.`,
      legend: [
        ...(centres.length > 0
          ? [{ label: 'centre', sample: (x: number, y: number) => drawCentres([[x + 2, y]], 90) }]
          : []),
        ...(least < 0 ? [markerEntry('noise', NOISE, 36)] : []),
        ...styles.map((style, code) => markerEntry(String(code), style)),
      ],
      x: xAxis,
      y: yAxis,
      grid: hasCells ? '' : 'xy',
      draw: (frame) => [
        ...(hasCells ? drawCells(frame, settings.resolution ?? 120, classify) : []),
        scatter(
          frame,
          { xs, ys, codes: labels.map((label) => Math.max(0, label + 1)) },
          [NOISE, ...styles],
          'points',
        ),
        centres.length > 0
          ? drawCentres(
              centres.map(([x, y]) => [frame.x(x), frame.y(y)]),
              centres.length > 12 ? 70 : 150,
            )
          : '',
        nameGroups(
          frame,
          { xs, ys, codes: labels },
          styles.map((_, code) => String(code)),
        ),
      ],
    },
    settings,
  );
}
