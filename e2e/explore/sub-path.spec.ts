import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { serveCrdlog } from '../../lib/cli/testing/processes';
import { liveTree, row, tab } from '../compare/widgets';
import { expect, test } from '../support/fixtures';

test.use({ baseURL: undefined });

test('the server works behind a proxy that gives it only a sub-path', async ({ page }) => {
  let upstream = '';
  const strays: string[] = [];
  const proxy = createServer((incoming, response) => {
    const { url, method, headers } = incoming;
    if (!/^\/tools\/crds($|[/?])/.test(url)) return strays.push(url) && response.writeHead(404).end();
    const passed = request(upstream + url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(passed.on('error', () => response.destroy()));
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const site = `http://127.0.0.1:${proxy.address().port}/tools/crds`;
  const token = 'a-token-for-this-test-only';
  const server = await serveCrdlog([], { env: { CRDLOG_URL: site, CRDLOG_TOKEN: token } });
  upstream = server.url;
  try {
    await page.addInitScript((value) => sessionStorage.setItem('crdlog-token', value), token);
    await page.goto(site);
    await page.getByRole('button', { name: 'Load the built-in example' }).click();
    await page.getByRole('link', { name: 'example', exact: true }).click();
    await expect(page).toHaveURL(`${site}/p/example`);
    await page.getByRole('main').getByRole('link', { name: 'Compare', exact: true }).click();
    await expect(liveTree(page)).toBeVisible();
    await tab(page, 'YAML').click();
    await expect(page.locator('.monaco-diff-editor')).toBeVisible();
    expect(page.url()).toContain(`${site}/p/example/compare/`);

    await page.goto(`${site}/p/example/releases/latest?path=spec`);
    await expect(page).toHaveURL(new RegExp(`^${site}/p/example/releases/v`));
    await expect(row(page, 'spec')).toBeVisible();
    await expect(page.locator('meta[property="og:image"]').first()).toHaveAttribute(
      'content',
      new RegExp(`^${site}/p/example/preview`),
    );
    for (const path of ['/p/example/feed.xml', '/api/v1/projects/example/notes/v1.0.0...latest'])
      expect(await (await page.request.get(site + path)).text()).toContain(`${site}/p/example/compare/`);
    expect(strays).toEqual([]);
  } finally {
    await page.close();
    await server.stop();
    proxy.close().closeAllConnections();
  }
});
