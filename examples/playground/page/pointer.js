// Turns clicks, strokes and keys on the main plot into places on it.
import { dataAt } from '../library.js';

/** The pixels between the points of a stroke, and that an arrow key moves. */
const SPACING = 14;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A plot's area inside its axes, in the units of its viewBox; null for a plot without two axes. */
export function areaOf(svg) {
  const [left, top, width, height] = svg?.dataset.area?.split(' ').map(Number) ?? [];
  return height ? { left, top, width, height } : null;
}

/** Calls `onPlace` with the data's values there, and the shares of the way across and up. */
export function watchPointer(board, crosshair, onPlace) {
  const place = (clientX, clientY) => {
    const svg = board.querySelector('svg');
    const area = areaOf(svg);
    if (!area) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    const values = dataAt(svg, x, y);
    if (values) onPlace(values, [(x - area.left) / area.width, 1 - (y - area.top) / area.height]);
  };

  let last = null;
  const mark = ({ clientX, clientY }) => place(...(last = [clientX, clientY]));
  board.onpointerdown = (event) => {
    if (event.button !== 0) return;
    // The picture under the pointer is about to be replaced.
    board.setPointerCapture(event.pointerId);
    mark(event);
  };
  board.onpointermove = (event) => {
    if (last && Math.hypot(event.clientX - last[0], event.clientY - last[1]) >= SPACING) mark(event);
  };
  board.onlostpointercapture = () => (last = null);

  let shares = [0.5, 0.5];
  board.onkeydown = (event) => {
    const { left, top, width, height } = board.getBoundingClientRect();
    if (event.key in ARROWS) {
      const moves = ARROWS[event.key].map((sign, j) => (sign * SPACING) / [width, height][j]);
      shares = shares.map((share, j) => Math.min(1, Math.max(0, share + moves[j])));
      Object.assign(crosshair.style, { left: `${100 * shares[0]}%`, top: `${100 * shares[1]}%` });
    } else if (event.key === 'Enter' || event.key === ' ') {
      place(left + shares[0] * width, top + shares[1] * height);
    } else return;
    event.preventDefault();
  };
}
