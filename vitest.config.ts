import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('.', import.meta.url)) } },
  test: {
    include: ['{lib,components,app}/**/*.test.{ts,tsx}'],
    exclude: ['**/*.conformance.test.ts'],
    // Many tests run real git and real processes on small machines.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
