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
  },
});
