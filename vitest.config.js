import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The portable twin of a machine file wins, as `moduleSuffixes` makes it for tsc.
  resolve: { extensions: ['.portable.ts', '.ts', '.js'] },
  test: {
    include: ['test/**/*.test.ts'],
    // These need browsers, other runtimes or the network; .ci/run runs them.
    exclude: ['test/runtimes/**', 'test/package/**'],
    setupFiles: ['test/support/setup.ts'],
    isolate: false,
    testTimeout: 60_000,
    coverage: {
      // The fallback runs the kernels as TypeScript. The Wasm half of the machine layer cannot be traced.
      include: ['src/**/*.ts', 'assembly/**/*.ts'],
      exclude: ['src/runtime/embedded/**', 'assembly/machine/!(*.portable).ts', '**/*.d.ts'],
      reporter: ['text-summary', 'json-summary', 'html'],
      thresholds: { lines: 95 },
    },
  },
});
