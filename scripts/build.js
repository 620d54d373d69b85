// Builds dist/: the kernels as Wasm, then the library with that Wasm and the worker's script inlined.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { rollup } from 'rollup';
import { library, worker } from '../rollup.config.js';

/** The module, followed by an empty custom section named after its hash. */
function withFingerprint(wasm) {
  const fingerprint = createHash('sha256').update(wasm).digest('hex').slice(0, 16);
  const section = Buffer.from([0, fingerprint.length + 1, fingerprint.length, ...Buffer.from(fingerprint)]);
  return { fingerprint, wasm: Buffer.concat([wasm, section]) };
}

function embed(values) {
  const lines = Object.entries(values).map(
    ([name, text]) => `export const ${name} = ${JSON.stringify(text)};\n`,
  );
  writeFileSync('src/runtime/embedded.ts', `// Written by scripts/build.js.\n${lines.join('')}`);
}

const { error } = await asc.main([], { stderr: process.stderr });
if (error) throw error;
const { fingerprint, wasm } = withFingerprint(readFileSync('build/kernels.wasm'));

const workerBuild = worker();
const { output } = await (await rollup(workerBuild)).generate(workerBuild.output);
embed({ wasmBase64: wasm.toString('base64'), wasmFingerprint: fingerprint, workerScript: output[0].code });

const libraryBuild = library();
const bundle = await rollup(libraryBuild);
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
await bundle.write(libraryBuild.output);
await bundle.close();
writeFileSync('dist/kernels.wasm', wasm);
