import { expect, test } from './operator';

test('a link says what it shows, to a reader that runs no script', async ({ request, baseURL }) => {
  const headers = { 'user-agent': 'Slackbot-LinkExpanding 1.0' };
  const html = await (await request.get('/p/operator/compare/v1.0.0...v2.0.0', { headers })).text();
  const meta = (name: string) =>
    new RegExp(`property="og:${name}" content="([^"]*)`).exec(html)?.[1].replaceAll('&amp;', '&');
  expect(meta('title')).toBe('2 breaking changes · operator v1.0.0 → v2.0.0');
  expect(meta('description')).toContain('spec.legacy');
  expect(meta('image')).toContain(`${baseURL}/p/operator/preview.png`);

  // The last one has letters that the bundled font lacks.
  for (const url of [
    meta('image'),
    '/p/operator/preview.png',
    '/p/operator/preview.png?to=v2.0.0&crd=widgets.example.com&path=名前🙂',
  ]) {
    const png = await (await request.get(url)).body();
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(['PNG', 1200, 630]);
  }
});

test('latest redirects to a fixed tag and keeps the rest of the link', async ({ request }) => {
  const response = await request.get('/p/operator/compare/v1.0.0...latest?view=notes', { maxRedirects: 0 });
  expect([response.status(), response.headers().location]).toEqual([
    307,
    '/p/operator/compare/v1.0.0...v2.0.0?view=notes',
  ]);
});

test('the feed, the badge and the API answer, and then say that nothing changed', async ({ request }) => {
  const expected = {
    '/p/operator/feed.xml': 'operator v2.0.0: 1 breaking change',
    '/p/operator/badge.svg': 'CRDs v2.0.0: 1 breaking change',
    '/api/v1/projects/operator/compare/v1.0.0...latest': '"since":"v1.3.0"',
    '/api/v1/openapi.json': '"openapi":"3.1.0"',
  };
  for (const [url, text] of Object.entries(expected)) {
    const response = await request.get(url);
    expect(await response.text(), url).toContain(text);
    expect((await request.get(url, { headers: { 'if-none-match': response.headers().etag } })).status(), url).toBe(304);
  }
});

test('a doc.crds.dev path offers to add a repository that is not here', async ({ page }) => {
  await page.goto('/github.com/acme/widgets/example.com/Widget/v1@v1.0.0');
  await expect(page.getByLabel('Add a repository')).toHaveValue('https://github.com/acme/widgets');
});
