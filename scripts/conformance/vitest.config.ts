import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  test: {
    include: ['lib/**/*.conformance.test.ts'],
    // The files share one server, and a long run has no natural end.
    fileParallelism: false,
    testTimeout: 0,
    maxConcurrency: 16,
    hookTimeout: 120_000,
  },
});
