import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { temporaryFolder } from '../git/testing/repository';
import { digestOf, serveFiles } from '../testing/publish';
import { Downloads } from './downloads';
import { admit, refusalOf, Web } from './web';

afterEach(() => vi.unstubAllEnvs());

async function site(redirect?) {
  const served = await serveFiles();
  onTestFinished(served.stop);
  served.files.set('/file', 'content');
  served.before = ({ url }, response) => url === '/moved' && response.writeHead(302, { location: redirect }).end();
  return { ...served, served, at: (path) => new URL(path, served.url) };
}
const web = (rules = {}) => new Web({ plainHttp: false, ...rules });

it('follows a redirect, and gives credentials only to their own origin', async () => {
  const other = await site();
  const own = await site(`${other.url}/file`);
  const { body } = await web().ask(own.at('/moved'), { authorization: { origin: own.url, value: 'Basic abc' } });
  expect(String(body)).toBe('content');
  expect([own, other].map(({ requests }) => requests[0].authorization)).toEqual(['Basic abc', undefined]);
});

it('holds a redirect to the allow-list', async () => {
  const other = await site();
  const own = await site(`${other.url}/file`);
  await expect(web({ allowedHosts: [own.host] }).ask(own.at('/moved'))).rejects.toThrow(`download from ${other.host}`);
  expect(other.requests).toEqual([]);
  expect((await web({ allowedHosts: [own.host, other.host] }).ask(own.at('/moved'))).status).toBe(200);
});

it('gives up on a loop of redirects', async () => {
  await expect(web().ask((await site('/moved')).at('/moved'))).rejects.toThrow(/redirects more than 10 times/);
});

it.each([
  ['http://charts.example/a', {}, false],
  ['http://charts.example/a', { plainHttp: true }, true],
  ['http://localhost/a', {}, true],
  ['ftp://charts.example/a', { plainHttp: true }, false],
  ['https://cdn.charts.example/a', { allowedHosts: ['*.charts.example'] }, true],
  ['https://othercharts.example/a', { allowedHosts: ['*.charts.example'] }, false],
])('admits %s under %j: %s', (url, rules, admitted) => {
  const attempt = expect(() => admit(new URL(url), { plainHttp: false, ...rules }));
  if (admitted) attempt.not.toThrow();
  else attempt.toThrow();
});

it('waits as long as a 429 asks, and says so when that is too long', async () => {
  const { served, at, requests } = await site();
  const times = [];
  served.before = (_, response) => times.push(Date.now()) < 2 && response.writeHead(429, { 'retry-after': '1' }).end();
  expect((await web().ask(at('/file'))).status).toBe(200);
  expect(times[1] - times[0]).toBeGreaterThan(950);
  served.before = (_, response) => response.writeHead(429, { 'retry-after': '3600' }).end();
  expect(refusalOf(await web().ask(at('/file')), at('/file?signature=secret')).message).toMatch(
    /\/file answered 429.*in 60 minutes/,
  );
  expect(requests).toHaveLength(3);
});

it('asks again after a dropped connection', async () => {
  const { served, at, requests } = await site();
  served.before = ({ socket }) => requests.length === 1 && socket.destroy();
  expect((await web().ask(at('/file'))).status).toBe(200);
});

it('stops at the size limit and at the time limit', async () => {
  const { served, at } = await site();
  served.before = (_, response) => response.write(Buffer.alloc(2 ** 21)) || true;
  await expect(web().ask(at('/file'), { limit: 2 ** 20 })).rejects.toThrow(/larger than the limit of 1 MiB/);
  vi.stubEnv('CRDLOG_DOWNLOAD_TIMEOUT', '0.2');
  await expect(web().ask(at('/file'))).rejects.toThrow(/did not finish within 0.2 seconds/);
});

it('goes through the proxy, except to the hosts in NO_PROXY', async () => {
  const [proxy, target] = [await site(), await site()];
  vi.stubEnv('http_proxy', proxy.url);
  vi.stubEnv('no_proxy', '');
  await web().ask(target.at('/file'));
  vi.stubEnv('no_proxy', '127.0.0.1');
  await web().ask(target.at('/file'));
  expect([proxy, target].map(({ requests }) => requests.map(({ path }) => path))).toEqual([
    [`${target.url}/file`],
    ['/file'],
  ]);
});

it('downloads a digest once, and again if the cached file is damaged', async () => {
  const folder = temporaryFolder();
  const download = vi.fn(async () => Buffer.from('content'));
  const read = () => new Downloads(folder).byDigest(digestOf('content'), 'file', download).then(String);
  expect([await read(), await read(), download.mock.calls.length]).toEqual(['content', 'content', 1]);
  writeFileSync(join(folder, readdirSync(folder)[0]), 'rotten');
  expect([await read(), download.mock.calls.length]).toEqual(['content', 2]);
  await expect(new Downloads(folder).byDigest(digestOf('other'), 'file', download)).rejects.toThrow(/does not match/);
});

it('asks whether an address has changed', async () => {
  const { at, files, requests } = await site();
  const downloads = new Downloads(temporaryFolder());
  const read = () => downloads.byAddress(web(), at('/file'), {}).then(String);
  expect([await read(), await read()]).toEqual(['content', 'content']);
  files.set('/file', 'changed');
  expect(await read()).toBe('changed');
  expect(requests.map(({ status }) => status())).toEqual([200, 304, 200]);
});
