// The data on offer. The body of each `make` is also the code that the page shows, so each ends in `return { X, y }`.
import { loadDiabetes, loadIris, loadPenguins, makeBlobs, makeCircles, makeMoons } from '../library.js';
import { counts, evenly, slider } from './knobs.js';

function moons({ nSamples, noise, randomState }) {
  const { X, y } = makeMoons({ nSamples, noise, randomState });
  return { X, y };
}

function circles({ nSamples, noise, randomState }) {
  const { X, y } = makeCircles({ nSamples, noise: noise / 2, factor: 0.5, randomState });
  return { X, y };
}

function blobs({ nSamples, noise, randomState }) {
  const centers = [0, 2, 4].map((angle) => [Math.sin(angle), Math.cos(angle)]);
  const { X, y } = makeBlobs({ nSamples, centers, clusterStd: 2 * noise, randomState });
  return { X, y };
}

function xor({ nSamples, noise, randomState }) {
  const centers = [1, 3, 5, 7].map((k) => [Math.cos((k * Math.PI) / 4), Math.sin((k * Math.PI) / 4)]);
  const { X, y: corners } = makeBlobs({ nSamples, centers, clusterStd: 1.5 * noise, randomState });
  const y = corners.map((corner) => corner % 2);
  return { X, y };
}

function spirals({ nSamples, noise, randomState }) {
  const jitter = makeBlobs({ nSamples, centers: [[0, 0]], clusterStd: noise / 2, randomState }).X;
  const y = jitter.map((_, i) => i % 2);
  const X = jitter.map(([across, up], i) => {
    const radius = (y[i] ? 2 : -2) * Math.sqrt((i + 1) / nSamples);
    const angle = 4.5 * Math.abs(radius);
    return [radius * Math.cos(angle) + across, radius * Math.sin(angle) + up];
  });
  return { X, y };
}

function iris() {
  const { X: flowers, y } = loadIris();
  const X = flowers.map((flower) => flower.slice(2));
  return { X, y };
}

function penguins() {
  const { X: birds, y: species } = loadPenguins();
  const isMeasured = (_, i) => birds[i].billLength !== null;
  const X = birds.filter(isMeasured).map((bird) => [bird.billLength, bird.billDepth]);
  const y = species.filter(isMeasured);
  return { X, y };
}

function curve({ nSamples, noise, randomState, shape }) {
  const errors = makeBlobs({ nSamples, centers: [[0]], clusterStd: noise, randomState }).X;
  const X = errors.map((_, i) => [(3 * i) / (nSamples - 1)]);
  const y = X.map(([x], i) => shape(x) + errors[i][0]);
  return { X, y };
}

function diabetes() {
  const { X: patients, y } = loadDiabetes({ scaled: false });
  const X = patients.map((patient) => [patient[2]]);
  return { X, y };
}

function blank() {
  const [X, y] = [[], []];
  return { X, y };
}

export const MOST_ROWS = 5000;

function table({ records, features, target }) {
  const complete = records.filter((row) =>
    [...features, target ?? features[0]].every((key) => row[key] !== null),
  );
  // Steps of the golden ratio thin evenly, and match no cycle in the rows.
  const rows = complete.filter((_, i) => (i * 0.6180339887) % 1 < MOST_ROWS / complete.length);
  const X = rows.map((row) => features.map((key) => row[key]));
  const y = rows.map((row) => (target === null ? 0 : row[target]));
  return { X, y };
}

const generated = (label, make, points, fixed) => ({
  label,
  group: 'Generated',
  make,
  fixed,
  knobs: {
    nSamples: slider(counts(20, MOST_ROWS), points, '', { label: 'Points' }),
    noise: slider(evenly(0, 0.8, 0.01), 0.25, '', { label: 'Noise' }),
    randomState: slider(evenly(0, 30), 0, '', { label: 'Seed' }),
  },
});

/** `isRaw` marks data in its own units, which most models need standardised. */
const measured = (label, make, axes) => ({ label, group: 'Measured', make, axes, knobs: {}, isRaw: true });

const own = {
  blank: { label: 'Draw your own', group: 'Yours', make: blank, knobs: {} },
  file: { label: 'A CSV file', group: 'Yours', make: table, fixed: { MOST_ROWS }, knobs: {}, isRaw: true },
};

const planes = {
  moons: generated('Moons', moons, 500),
  circles: generated('Circles', circles, 500),
  blobs: generated('Three blobs', blobs, 500),
  xor: generated('XOR', xor, 500),
  spirals: generated('Spirals', spirals, 500),
  iris: measured('Iris petals', iris, ['Petal length (cm)', 'Petal width (cm)']),
  penguins: measured('Penguin bills', penguins, ['Bill length (mm)', 'Bill depth (mm)']),
  ...own,
};

const curves = {
  wave: generated('Wave', curve, 40, { shape: (x) => Math.sin(3 * x) + x / 2 }),
  line: generated('Line', curve, 40, { shape: (x) => 1 + 0.8 * x }),
  jump: generated('Jump', curve, 40, { shape: (x) => (x < 1.5 ? 0 : 2) }),
  diabetes: measured('Diabetes', diabetes, ['Body mass index', 'Progression after a year']),
  ...own,
};

/** By task. The first of each is where the task starts. */
export const SOURCES = {
  classify: planes,
  regress: curves,
  cluster: { blobs: planes.blobs, ...planes },
  descend: { line: curves.line, ...curves },
};
