// Compiles each kit of kernels to Wasm, and writes src/runtime/embedded/: the kits and the worker's script, inlined.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { rollup } from 'rollup';
import { worker } from '../rollup.config.js';
import { toWasmText } from '../src/runtime/wasm-text.ts';

/** The kits share one memory, and each keeps its constants in a slot of its own, below the engine's heap. */
const SLOT_BYTES = 16_384;
const SLOTS = 16;

const hashOf = (content) => createHash('sha256').update(content).digest('hex').slice(0, 16);

/**
 * asc's shrink level 1 spares the tables of `Math.log`, but hardly inlines. So this optimises for speed first, as
 * level 0 would, except that functions with loops stay apart: copies of them add a tenth to the code.
 */
const inlineFirst = {
  afterCompile(module) {
    // Folds offsets into loads and stores, which asc forgoes once a memory base is given.
    binaryen.setLowMemoryUnused(true);
    binaryen.setOptimizeLevel(3);
    binaryen.setShrinkLevel(0);
    binaryen.setAlwaysInlineMaxSize(12);
    binaryen.setFlexibleInlineMaxSize(70);
    binaryen.setOneCallerInlineMaxSize(200);
    binaryen.setAllowInliningFunctionsWithLoops(false);
    module.optimize();
  },
};

/** The file, and those that it imports. */
function sourcesOf(file, found = new Map()) {
  if (found.has(file)) return found;
  found.set(file, readFileSync(file, 'utf8'));
  for (const [, path] of found.get(file).matchAll(/from '(\.[^']*)'/g))
    sourcesOf(join(dirname(file), `${path}.ts`), found);
  return found;
}

/** The Wasm of `entry`, compiled unless build/ has it from the same sources and settings. */
async function compile(entry, slot) {
  const settings = ['asconfig.json', 'package.json', 'scripts/embed.js'].map((file) => readFileSync(file));
  const outFile = `build/${hashOf([slot, ...settings, ...sourcesOf(entry)].join())}.wasm`;
  if (!existsSync(outFile)) {
    const place = ['--memoryBase', slot * SLOT_BYTES + 1024, '--lowMemoryLimit', (slot + 1) * SLOT_BYTES];
    const { error } = await asc.main([entry, '--outFile', outFile, ...place.map(String)], {
      stderr: process.stderr,
      transforms: [inlineFirst],
    });
    if (error) throw error;
  }
  return readFileSync(outFile);
}

function embed(name, ...lines) {
  const text = ['// Written by scripts/embed.js.', ...lines, ''].join('\n');
  writeFileSync(`src/runtime/embedded/${name}.ts`, text);
}

const folders = readdirSync('assembly').filter((name) => existsSync(`assembly/${name}/index.ts`));
const kits = [['base', 'assembly/index'], ...folders.map((name) => [name, `assembly/${name}/index`])];
if (kits.length > SLOTS) throw new Error(`There is room for ${SLOTS} kits.`);

rmSync('src/runtime/embedded', { recursive: true, force: true });
for (const folder of ['src/runtime/embedded', 'build']) mkdirSync(folder, { recursive: true });

// The kits' Wasm lies side by side, where gzip finds what they share.
const wasmLines = [];
for (const [slot, [name, entry]] of kits.entries()) {
  const wasm = await compile(`${entry}.ts`, slot);
  wasmLines.push(`export const ${name}Wasm = '${toWasmText(wasm)}' as string;`);
  embed(
    name,
    `import * as kernels from '../../../${entry}.js';`,
    `import { defineKit } from '../kit.js';`,
    `import { ${name}Wasm } from './wasm.js';`,
    '/** @internal */',
    `export const ${name}Kit = /* @__PURE__ */ defineKit(kernels, ${name}Wasm);`,
  );
}
embed('wasm', ...wasmLines);

// Every kit in one module, for hosts that forbid compiling bytes. An empty section named after its hash marks it.
writeFileSync('build/kernels.ts', kits.map(([, entry]) => `export * from '../${entry}';\n`).join(''));
const whole = await compile('build/kernels.ts', 0);
const fingerprint = hashOf(whole);
const section = Buffer.from([0, fingerprint.length + 1, fingerprint.length, ...Buffer.from(fingerprint)]);
writeFileSync('build/kernels.wasm', Buffer.concat([whole, section]));
embed('fingerprint', `export const wasmFingerprint = '${fingerprint}';`);

const workerBuild = worker();
const { output } = await (await rollup(workerBuild)).generate(workerBuild.output);
embed('worker', `export const workerScript = ${JSON.stringify(output[0].code.replace(/^ +/gm, ''))};`);
