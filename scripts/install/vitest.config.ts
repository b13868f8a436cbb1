import { defineConfig } from 'vitest/config';

export default defineConfig({
  // An install from git fetches every development dependency and builds the dashboard.
  test: { include: ['scripts/install/*.test.ts'], testTimeout: 180_000, hookTimeout: 1_200_000 },
});
