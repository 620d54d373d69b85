import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { installIn } from '../runtimes/support/install.js';
import { REPOSITORY, rootTool, run } from '../runtimes/support/processes.js';
import { examplesIn } from '../../scripts/markdown.js';

const inScratch = (name) => join(inject('scratch'), name);
const origin = inScratch('origin');

/** A repository of the files as they are now, committed or not. */
beforeAll(async () => {
  const { stdout } = await run(
    ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    REPOSITORY,
  );
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(REPOSITORY, name))))
    cpSync(join(REPOSITORY, file), join(origin, file));
  const git = [
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const command of ['init', 'add .', 'commit --quiet --message=test'])
    await run([...git, ...command.split(' ')], origin);
});

describe.each([
  ['the tarball', () => inject('tarball')],
  ['a git URL', () => `git+${pathToFileURL(origin)}`],
])('installed in an empty folder from %s', (name, source) => {
  const folder = inScratch(name);
  beforeAll(async () => {
    await installIn(folder, source());
    const [{ code }] = examplesIn('README.md');
    for (const file of ['example.js', 'example.ts']) writeFileSync(join(folder, file), code);

    const { exports } = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8'));
    const entries = Object.keys(exports).filter((path) => exports[path].types);
    const imports = entries.map((path, i) => `export * as entry${i} from 'thetaml${path.slice(1)}';`);
    const misuse = `// @ts-expect-error\nnew (await import('thetaml')).LinearRegression({ solver: 'guess' });`;
    writeFileSync(join(folder, 'entries.ts'), [...imports, misuse].join('\n'));
  });

  test("the README's first example runs", async () => {
    expect(await run([process.execPath, 'example.js'], folder)).toEqual({
      stdout: expect.stringMatching(/\S/),
      stderr: '',
    });
  });

  test("every entry point's types need neither the DOM's nor another package's", async () => {
    const flags = ['--noEmit', '--strict', '--module', 'NodeNext', '--lib', 'ESNext', '--types', ''];
    // The one name that they take from the host, which Node's types also declare.
    writeFileSync(join(folder, 'host.d.ts'), 'interface AbortSignal {}');
    expect((await run([rootTool('tsc'), ...flags, 'entries.ts', 'host.d.ts'], folder)).stdout).toBe('');
  });

  test.each([
    ['NodeNext', 'NodeNext'],
    ['Bundler', 'ESNext'],
  ])(
    'the example and every entry point pass strict TypeScript with %s resolution',
    async (resolution, module) => {
      const strictly = ['--noEmit', '--strict', '--skipLibCheck', 'false', '--target', 'ES2022'];
      const modules = ['--module', module, '--moduleResolution', resolution];
      const { stdout } = await run(
        [rootTool('tsc'), ...strictly, ...modules, 'example.ts', 'entries.ts'],
        folder,
      );
      expect(stdout).toBe('');
    },
  );
});

test('on a fresh clone, npm start alone ranks the families on the penguins', async () => {
  const clone = inScratch('clone');
  await run(['git', 'clone', '--quiet', origin, clone]);
  const { stdout } = await run(['npm', 'start'], clone);
  expect(stdout).toContain('Backend: wasm');
  expect(stdout).toMatch(/Logistic regression +0\.9\d\d ± .* ms/);
  expect(stdout).not.toContain('failed');
  expect(stdout).toContain('from that file: Gentoo (truly Gentoo)');
});

test('publint has nothing to say', async () => {
  const { stdout } = await run(
    [rootTool('publint'), 'run', inject('tarball'), '--strict'],
    inject('scratch'),
  );
  expect(stdout).toContain('All good');
});

test('the types resolve for ESM and for bundlers', async () => {
  const flags = [
    '--profile',
    'esm-only',
    '--exclude-entrypoints',
    'kernels.wasm',
    '--no-definitely-typed',
    '--format=ascii',
  ];
  const { stdout } = await run([rootTool('attw'), inject('tarball'), ...flags], inject('scratch'));
  expect(stdout).toMatch(/node16 \(from ESM\)\W+🟢/);
});
