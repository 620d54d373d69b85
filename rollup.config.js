import commonjs from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import typescript from '@rollup/plugin-typescript';
import { plainEnums } from './scripts/plain-enums.js';

/** The script that each worker runs, as one expression named `thetaml`. */
export const worker = () => ({
  input: 'src/runtime/worker.ts',
  plugins: [typescript({ tsconfig: 'src/runtime/tsconfig.worker.json' })],
  output: { format: 'iife', name: 'thetaml' },
});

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
  },
});
