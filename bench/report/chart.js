// The headline ratios as an SVG: a panel of bars for each kind of rival, on a logarithmic axis through 1x.
import { workloads } from '../workloads/index.js';
import { AGAINST_PEER, AGAINST_SKLEARN, geometricMean, pair } from './summary.js';

/** Middle tones and no background: a page's theme need not match the system's, so one palette serves both. */
const COLORS = { text: '#737c87', slower: '#d9772b', sklearn: '#3b82e0', peer: '#1a9e8a' };
const PANELS = [
  { title: 'Speed against scikit-learn', comparison: AGAINST_SKLEARN, color: COLORS.sklearn },
  { title: 'Against the fastest f64 JavaScript peer', comparison: AGAINST_PEER, color: COLORS.peer },
];
const NAMES_WIDTH = 128;
const PANEL_WIDTH = 322;
const LABEL_WIDTH = 52;
const TOP = 32;
const ROW_HEIGHT = 20;
const BAR_HEIGHT = 12;

const escapeText = (value) => value.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function element(name, attributes, content) {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? Number(value.toFixed(1)) : value}"`,
  );
  return `<${name}${pairs.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`;
}

/** Text centred on the height `y`. */
const text = (x, y, content, style) => element('text', { x, y: y + 4, ...style }, escapeText(content));
const rowY = (row) => TOP + (row + 0.5) * ROW_HEIGHT;
const label = (ratio) => `${ratio >= 9.95 ? Math.round(ratio) : ratio.toPrecision(2)}×`;

function ratioOf(race, comparison) {
  const [rival, ours] = pair(race, comparison);
  return { ratio: rival?.warmMs / ours?.warmMs, worse: rival?.worse || ours?.worse };
}

/** As in the summary, there is a mean only where every row has a ratio. */
function withMean(bars) {
  const ratio = geometricMean(bars.map((bar) => bar.ratio));
  return [...bars, { ratio, worse: bars.some((bar) => bar.worse), isMean: true }];
}

function drawPanel({ title, color, bars }, left) {
  const powers = bars.map(({ ratio }) => Math.log10(ratio)).filter(Number.isFinite);
  const [low, high] = [Math.min(0, ...powers), Math.max(1, ...powers)];
  const place = (power) => left + ((power - low) / (high - low)) * (PANEL_WIDTH - LABEL_WIDTH);
  const even = place(0);
  const bottom = rowY(bars.length - 0.5);

  const marks = [text(left, 14, title, { fill: color, 'font-size': 13, 'font-weight': 600 })];
  for (let power = Math.ceil(low); power <= high; power++) {
    const x = place(power);
    const line = { x1: x, x2: x, y1: TOP, y2: bottom, stroke: COLORS.text, opacity: power ? 0.2 : 0.8 };
    marks.push(element('line', line), text(x, bottom + 12, `${10 ** power}×`, { 'text-anchor': 'middle' }));
  }
  for (const [row, { ratio, worse, isMean }] of bars.entries()) {
    const y = rowY(row);
    if (Number.isNaN(ratio)) {
      if (!isMean) marks.push(text(even + 6, y, 'none timed', { 'font-style': 'italic' }));
      continue;
    }
    const end = place(Math.log10(ratio));
    const box = {
      x: Math.min(even, end),
      y: y - BAR_HEIGHT / 2,
      width: Math.abs(end - even),
      height: BAR_HEIGHT,
    };
    marks.push(
      element('rect', { ...box, rx: 2, fill: ratio < 1 ? COLORS.slower : color }),
      text(Math.max(even, end) + 6, y, label(ratio) + (worse ? ' †' : ''), isMean && { 'font-weight': 700 }),
    );
  }
  return marks;
}

/** Rows run from the greatest lead over scikit-learn to the least. */
export function renderChart({ machine, races }) {
  const lead = (name) => ratioOf(races[name], AGAINST_SKLEARN).ratio || 0;
  const names = Object.keys(races)
    .filter((name) => workloads[name].headline)
    .toSorted((a, b) => lead(b) - lead(a));
  const panels = PANELS.map((panel) => ({
    ...panel,
    bars: withMean(names.map((name) => ratioOf(races[name], panel.comparison))),
  }));
  const notes = [
    `The rival's time ÷ thetaml's. ${machine.cpu}, ${machine.threads} threads, ${machine.system}.`,
    panels.some(({ bars }) => bars.at(-1).worse) ? '† Unequal quality.' : '',
  ];
  const caption = notes.join(' ').trim();

  const [width, height] = [NAMES_WIDTH + PANELS.length * PANEL_WIDTH, rowY(names.length + 3)];
  const nameAt = (name, row, style) =>
    text(NAMES_WIDTH - 10, rowY(row), name, { 'text-anchor': 'end', ...style });
  const marks = [
    element('title', {}, 'How many times faster thetaml is than its rivals, on the headline workloads'),
    ...names.map((name, row) => nameAt(name, row)),
    nameAt('geometric mean', names.length, { 'font-weight': 700 }),
    ...panels.flatMap((panel, i) => drawPanel(panel, NAMES_WIDTH + i * PANEL_WIDTH)),
    text(NAMES_WIDTH, height - 12, caption, { 'font-size': 11 }),
  ];
  const frame = {
    xmlns: 'http://www.w3.org/2000/svg',
    role: 'img',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
  };
  const font = { 'font-family': 'system-ui, sans-serif', 'font-size': 12, fill: COLORS.text };
  return `${element('svg', { ...frame, ...font }, `\n${marks.join('\n')}\n`)}\n`;
}
