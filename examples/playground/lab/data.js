// The points of an experiment: made, split, and joined by those that were drawn.
import { InputError, readCsv, trainTestSplit } from '../library.js';
import { SOURCES } from '../menu/sources.js';
import { MOST_CLASSES, TASKS } from '../menu/tasks.js';
import { bodyOf, constants, literal } from './code.js';

const MOST_BYTES = 50e6;
const FEWEST_ROWS = 4;
const BLANK_RANGE = [-3, 3];

let file = null;

/** Keeps a file's records, unless it is refused. Returns its columns that can serve as numbers and as labels. */
export async function openFile(given) {
  if (given.size > MOST_BYTES) throw new InputError(`The playground reads up to ${MOST_BYTES / 1e6} MB.`);
  const { X: records, columns } = readCsv(await given.text());
  const keys = Object.keys(columns);
  const numbers = keys.filter((key) => columns[key] === 'number');
  if (numbers.length < 2)
    throw new InputError(`The playground needs two columns of numbers, and this file has ${numbers.length}.`);
  const labels = keys.filter((key) => {
    const { size } = new Set(records.map((record) => record[key]).filter((cell) => cell !== null));
    return columns[key] !== 'date' && size >= 2 && size <= MOST_CLASSES;
  });
  file = { name: given.name, records };
  return { name: given.name, rows: records.length, numbers, labels };
}

function rangeOf(values) {
  if (values.length === 0) return BLANK_RANGE;
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = 0.08 * (high - low || Math.abs(low) || 1);
  return [low - margin, high + margin];
}

function splitOf(X, y, isBlank) {
  if (isBlank)
    return {
      parts: { XTrain: [], XTest: [], yTrain: [], yTest: [] },
      code: ['const [XTrain, XTest, yTrain, yTest] = [[], [], [], []];'],
    };
  if (X.length < FEWEST_ROWS)
    throw new InputError(`These columns need ${FEWEST_ROWS} rows without a gap, and have ${X.length}.`);
  return {
    parts: trainTestSplit(X, y, { testSize: 0.25 }),
    code: ['const { XTrain, XTest, yTrain, yTest } = trainTestSplit(X, y, { testSize: 0.25 });'],
  };
}

/** Every fourth drawn point is held out, so that a new one never moves the others. */
function addDrawn({ parts, code }, drawn) {
  const add = (part, points) => {
    if (points.length === 0) return;
    const columns = { [`X${part}`]: points.map(({ row }) => row), [`y${part}`]: points.map(({ y }) => y) };
    for (const [name, values] of Object.entries(columns)) {
      parts[name].push(...values);
      code.push(`${name}.push(${values.map(literal).join(', ')});`);
    }
  };
  const isHeldOut = (i) => i % 4 === 3;
  add(
    'Train',
    drawn.filter((_, i) => !isHeldOut(i)),
  );
  add(
    'Test',
    drawn.filter((_, i) => isHeldOut(i)),
  );
}

/** The train and test parts, the axes that hold them, and the code that makes them. */
export function prepare(task, { name, settings, drawn }) {
  const source = SOURCES[task][name];
  const [isFile, isBlank] = [name === 'file', name === 'blank'];
  const values = { ...settings, ...source.fixed };
  const { X, y } = source.make({ ...values, records: file?.records });
  const split = splitOf(X, y, isBlank);
  addDrawn(split, drawn);

  const isPlane = TASKS[task].features === 2;
  const usualAxes = isPlane ? ['x₁', 'x₂'] : ['x', 'y'];
  const [xLabel, yLabel] = isFile ? [...settings.features, settings.target] : (source.axes ?? usualAxes);
  const reading = isFile ? [`const records = readCsv(readFileSync(${literal(file.name)}, 'utf8')).X;`] : [];
  return {
    ...split.parts,
    axes: {
      xLabel,
      yLabel,
      xRange: rangeOf(X.map((row) => row[0])),
      yRange: rangeOf(isPlane ? X.map((row) => row[1]) : y),
    },
    code: [...reading, ...constants(values), ...(isBlank ? [] : bodyOf(source.make)), ...split.code],
  };
}
