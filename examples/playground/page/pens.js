// The choice of what a click on the plot draws.
import { byId, element } from './dom.js';

const MOST_DRAWN_CLASSES = 6;

/** The classes that there are. Numbered ones may also gain another, and are at least two. */
function labelsFor(classes) {
  const labels = classes.toSorted((a, b) => (a < b ? -1 : 1));
  if (!labels.every((label) => typeof label === 'number')) return labels;
  if (labels.length < 2 && labels.every((label) => label === 0 || label === 1)) return [0, 1];
  return labels.length < MOST_DRAWN_CLASSES ? [...labels, labels.at(-1) + 1] : labels;
}

export class Pens {
  /** The label that a click draws; null where it draws nothing. */
  label = null;
  #shown = '';

  pick(label) {
    this.label = label;
    this.#shown = '';
    byId('board').classList.toggle('drawing', label !== null);
  }

  offer(task, classes) {
    const labels = task === 'classify' ? labelsFor(classes) : [0];
    const key = JSON.stringify([task, labels]);
    if (key === this.#shown) return;
    if (!labels.includes(this.label)) this.pick(null);
    this.#shown = key;
    const pens = [null, ...labels].map((label, i) => {
      const radio = element('input', { type: 'radio', name: 'pen', checked: label === this.label });
      radio.onchange = () => {
        this.pick(label);
        this.#shown = key;
      };
      const isClass = task === 'classify' && label !== null;
      const className = isClass ? `swatch series-${(i - 1) % MOST_DRAWN_CLASSES}` : '';
      const name = isClass ? String(label) : label === null ? 'Off' : 'Points';
      return element('label', {}, radio, element('span', { className }, name));
    });
    byId('pens').replaceChildren(...pens);
  }
}
