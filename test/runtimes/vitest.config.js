// The tests of the packed and installed package: `npm run test:built`.
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: join(import.meta.dirname, '../..'),
  test: {
    include: ['test/{runtimes,package}/*.test.ts'],
    globalSetup: ['test/runtimes/support/install.ts'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
