import { defineConfig } from '@playwright/test';
import { ensureChromium } from './e2e/support/chromium';

/** One walk through each main page. `npm test` runs only these, to stay under ten minutes. */
const CORE = ['compare/report', 'compare/check', 'explore/history', 'explore/share'].map((name) => `${name}.spec.ts`);

export default defineConfig({
  testDir: 'e2e',
  projects: [
    { name: 'core', testMatch: CORE },
    { name: 'rest', testMatch: '*.spec.ts', testIgnore: CORE },
  ],
  // The server, its ingest and the browser share a small machine.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: ensureChromium() },
  },
});
