import { describe, expect, inject, test } from 'vitest';
import { run, RUNTIMES } from './support/processes.js';
import { expectReport, FALLBACK, THREADED } from './support/reports.js';

/** The output of a program that exits by itself and writes no error. */
async function outputOf(command, harmless = /^$/) {
  const { stdout, stderr } = await run(command, inject('project'), { seconds: 60 });
  expect(stderr.replace(harmless, '')).toBe('');
  return stdout;
}

describe.each(Object.entries(RUNTIMES))('%s', (_, runtime) => {
  test('an import with no flags gives Wasm and threads, and the process exits', async () => {
    expectReport(await outputOf([...runtime, 'imported.js']), THREADED);
  });
});

describe('Node', () => {
  const [node] = RUNTIMES.Node;

  test.each([
    ['require works like import', 'required.cjs'],
    ["threads work inside a user's own worker", 'in-node-worker.js'],
    ['a given wasmModule serves where compiling is forbidden', 'precompiled.js'],
  ])('%s', async (_, program) => {
    expectReport(await outputOf([node, program]), THREADED);
  });

  test('--jitless falls back to TypeScript', async () => {
    expectReport(
      await outputOf([node, '--jitless', 'imported.js'], /^Warning: disabling flag.*\n/gm),
      FALLBACK,
    );
  });

  test('where the permission model forbids workers, the caller does all the work', async () => {
    const output = await outputOf([
      node,
      '--permission',
      '--allow-fs-read=*',
      '--no-warnings',
      'without-workers.js',
    ]);
    expectReport(output, { ...THREADED, workersHelped: false });
  });

  test('workers start under flags that only suit the main script', async () => {
    const flags = ['--input-type=module', '--disallow-code-generation-from-strings', '--eval'];
    expectReport(await outputOf([node, ...flags, 'await import("./imported.js")']), THREADED);
  });
});

test("the Node example's restored model has scikit-learn's R²", async () => {
  expect(await outputOf([process.execPath, 'examples/node.js'])).toContain('0.5126');
});

test("the Deno example reaches scikit-learn's R² with no permission", async () => {
  expect(await outputOf([...RUNTIMES.Deno, 'examples/deno.ts'])).toMatch(
    /step 0: cost[^]*R² after \d+ steps: 0.5177/,
  );
});
