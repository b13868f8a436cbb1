import AxeBuilder from '@axe-core/playwright';
import type { BrowserContext, Locator, Page } from '@playwright/test';
import { serveCrdlog, type TestServer } from '../../lib/cli/testing/processes';
import { toYaml } from '../../lib/crd/yaml';
import { INTEGER, object, STRING, widget, widgetVersion } from '../../lib/rules/example';
import { createRepository } from '../../lib/sources/git/testing/repository';
import { test as base, expect } from '../support/fixtures';

const storage = object(
  {
    accessMode: STRING,
    className: STRING,
    iops: INTEGER,
    mountPath: STRING,
    retain: { type: 'boolean' },
    size: STRING,
  },
  { description: 'Where a widget keeps its data between restarts.' },
);

/** Enough fields between the first change and the last that the tree must scroll and cannot draw them all. */
const options = object(Object.fromEntries(Array.from({ length: 1500 }, (_, index) => [`option${index}`, STRING])));

const first = {
  disk: storage,
  host: { ...STRING, description: 'The public name of the widget.' },
  options,
  replicas: INTEGER,
  zones: { type: 'array', items: STRING },
};
const second = { ...first, zones: object({ include: first.zones }) };
const { disk, ...kept } = second;
const third = {
  ...kept,
  host: { ...STRING, description: 'The internal name of the widget. <img src="https://example.com/x.png">' },
  paused: { type: 'boolean' },
  volume: disk,
};

const GADGET = { names: { kind: 'Gadget', plural: 'gadgets' } };
const gadgetV1 = widgetVersion('v1', { storage: true });
const oldGadget = widget(undefined, { ...GADGET, versions: [gadgetV1] });
const newGadget = widget(undefined, {
  ...GADGET,
  versions: [gadgetV1, widgetVersion('v2', {}, object({ size: STRING }))],
  conversion: {
    strategy: 'Webhook',
    webhook: { conversionReviewVersions: ['v1'], clientConfig: { service: { namespace: 'gadgets', name: 'convert' } } },
  },
});

export const OLD_CRD = toYaml(widget(object({ ...first, options: STRING })));
export const NEW_CRD = toYaml(widget(object({ ...third, options: STRING })));

/** Its tags have slashes, as some projects' do. */
export const COMPARISON = '/p/widgets/compare/stable/v1.0.0...stable/v1.2.0';

export const test = base.extend<object, { widgets: TestServer }>({
  widgets: [
    async ({ browserName: _ }, use) => {
      const { path } = createRepository({
        'stable/v1.0.0': { 'crds/all.yaml': [widget(object(first)), oldGadget] },
        'stable/v1.1.0': { 'crds/all.yaml': [widget(object(second)), oldGadget] },
        'stable/v1.2.0': { 'crds/all.yaml': [widget(object(third)), newGadget] },
      });
      const server = await serveCrdlog();
      expect(server.crdlog('add', path)).toMatchObject({ code: 0 });
      await use(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  baseURL: ({ widgets }, use) => use(widgets.url),
});

export { expect };

export const row = (page: Page, path: string): Locator =>
  page.getByRole('treeitem', { name: new RegExp(`^${path.replaceAll('.', '\\.')}, `) });

/** An entry of the navigator's list of changes. */
export const change = (page: Page, text: string): Locator =>
  page.getByRole('list', { name: 'Changes' }).getByRole('link').filter({ hasText: text });

/**
 * The tree once it has taken over from the rows that came with the page. Those come twice, for two widths, and until
 * the style sheet has arrived a search by role alone finds both.
 */
export const liveTree = (page: Page): Locator => page.getByRole('tree').and(page.locator('[aria-activedescendant]'));

export async function openTree(page: Page, url = COMPARISON): Promise<void> {
  await page.goto(url);
  await expect(liveTree(page)).toBeVisible();
}

export const tab = (page: Page, name: string): Locator =>
  page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name });

/** Presses a copy button, and answers with what it copied. */
export async function copyWith(button: Locator): Promise<string> {
  await button.click();
  await expect(button).toHaveAttribute('title', 'Copied');
  return button.page().evaluate(() => navigator.clipboard.readText());
}

export async function pasteInto(editor: Locator, text: string): Promise<void> {
  const page = editor.page();
  await editor.click();
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press('ControlOrMeta+V');
}

export async function seriousViolations(page: Page): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/** Everything that the page and its workers send. */
export function recordRequests(context: BrowserContext): string[] {
  const sent: string[] = [];
  context.on('request', (request) =>
    sent.push([request.method(), request.url(), request.postData(), ...Object.values(request.headers())].join(' ')),
  );
  return sent;
}
