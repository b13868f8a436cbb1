import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { crd } from '../crd/testing/widgets';
import { INTEGER, object } from '../rules/example';
import { drain, listen } from '../server/listen';
import { createRepository, temporaryFolder } from '../sources/git/testing/repository';
import { BYTECODE_FILE, PROGRAM_FILE } from './compiled-program';
import { runCrdlog, serveCrdlog, type TestServer } from './testing/processes';

const repository = createRepository({
  'v1.0.0': { 'w.yaml': crd(object({ size: INTEGER })) },
  'v1.1.0': { 'w.yaml': crd(object({})) },
});

describe('a hosted server', () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await serveCrdlog([repository.path], {
      env: { CRDLOG_URL: 'https://crds.example.com', CRDLOG_TOKEN: 'secret', CRDLOG_WEBHOOK_SECRET: 'hook' },
    });
    await server.printed(/widgets is ready: https:\/\/crds\.example\.com\/p\/widgets/);
  });
  afterAll(() => server.stop());

  const change = (method, path, body, token = 'secret') =>
    fetch(`${server.url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });

  it('serves a page whose inline scripts all carry the nonce of its policy', async () => {
    const response = await fetch(`${server.url}/p/widgets/compare/v1.0.0...v1.1.0`);
    const [, nonce] = /'nonce-(.*?)'/.exec(response.headers.get('content-security-policy'));
    const page = await response.text();
    const inline = page.match(/<script(?![^>]* src=)[^>]*>/g);
    expect(page).toContain('spec.size');
    expect(page).toContain('content="https://crds.example.com/p/widgets/preview.png');
    expect(new Set(inline.map((tag) => /nonce="(.*?)"/.exec(tag)?.[1]))).toEqual(new Set([nonce]));
  });

  it.each(['/', '/api/v1/openapi.json', '/assets/monaco.js'])('compresses %s', async (path) => {
    const response = await fetch(server.url + path, { headers: { 'accept-encoding': 'gzip' } });
    await response.arrayBuffer();
    expect(response.headers.get('content-encoding')).toBe('gzip');
  });

  it('is healthy', async () => {
    expect(await (await fetch(`${server.url}/healthz`)).json()).toEqual({ status: 'ok' });
  });

  it('changes a project only with the token', async () => {
    expect((await change('DELETE', '/projects/widgets', undefined, 'wrong')).status).toBe(401);
    expect((await change('POST', '/projects/widgets/sync', {})).ok).toBe(true);
  });

  it('syncs on a webhook with the right signature, and on no other', async () => {
    const body = JSON.stringify({ commits: 'x'.repeat(100_000) });
    const hook = (secret) =>
      fetch(`${server.url}/api/v1/webhook?project=widgets`, {
        method: 'POST',
        headers: { 'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}` },
        body,
      });
    expect((await hook('secret')).status).toBe(403);
    repository.release('v1.2.0', { 'w.yaml': crd(object({ colour: INTEGER })) });
    expect(await (await hook('hook')).json()).toMatchObject({ jobs: [{ kind: 'sync', project: 'widgets' }] });
    const latest = async () => (await (await fetch(`${server.url}/api/v1/projects`)).json()).projects[0].latest.tag;
    await expect.poll(latest, { timeout: 60_000 }).toBe('v1.2.0');
  });

  it.each(['/api/v1/projects/widgets/compare/v1.0.0...v1.1.0', '/p/widgets/feed.xml'])(
    'answers 304 for %s',
    async (path) => {
      const etag = (await fetch(server.url + path)).headers.get('etag');
      expect((await fetch(server.url + path, { headers: { 'if-none-match': etag } })).status).toBe(304);
    },
  );

  it('takes no local path over HTTP, and never calls a host that is not allowed', async () => {
    let connections = 0;
    const forge = createServer().on('connection', () => connections++);
    const address = await listen(forge, '127.0.0.1', 0);
    onTestFinished(() => drain(forge));
    for (const repo of [createRepository().path, `${address.replace('http', 'https')}/org/widgets.git`])
      expect((await change('POST', '/projects', { repo, name: 'other' })).status).toBe(403);
    expect(connections).toBe(0);
  });

  it('keeps the image optimiser, which would write into the package, out of reach', async () => {
    expect((await fetch(`${server.url}/_next/image?url=%2Fp%2Fwidgets%2Fpreview.png&w=640&q=75`)).status).toBe(404);
  });

  it('outlives a client that leaves in the middle of a request', async () => {
    const headers = { authorization: 'Bearer secret', 'content-type': 'application/json', 'content-length': 100 };
    const partial = request(`${server.url}/api/v1/projects`, { method: 'POST', headers, agent: false });
    const left = once(partial, 'error');
    partial.write('{"repo":', () => setTimeout(() => partial.destroy(), 300));
    await left;
    expect((await fetch(`${server.url}/api/v1/projects`)).status).toBe(200);
  });

  it('exits 0 on SIGTERM, though a client keeps its connection', async () => {
    expect(await server.stop()).toBe(0);
  });
});

it('logs what comes of its file of projects, and removes a project only once that has let go of it', async () => {
  const file = join(temporaryFolder(), 'projects.yaml');
  const entry = (name, more = '') => `- { repo: ${repository.path}, name: ${name}, ${more} }\n`;
  const refused = entry('refused', "assets: 'no address'");
  writeFileSync(file, `projects:\n${refused}${entry('kept')}${entry('empty', 'include: nothing/**')}`);
  const server = await serveCrdlog(['--projects', file]);
  onTestFinished(server.stop);
  await server.printed(/refused is not added\.\nThe asset `no address` must be/);
  await server.printed(/^Added kept\./m);
  await server.printed(/^error: empty: No CRDs/m);

  const remove = async () => (await fetch(`${server.url}/api/v1/projects/Kept`, { method: 'DELETE' })).json();
  expect((await remove()).error.message).toMatch(/in this server's file of projects.* Delete it there first/);
  writeFileSync(file, 'projects:\n');
  expect(await remove()).toEqual({ removed: 'Kept' });
  writeFileSync(file, 'project:\n');
  await server.printed(
    /^The file of projects is ignored until this is corrected\.\n(?:.*\n)?.*:1: project: Unknown key/m,
  );
});

it('is built without the path of the machine that built it', () => {
  expect(readFileSync(BYTECODE_FILE).includes(PROGRAM_FILE)).toBe(false);
});

it.each([
  [['--port', 'eighty'], {}, 'Give a number'],
  [['--port', '0'], { CRDLOG_URL: 'example.com' }, 'CRDLOG_URL must be'],
  [['--port', '0', 'no/such/folder'], {}, 'no/such/folder'],
])('`serve %s` with %j exits 2 and says why', (args, env, message) => {
  const outcome = runCrdlog(['serve', ...args], { env: { ...env, CRDLOG_DATA: temporaryFolder() } });
  expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
