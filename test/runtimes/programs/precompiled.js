// A host that forbids compiling bytes, and hands out compiled modules.
import { readFileSync } from 'node:fs';
import * as library from './library.js';
import { probe } from './probe.js';

const wasmModule = new WebAssembly.Module(readFileSync(new URL(import.meta.resolve('thetaml/kernels.wasm'))));
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct() {
    throw new WebAssembly.CompileError('Wasm code generation disallowed by embedder');
  },
});

const before = library.runtimeInfo().backend;
if (before !== 'js') throw new Error(`Without a module, the backend is ${before}.`);
library.configure({ wasmModule });
console.log(await probe(library));
