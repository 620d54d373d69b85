import commonjs from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import typescript from '@rollup/plugin-typescript';
import { relative } from 'node:path';
import { plainEnums } from './scripts/plain-enums.js';

/** The script that each worker runs, as one expression named `thetaml`. */
export const worker = () => ({
  input: 'src/runtime/worker.ts',
  plugins: [typescript({ tsconfig: 'src/runtime/tsconfig.worker.json' })],
  output: { format: 'iife', name: 'thetaml' },
});

/** Like code lies together, where it compresses best. */
const CHUNKS = {
  kernels: /^assembly[\\/].*\.ts$/,
  wasm: /embedded[\\/]wasm\.ts$/,
  core: /^src[\\/](core|runtime)[\\/].*\.ts$/,
};

/** The entry points share chunks, so that there is one runtime and one Matrix. */
export const library = () => ({
  input: {
    index: 'src/index.ts',
    linalg: 'src/linalg/index.ts',
    theory: 'src/theory/index.ts',
    csv: 'src/csv/index.ts',
    plot: 'src/plot/index.ts',
    datasets: 'src/datasets/index.ts',
  },
  plugins: [
    // Papa Parse's browser build runs everywhere, and asks for no Node module.
    nodeResolve({ browser: true }),
    commonjs({ include: /papaparse/ }),
    typescript({
      noEmitOnError: true,
      outDir: 'dist',
      declaration: true,
      declarationDir: 'dist/types',
      transformers: { before: [plainEnums] },
    }),
  ],
  output: {
    dir: 'dist',
    format: 'es',
    chunkFileNames: 'shared-[hash].js',
    minifyInternalExports: false,
    hoistTransitiveImports: false,
    onlyExplicitManualChunks: true,
    manualChunks: (file) => Object.keys(CHUNKS).find((name) => CHUNKS[name].test(relative('.', file))),
  },
});
