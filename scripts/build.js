// Builds dist/: the kernels as Wasm, then the library with that Wasm and the worker's script inlined.
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { rollup } from 'rollup';
import { library } from '../rollup.config.js';
import './embed.js';

const libraryBuild = library();
const bundle = await rollup(libraryBuild);
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
await bundle.write(libraryBuild.output);
await bundle.close();
copyFileSync('build/kernels.wasm', 'dist/kernels.wasm');
