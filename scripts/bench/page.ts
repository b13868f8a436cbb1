import { type Browser, chromium, type Page } from '@playwright/test';
import { ensureChromium } from '../../e2e/support/chromium';
import { httpBackend } from '../../lib/client/http';
import { links } from '../../lib/history/links';
import type { Report } from '../../lib/report/types';
import type { BenchContext, Row } from './row';
import { withServer } from './server';

const LOADS = 11;
const VIEWPORT = { width: 1440, height: 900 };

/**
 * Notes the end of the first frame that has the selected row in the window. It is there from the start, as a script
 * that is sent in during the load would itself hold the page up.
 */
const WATCH_FOR_ROW = `requestAnimationFrame(function look() {
  const box = document.querySelector('[role=treeitem][aria-selected=true]')?.getBoundingClientRect();
  if (box?.height && box.top >= 0 && box.top < innerHeight) setTimeout(() => performance.mark('row'));
  else requestAnimationFrame(look);
})`;

/** Milliseconds from the start of a navigation, with an empty browser cache, to a frame that shows the worst change's row. */
async function timeToFirstChange(browser: Browser, url: string): Promise<number> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.addInitScript(WATCH_FOR_ROW);
  // A new window keeps both cores busy for a moment, which is no part of a navigation.
  await page.waitForTimeout(1000);
  await page.goto(url, { waitUntil: 'networkidle' });
  const milliseconds = await page.evaluate(() =>
    Math.max(
      ...['row', 'first-contentful-paint'].map(
        (name) => performance.getEntriesByName(name)[0]?.startTime ?? Number.NaN,
      ),
    ),
  );
  await page.close();
  return milliseconds;
}

/** The bytes of every script file so far, as they came over the wire. */
const scriptBytes = (page: Page): Promise<number> =>
  page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => new URL(name).pathname.endsWith('.js'))
      .reduce((bytes, { encodedBodySize }) => bytes + encodedBodySize, 0),
  );

/** Scrolls a screen at a time to the tree's end. Browsers report no task under 50 ms, so 0 means that all were shorter. */
const longestTaskWhileScrolling = (page: Page): Promise<number> =>
  page.getByRole('tree').evaluate(async (tree) => {
    const durations = [0];
    const observer = new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map((task) => task.duration)),
    );
    observer.observe({ type: 'longtask' });
    while (tree.scrollTop + tree.clientHeight < tree.scrollHeight - 1) {
      tree.scrollBy(0, tree.clientHeight);
      await new Promise(requestAnimationFrame);
    }
    await new Promise((resolve) => setTimeout(resolve, 200));
    return Math.max(...durations, ...observer.takeRecords().map((task) => task.duration));
  });

async function measurePage(browser: Browser, origin: string, { project, from, to }: BenchContext): Promise<Row[]> {
  const path = links.compare(project, from, to);
  const report: Report = await httpBackend(origin).report(project, from, to);
  const [largest] = report.definitions.toSorted((a, b) => (b.next?.applySize ?? 0) - (a.next?.applySize ?? 0));

  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.goto(origin + links.compare(project, from, to, { crd: largest?.name }));
  // The rows that come with the page are busy until the live tree replaces them.
  await page.locator('[role=tree]:not([aria-busy])').waitFor();
  await page.getByRole('button', { name: 'Expand all' }).click();
  await page.getByRole('tree').press('Home');
  await page.waitForLoadState('networkidle');
  const longestTask = await longestTaskWhileScrolling(page);
  const bytes = await scriptBytes(page);
  await page.close();

  const times: number[] = [];
  for (let load = 0; load < LOADS; load++) times.push(await timeToFirstChange(browser, origin + path));
  const median = times.sort((a, b) => a - b)[Math.floor(LOADS / 2)] ?? Number.NaN;
  return [
    { work: 'Compare page: the tree’s first changed row on screen', value: median, unit: 'ms', limit: 500 },
    { work: 'Compare page: longest task while scrolling the opened tree', value: longestTask, unit: 'ms', limit: 100 },
    { work: 'Compare page: compressed script before Monaco', value: bytes / 1000, unit: 'KB', limit: 250 },
  ];
}

export async function measure(context: BenchContext): Promise<Row[]> {
  const browser = await chromium.launch({ executablePath: ensureChromium() });
  try {
    return await withServer(context, (origin) => measurePage(browser, origin, context));
  } finally {
    await browser.close();
  }
}
