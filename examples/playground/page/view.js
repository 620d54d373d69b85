// Puts the worker's reports on the page. Only plots go in as markup, and they escape their own text.
import { dataAt } from '../library.js';
import { TASKS } from '../menu/tasks.js';
import { byId, element, rounded, setText } from './dom.js';
import { areaOf } from './pointer.js';

const ASIDES = {
  costs: { note: 'What the fit minimises, step by step.' },
  direct: { note: 'Solved in one step. Choose the solver gd to watch it descend.' },
  mistakes: { title: 'Confusion matrix', note: 'Of the held-out points. This model has no cost curve.' },
  none: { otherwise: 'This model reports no cost while it is fitted.' },
};
const TOKENS = /('(?:\\.|[^'\\])*')|\b(import|from|const|new|return|for|of)\b|(\/\/.*)/g;
const TOKEN_CLASSES = [null, 'string', 'keyword', 'quiet'];

function showPlot(id, svg, otherwise = '') {
  if (svg) byId(id).innerHTML = svg;
  else byId(id).replaceChildren(element('p', {}, otherwise));
}

function showAside({ kind, svg } = {}) {
  const { title = 'Cost curve', note, otherwise } = ASIDES[kind] ?? {};
  setText('cost-title', title);
  showPlot('cost', svg, otherwise);
  setText('cost-note', note);
}

function showCode(code = '') {
  if (byId('code').textContent === code) return;
  // Splitting gives plain text, a string, a keyword and a comment, in turn.
  const pieces = code.split(TOKENS).map((piece = '', i) => {
    const className = TOKEN_CLASSES[i % TOKEN_CLASSES.length];
    return className && piece ? element('span', { className }, piece) : piece;
  });
  byId('code').replaceChildren(...pieces);
}

function formatScore(task, score) {
  if (score === null) return '–';
  if (task === 'classify') return `${(100 * score).toFixed(1)}%`;
  return Math.abs(score) < 100 ? score.toFixed(3) : score.toExponential(1);
}

function readingOf(task, { scores: [train, test] = [null, null], position }) {
  if (position) {
    const [intercept, slope, cost, least] = [...position.theta, position.cost, position.least].map((value) =>
      rounded(value),
    );
    return `Step ${position.step}: θ₀ = ${intercept}, θ₁ = ${slope}, J = ${cost}. The least J is ${least}.`;
  }
  if (test === null) return '';
  if (task === 'cluster') return 'The mean squared distance to the nearest centre. Lower is tighter.';
  if (train - test > 0.08) return 'Much better on the points it saw than on new ones: a sign of overfitting.';
  if (train < 0.8) return 'Poor even on the points it saw: it underfits, or the data is mostly noise.';
  return 'It does about as well on new points as on those it saw.';
}

/** The same for any value of the varied knob, since the curve runs along it. */
function curveKey({ task, source, model, sizes, varied }) {
  return JSON.stringify([
    task,
    source,
    model.name,
    { ...model.settings, [varied]: null },
    varied,
    sizes.side,
  ]);
}

export class View {
  #onReport;
  #curveKey = null;
  #hasModel = false;

  constructor(onReport) {
    this.#onReport = onReport;
  }

  show(request, report) {
    const { task } = request;
    const { scores = [null, null], counts, milliseconds, problem } = report;
    this.#hasModel = Boolean(report.scores);
    showPlot('main', report.main);
    byId('main').classList.toggle('bare', Boolean(report.isBare));
    showAside(report.aside);
    if (task === 'descend' || !this.#hasModel) {
      this.#curveKey = null;
      showPlot('curve', report.line);
    }
    this.#markCurve(request);
    ['train', 'test'].forEach((part, k) => {
      setText(`${part}-name`, `${TASKS[task].score}, ${part}`);
      setText(`${part}-score`, formatScore(task, scores[k]));
      setText(`${part}-count`, counts ? `${counts[k]} point${counts[k] === 1 ? '' : 's'}` : '');
    });
    setText('timing', milliseconds === undefined ? '' : `fitted in ${rounded(milliseconds, 2)} ms`);
    setText('reading', report.advice ?? readingOf(task, report));
    setText('problem', problem);
    setText('warning', report.warning);
    showCode(report.code);
    byId('again').hidden = true;
    document.body.classList.remove('outdated');
    this.#onReport(request, report);
  }

  needsCurve(request) {
    return request.task !== 'descend' && this.#hasModel && curveKey(request) !== this.#curveKey;
  }

  showCurve(request, svg) {
    this.#curveKey = curveKey(request);
    showPlot('curve', svg, 'A curve takes more points, or settings that can be fitted.');
    this.#markCurve(request);
  }

  /** Rules a line at the slider's value, or fades a curve that no longer holds. */
  #markCurve(request) {
    const isStale = this.needsCurve(request);
    byId('curve').classList.toggle('stale', isStale);
    const svg = byId('curve').querySelector('svg');
    if (isStale || !svg || request.task === 'descend') return;
    const { left, top, width, height } = areaOf(svg);
    const value = request.model.settings[request.varied];
    let [low, high] = [left, left + width];
    while (high - low > 0.25) {
      const middle = (low + high) / 2;
      if (dataAt(svg, middle, top)[0] < value) low = middle;
      else high = middle;
    }
    svg.querySelector('.here')?.remove();
    svg.insertAdjacentHTML('beforeend', `<path class="here" d="M${low},${top}v${height}"/>`);
  }

  setBusy(isBusy) {
    byId('stage').ariaBusy = String(isBusy);
  }

  showSlow(stage) {
    setText('slow-label', stage === 'curve' ? 'Validating…' : 'Fitting…');
    byId(stage === 'curve' ? 'curve' : 'board').after(byId('slow'), byId('again'));
    byId('progress').removeAttribute('value');
    byId('again').hidden = true;
    byId('slow').hidden = false;
  }

  showProgress({ step, total }) {
    byId('progress').value = step / total;
  }

  hideSlow() {
    byId('slow').hidden = true;
  }

  showCancelled(stage) {
    const hadFocus = byId('slow').contains(document.activeElement);
    this.hideSlow();
    byId('again').hidden = false;
    if (hadFocus) byId('resume').focus();
    if (stage !== 'draft') return;
    document.body.classList.add('outdated');
    setText('warning', 'Cancelled. What you see is the last fit that finished.');
  }
}
