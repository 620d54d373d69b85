import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Missing } from '../harness/outcome.js';
import { cached } from './cached.js';

const HOLD_OUT_EVERY = 5;

const isNumeric = (cell) => !Number.isNaN(Number(cell));

/** The contents of a file, gzipped or not, in the folder that THETAML_DATA names. */
export function readBytes(file) {
  const folder = process.env.THETAML_DATA;
  if (!folder) throw new Missing(`set THETAML_DATA to a folder that holds ${file}`);
  const path = join(folder, file);
  if (!existsSync(path)) throw new Missing(`THETAML_DATA holds no ${file}`);
  const bytes = readFileSync(path);
  return file.endsWith('.gz') ? gunzipSync(bytes) : bytes;
}

/** The cells of an unquoted CSV file. */
function readCells(file) {
  return String(readBytes(file))
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
}

/** Numbers as they are, and names as their place in sorted order. */
function encodeTarget(cells) {
  if (cells.every(isNumeric)) return cells.map(Number);
  const names = [...new Set(cells)].sort();
  return cells.map((cell) => names.indexOf(cell));
}

/** Each row's numeric columns as `x`, with NaN for an empty cell, and its target as `y`. */
const readExamples = cached((file, target) => {
  const [header, ...lines] = readCells(file);
  const targetColumn = header.indexOf(target);
  if (targetColumn < 0) throw new Missing(`${file} has no column ${target}`);

  const features = [...header.keys()].filter(
    (column) => column !== targetColumn && lines.every((cells) => isNumeric(cells[column])),
  );
  const targets = encodeTarget(lines.map((cells) => cells[targetColumn]));
  return lines.map((cells, row) => ({
    x: features.map((column) => (cells[column] === '' ? NaN : Number(cells[column]))),
    y: targets[row],
  }));
});

function stack(examples) {
  const cols = examples[0].x.length;
  const X = new Float64Array(examples.length * cols);
  examples.forEach(({ x }, row) => X.set(x, row * cols));
  return { rows: examples.length, cols, X, y: Float64Array.from(examples, ({ y }) => y) };
}

/**
 * A table's complete rows. They serve as the test rows too: the best training score is unique even where
 * the best coefficients are not.
 * @returns {import('../workloads/index.js').Data}
 */
export function completeTable(file, target) {
  const table = stack(readExamples(file, target).filter(({ x }) => !x.includes(NaN)));
  return { ...table, XTest: table.X, yTest: table.y };
}

/**
 * A table with its missing values, and every fifth row held out.
 * @returns {import('../workloads/index.js').Data}
 */
export function heldOutTable(file, target) {
  const examples = readExamples(file, target);
  const test = stack(examples.filter((_, row) => row % HOLD_OUT_EVERY === 0));
  return { ...stack(examples.filter((_, row) => row % HOLD_OUT_EVERY > 0)), XTest: test.X, yTest: test.y };
}

/**
 * A file for the contenders to parse themselves: its bytes as `csv`, and the target of each line as `y`.
 * @returns {import('../workloads/index.js').Data}
 */
export function unparsedTable(file, target) {
  const [header, ...lines] = readCells(file);
  const y = Float64Array.from(encodeTarget(lines.map((cells) => cells[header.indexOf(target)])));
  return { rows: lines.length, cols: header.length - 1, csv: readBytes(file), y };
}
