// What has been chosen, and the controls that change it.
import { applies, settingsOf } from '../menu/knobs.js';
import { MODELS } from '../menu/models.js';
import { MOST_ROWS, SOURCES } from '../menu/sources.js';
import { TASKS } from '../menu/tasks.js';
import { columnKnobs, columnsOf, objectionTo } from './columns.js';
import { fillMenu, mountKnobs } from './controls.js';
import { byId, rounded, setText } from './dom.js';
import { Follower } from './follower.js';
import { ask } from './lab.js';
import { Pens } from './pens.js';
import { watchPointer } from './pointer.js';
import { View } from './view.js';

const PLAY_MILLISECONDS = 90;
const LAST_STEP = MODELS.descend.LinearRegression.knobs.steps.values.at(-1);

/** Each task remembers its own choices, and each model its own options. */
const benches = Object.fromEntries(
  Object.keys(TASKS).map((task) => {
    const [source, model] = [SOURCES, MODELS].map((menu) => Object.keys(menu[task])[0]);
    const options = Object.fromEntries(Object.keys(MODELS[task]).map((name) => [name, {}]));
    return [task, { source, model, options, data: {}, columns: {}, drawn: [], scale: false, moved: null }];
  }),
);
let task = 'classify';
let bench = benches[task];
let file = null;
/** Tells apart files whose columns have the same names. */
let filesOpened = 0;
let player = null;
let showData, showOptions;

const pens = new Pens();
const view = new View((request, { classes = [] }) => {
  if (request.task !== task || request.source.name !== bench.source) return;
  pens.offer(task, classes);
});
const follower = new Follower(describe, view);

const dataKnobs = () =>
  bench.source === 'file' ? columnKnobs(file, task) : SOURCES[task][bench.source].knobs;
const dataChoices = () => (bench.source === 'file' ? bench.columns : bench.data);
const dataSettings = () => settingsOf(dataKnobs(), dataChoices());
const modelKnobs = () => MODELS[task][bench.model].knobs;
const modelSettings = () => settingsOf(modelKnobs(), { ...bench.options[bench.model], scale: bench.scale });

function sizeOf(id) {
  const { clientWidth, clientHeight } = byId(id);
  return { width: Math.max(200, clientWidth), height: Math.max(160, clientHeight) };
}

function describe() {
  const [knobs, settings] = [modelKnobs(), modelSettings()];
  const isLive = (name) => knobs[name]?.kind === 'slider' && applies(knobs[name], settings);
  const data = bench.source === 'file' ? columnsOf(dataSettings()) : dataSettings();
  return {
    task,
    source: { name: bench.source, settings: data, drawn: [...bench.drawn], filesOpened },
    model: { name: bench.model, settings },
    varied: [bench.moved, ...Object.keys(knobs)].find(isLive),
    sizes: { main: sizeOf('main'), side: sizeOf('cost') },
  };
}

function update() {
  showData(dataSettings());
  showOptions(modelSettings());
  byId('undo').disabled = byId('clear').disabled = bench.drawn.length === 0;
  follower.refresh();
}

function setData(name, value) {
  dataChoices()[name] = value;
  if (bench.source === 'file') bench.drawn = [];
  update();
}

function setOption(name, value) {
  if (name === 'scale') bench.scale = value;
  else bench.options[bench.model][name] = value;
  if (modelKnobs()[name].kind === 'slider') bench.moved = name;
  update();
}

function mount() {
  const sources = { ...SOURCES[task] };
  if (file && !objectionTo(file, task)) sources.file = { ...sources.file, label: file.name };
  else delete sources.file;
  // Descent's main plot is the surface, which leaves nowhere to draw.
  if (task === 'descend') delete sources.blank;
  fillMenu(byId('source'), sources, bench.source);
  fillMenu(byId('model'), MODELS[task], bench.model);
  showData = mountKnobs(byId('data'), dataKnobs(), setData);
  showOptions = mountKnobs(byId('options'), modelKnobs(), setOption);
  setText('about', MODELS[task][bench.model].about);
  byId('file-note').hidden = bench.source !== 'file';
  document.body.dataset.task = task;
  update();
}

function useSource(name, on = task) {
  Object.assign(benches[on], { source: name, drawn: [], scale: Boolean(SOURCES[on][name].isRaw) });
}

function setPlaying(isPlaying) {
  clearInterval(player);
  player = isPlaying ? setInterval(() => stepBy(1), PLAY_MILLISECONDS) : null;
  setText('play', isPlaying ? 'Pause' : 'Play');
}

function stepBy(change) {
  const steps = Math.max(0, Math.min(LAST_STEP, modelSettings().steps + change));
  if (steps === LAST_STEP) setPlaying(false);
  setOption('steps', steps);
}

function setTask(name) {
  task = name;
  bench = benches[task];
  document.querySelector(`[name=task][value=${task}]`).checked = true;
  setPlaying(false);
  pens.pick(bench.source === 'blank' ? 0 : null);
  mount();
}

async function openFile(given) {
  if (!given) return;
  const { result, problem } = await ask('open', given);
  setText('file-problem', problem && `${given.name}: ${problem}`);
  if (problem) return byId('file-problem').scrollIntoView({ block: 'nearest' });
  file = result;
  filesOpened++;
  const thinning = file.rows > MOST_ROWS ? `, thinned to about ${MOST_ROWS}` : '';
  const notes = [
    `${file.rows} rows${thinning}. Rows with a gap are left out.`,
    objectionTo(file, 'classify'),
  ];
  setText('file-note', notes.join(' '));
  for (const name of Object.keys(TASKS)) {
    benches[name].columns = {};
    useSource(objectionTo(file, name) ? Object.keys(SOURCES[name])[0] : 'file', name);
  }
  setTask(objectionTo(file, task) ? 'regress' : task);
}

function place(values, shares) {
  if (task === 'descend') {
    const [start0, start1] = shares.map((share) => Number((2 * share - 1).toFixed(2)));
    Object.assign(bench.options[bench.model], { start0, start1 });
  } else if (pens.label !== null) {
    const [across, up] = values.map((value) => rounded(value, 6));
    bench.drawn.push(task === 'regress' ? { row: [across], y: up } : { row: [across, up], y: pens.label });
  } else return;
  update();
}

function keepDrawn(count) {
  bench.drawn.length = count;
  update();
}

async function copyCode() {
  try {
    await navigator.clipboard.writeText(byId('code').textContent);
    setText('copy', 'Copied');
    setTimeout(() => setText('copy', 'Copy'), 1500);
  } catch {
    // Without the clipboard, as on a page that is not secure, the reader copies the selection.
    getSelection().selectAllChildren(byId('code'));
  }
}

byId('tasks').onchange = ({ target }) => setTask(target.value);
byId('source').onchange = ({ target }) => {
  useSource(target.value);
  setText('file-problem');
  setTask(task);
};
byId('model').onchange = ({ target }) => {
  Object.assign(bench, { model: target.value, moved: null });
  mount();
};
byId('choose').onclick = () => byId('file').click();
byId('file').onchange = ({ target }) => openFile(target.files[0]).then(() => (target.value = ''));
byId('undo').onclick = () => keepDrawn(bench.drawn.length - 1);
byId('clear').onclick = () => keepDrawn(0);
byId('step').onclick = () => stepBy(1);
byId('back').onclick = () => stepBy(-1);
byId('rewind').onclick = () => stepBy(-LAST_STEP);
byId('play').onclick = () => {
  if (modelSettings().steps === LAST_STEP) stepBy(-LAST_STEP);
  setPlaying(player === null);
};
byId('cancel').onclick = () => follower.cancel();
byId('resume').onclick = () => follower.refresh();
byId('copy').onclick = copyCode;
watchPointer(byId('board'), byId('crosshair'), place);

document.onkeydown = ({ key }) => void (key === 'Escape' && follower.cancel());
document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.toggle('dropping', event.dataTransfer.types.includes('Files'));
};
document.ondragleave = () => document.body.classList.remove('dropping');
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove('dropping');
  openFile(event.dataTransfer.files[0]);
};

setTask(task);
new ResizeObserver(() => follower.refresh()).observe(byId('main'));
