import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Missing } from '../harness/outcome.js';

/** The cells of an unquoted CSV file, gzipped or not, in the folder that THETAML_DATA names. */
function readCells(file) {
  const folder = process.env.THETAML_DATA;
  if (!folder) throw new Missing(`set THETAML_DATA to a folder that holds ${file}`);
  const path = join(folder, file);
  if (!existsSync(path)) throw new Missing(`THETAML_DATA holds no ${file}`);
  const bytes = readFileSync(path);
  const text = String(file.endsWith('.gz') ? gunzipSync(bytes) : bytes);
  return text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
}

/**
 * A table's numeric columns and complete rows. They serve as the test rows too: the best training score
 * is unique even where the best coefficients are not.
 * @returns {import('../workloads.js').Data}
 */
export function realTable(file, target) {
  const [header, ...lines] = readCells(file);
  const targetColumn = header.indexOf(target);
  if (targetColumn < 0) throw new Missing(`${file} has no column ${target}`);

  const isNumeric = (column) => lines.every((cells) => !Number.isNaN(Number(cells[column])));
  const features = [...header.keys()].filter((column) => column !== targetColumn && isNumeric(column));
  const used = [...features, targetColumn];
  const complete = lines.filter((cells) => used.every((column) => cells[column] !== ''));

  const X = Float64Array.from(complete.flatMap((cells) => features.map((column) => Number(cells[column]))));
  const y = Float64Array.from(complete, (cells) => Number(cells[targetColumn]));
  return { rows: y.length, cols: features.length, X, y, XTest: X, yTest: y };
}
