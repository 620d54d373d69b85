// What `npm start` runs: cross-validates every family on a table, then saves the best model and uses it again.
//
//   npm start                                  the penguins
//   npm start -- file.csv target               your own table
//   npm start -- file.csv target regression    or `classification`, where the target could be either
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { configure, loadModel, runtimeInfo, TableVectorizer, ThetamlError } from 'thetaml';
import { baselineFor, candidatesFor } from './tour/candidates.js';
import { FOLDS, printLeaderboard, rank } from './tour/leaderboard.js';
import { openTable, UsageError } from './tour/table.js';

const readable = (value) => (typeof value === 'number' ? Number(value.toPrecision(6)) : value);

function describe({ name, target, X, y, task, unlabelled }) {
  const { backend, threads } = runtimeInfo();
  const kind = task === 'classification' ? `${new Set(y).size} classes` : 'a number';
  console.log(`Backend: ${backend}, threads: ${threads}`);
  console.log(
    `${name}: ${X.length} rows of ${Object.keys(X[0]).length} columns. Predicting ${target} (${kind}).`,
  );
  if (unlabelled > 0) console.log(`Rows left out for having no ${target}: ${unlabelled}`);
  const { dropped } = new TableVectorizer().fit(X);
  if (dropped.length > 0) console.log(`Left out as free text or identifiers: ${dropped.join(', ')}`);
}

function saveAndReload({ name, model }, { X, y }) {
  const file = join(mkdtempSync(join(tmpdir(), 'thetaml-')), 'model.bin');
  writeFileSync(file, model.fit(X, y).toBytes());
  console.log(`\n${name}, fitted on every row, is saved in ${file}`);

  const reloaded = loadModel(readFileSync(file));
  for (const row of [0, X.length >> 1, X.length - 1]) {
    const [prediction] = reloaded.predict([X[row]]);
    console.log(`  Row ${row}, from that file: ${readable(prediction)} (truly ${y[row]})`);
  }
}

try {
  const warnings = new Set();
  configure({ onWarning: ({ message }) => warnings.add(message) });

  const table = openTable(process.argv.slice(2));
  describe(table);
  const results = rank(candidatesFor(table), table);
  console.log(`\n${FOLDS}-fold cross-validation. Times cover every fold, vectorising included.\n`);
  printLeaderboard(results, table.task);
  console.log(`\n${baselineFor(table)}`);
  if (results[0].mean === undefined) throw new UsageError('No model could learn this table.');
  saveAndReload(results[0], table);
  for (const warning of warnings) console.log(`\nNote: ${warning}`);
} catch (error) {
  if (!(error instanceof ThetamlError || error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
