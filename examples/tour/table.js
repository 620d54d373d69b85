// The table that the command line names, and what kind of problem it poses.
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { readCsv } from 'thetaml/csv';
import { loadPenguins } from 'thetaml/datasets';

export class UsageError extends Error {}

const TASKS = ['classification', 'regression'];
const MOST_NUMBERED_CLASSES = 12;

/** Numbers are classes if they are whole, few, and each used several times on average. */
function guessTask(y) {
  if (typeof y[0] !== 'number') return 'classification';
  const { size } = new Set(y);
  const areCodes = y.every(Number.isInteger) && size <= Math.min(MOST_NUMBERED_CLASSES, y.length / 3);
  return size === 2 || areCodes ? 'classification' : 'regression';
}

function readText(file) {
  try {
    // npm runs scripts in the package's folder, and says where the user was.
    return new TextDecoder('utf-8', { fatal: true }).decode(
      readFileSync(resolve(process.env.INIT_CWD ?? '.', file)),
    );
  } catch (error) {
    const cause =
      error instanceof TypeError ? 'It is not UTF-8 text. Save it as "CSV UTF-8".' : error.message;
    throw new UsageError(`Cannot read ${file}. ${cause}`);
  }
}

export function openTable([file, target, task, ...rest]) {
  if (file === undefined)
    return { name: 'Penguins', target: 'species', task: 'classification', unlabelled: 0, ...loadPenguins() };
  if (rest.length > 0 || (task !== undefined && !TASKS.includes(task)))
    throw new UsageError(`Usage: npm start -- file.csv target [${TASKS.join(' | ')}]`);

  const { X, y, columns } = readCsv(readText(file), { target });
  if (target === undefined)
    throw new UsageError(`Name the column to predict, after the file: ${Object.keys(columns).join(', ')}.`);
  const known = y.filter((label) => label !== null);
  if (new Set(known).size < 2) throw new UsageError(`There is nothing to learn: ${target} never varies.`);
  return {
    name: basename(file),
    target,
    task: task ?? guessTask(known),
    unlabelled: y.length - known.length,
    X: X.filter((_, row) => y[row] !== null),
    y: known,
  };
}
