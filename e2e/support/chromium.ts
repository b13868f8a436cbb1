import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from '@playwright/test';
import which from 'which';

function findChromium(): string | undefined {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].map((name) => which.sync(name, { nothrow: true }));
  return [process.env.CHROMIUM_PATH, ...onPath, chromium.executablePath()].find(
    (path): path is string => Boolean(path) && existsSync(path as string),
  );
}

function installChromium(): void {
  const run = (program: string, ...args: string[]): unknown =>
    spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  if (process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true })) {
    run('apt-get', 'update');
    run('apt-get', 'install', '--yes', '--no-install-recommends', 'chromium', 'fonts-liberation');
  }
  if (!findChromium())
    run(process.execPath, createRequire(import.meta.url).resolve('@playwright/test/cli'), 'install', 'chromium');
}

/** The browser for the tests: one that is here already, or else one that this installs. */
export function ensureChromium(): string {
  if (!findChromium()) installChromium();
  const path = findChromium();
  if (path) return path;
  throw new Error(
    'The browser tests need Chromium, and installing it failed. Install it with your package manager ' +
      '(`sudo apt-get install chromium`) or with `npx playwright install chromium`, or set CHROMIUM_PATH.',
  );
}
