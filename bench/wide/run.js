// The wide benchmark: every estimator and function beside scikit-learn's, through each call, on tables of many shapes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { contenders } from '../contenders.js';
import { withScratchFolder, writeArrays } from '../harness/exchange.js';
import { prepareLauncher } from '../harness/launchers.js';
import { attempt } from '../harness/outcome.js';
import { benchPath } from '../harness/paths.js';
import { runForJson } from '../harness/process.js';
import { renderWide } from './report.js';
import { makeTable, shapes, suits } from './shapes.js';
import { families } from './subjects.js';

/** A call is repeated `minCalls` times and for `budgetMs`, unless it takes `slowMs`. The first has longer, to warm up. */
const rule = { minCalls: 3, budgetMs: 25, firstBudgetMs: 150, slowMs: 400, singleRows: 100 };

const usage = `Usage: npm run bench:wide -- [family or name...] [options]

  families        ${Object.keys(families).join(', ')}
  --shapes a,b    ${Object.keys(shapes).join(', ')} (default: all)
  --seed N        for other tables of the same shapes
  --json FILE     also write the results as JSON
  --against FILE  take scikit-learn's times from such a file, and time only thetaml`;

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { shapes: text, seed: text, json: text, against: text, help: { type: 'boolean' } },
});
const everything = Object.values(families).flat();
const named = positionals.flatMap((word) => families[word] ?? everything.find(({ name }) => name === word));
const shapeNames = values.shapes?.split(',') ?? Object.keys(shapes);
if (values.help || named.includes(undefined) || !shapeNames.every((shape) => shape in shapes)) {
  console.log(usage);
  process.exit(values.help ? 0 : 2);
}

async function timeTheirs(jobs, shape) {
  if (values.against) {
    const earlier = JSON.parse(readFileSync(values.against, 'utf8')).filter(
      (result) => result.shape === shape,
    );
    return jobs.map(({ subject }) => earlier.find(({ name }) => name === subject.name)?.theirs ?? {});
  }
  const { command, env } = await prepareLauncher(contenders.find(({ id }) => id === 'sklearn-mt'));
  return runForJson(command, [benchPath('wide/theirs.py'), JSON.stringify(jobs)], { env });
}

const timeShape = (subjects, shape) =>
  withScratchFolder(async (scratch) => {
    const jobs = subjects.map((subject) => {
      const { arrays, ...table } = makeTable(subject, shape, Number(values.seed ?? 1));
      const folder = join(scratch, subject.name);
      writeArrays(folder, arrays);
      return { subject, table, rule, folder };
    });
    const theirs = await timeTheirs(jobs, shape);
    const results = [];
    for (const [i, job] of jobs.entries()) {
      const ours = await attempt(() =>
        runForJson(process.execPath, [benchPath('wide/ours.js'), JSON.stringify(job)], { limitSeconds: 60 }),
      );
      results.push({ name: job.subject.name, shape, ours, theirs: theirs[i] });
    }
    return results;
  });

const results = [];
for (const shape of shapeNames) {
  console.error(shape);
  const subjects = (named.length > 0 ? named : everything).filter((subject) => suits(subject, shape));
  if (subjects.length > 0) results.push(...(await timeShape(subjects, shape)));
}
console.log(renderWide(results));
if (values.json) writeFileSync(values.json, `${JSON.stringify(results)}\n`);
