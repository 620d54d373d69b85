// Packs the package, and installs it in an empty folder beside copies of the test programs and the examples.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REPOSITORY, run } from './processes.js';

/** Makes `folder` a project that depends on thetaml from `source`. */
export async function installIn(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  await run(['npm', 'install', '--no-audit', '--no-fund', source], folder);
}

export default async function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), 'thetaml-'));
  const pack = ['npm', 'pack', '--ignore-scripts', '--silent', '--pack-destination', scratch];
  const tarball = join(scratch, (await run(pack, REPOSITORY)).stdout.trim().split('\n').at(-1));
  const project = join(scratch, 'project');
  await installIn(project, tarball);
  cpSync(join(import.meta.dirname, '../programs'), project, { recursive: true });
  cpSync(join(REPOSITORY, 'examples'), join(project, 'examples'), { recursive: true });
  for (const [name, path] of Object.entries({ scratch, tarball, project })) provide(name, path);
  return () => rmSync(scratch, { recursive: true, force: true });
}
