import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { remoteAddress } from '../../base/remote';
import { temporaryFolder, writeFiles } from '../git/testing/repository';
import { chart, digestOf, serveFiles, tgz } from '../testing/publish';
import { isOwnTokenHost } from './authorize';
import { ociSource } from './source';

const BASIC = `Basic ${btoa('user:hunter2')}`;
const IMAGE = 'application/vnd.oci.image.config.v1+json';

const storeLogins = (config, variable = 'DOCKER_CONFIG') => {
  const folder = writeFiles(temporaryFolder(), { 'config.json': JSON.stringify(config) });
  vi.stubEnv(variable, variable === 'DOCKER_CONFIG' ? folder : join(folder, 'config.json'));
};

beforeEach(() => {
  storeLogins({});
  storeLogins({}, 'HELM_REGISTRY_CONFIG');
});
afterEach(() => vi.unstubAllEnvs());

async function served() {
  const site = await serveFiles();
  onTestFinished(site.stop);
  return site;
}

async function registry() {
  const site = await served();
  const put = (kind, content, fields = {}) => {
    site.files.set(`/v2/acme/widgets/${kind}/${digestOf(content)}`, content);
    return { digest: digestOf(content), ...fields };
  };
  const push = (tag, manifest) => {
    site.files.set(`/v2/acme/widgets/manifests/${tag}`, JSON.stringify(manifest));
    return put('manifests', JSON.stringify(manifest));
  };
  const blob = (content, fields?) => put('blobs', content, fields);
  const source = (options = {}) =>
    ociSource(remoteAddress(`oci://${site.host}/acme/widgets`), { folder: temporaryFolder(), ...options });
  const open = (tag = '1.0.0', options = {}) => source(options).open({ tag, id: '', date: '' });
  const layer = blob(await chart('widgets', '1.0.0', { 'crds/a.yaml': 'a' }), {
    mediaType: 'application/vnd.cncf.helm.chart.content.v1.tar+gzip',
  });
  push('1.0.0', { layers: [blob('signature'), layer] });
  return { site, push, blob, source, open, layer };
}

describe('an artifact', () => {
  it('may be a chart, whose version has a +', async () => {
    const { site, push, source, layer } = await registry();
    push('1.1.0_build.7', {
      layers: [layer],
      annotations: { 'org.opencontainers.image.created': '2024-05-01T10:00:00Z' },
    });
    const tags = ['1.1.0_build.7', `${digestOf('').replace(':', '-')}.sig`, 'v0-0a1b2c3d4e', 'sha-abc1234'];
    site.files.set('/v2/acme/widgets/tags/list', JSON.stringify({ tags }));
    const opened = source();
    const [tag, other] = await opened.tags();
    expect([await opened.identify(tag), other]).toMatchObject([
      { tag: '1.1.0+build.7', date: '2024-05-01T10:00:00.000Z' },
      undefined,
    ]);
    expect((await opened.open(tag)).paths).toEqual(['Chart.yaml', 'crds/a.yaml']);
  });

  it("may be Flux's, packed or as one file", async () => {
    const { push, blob, open } = await registry();
    push('packed', { layers: [blob(await tgz({ 'crds/a.yaml': 'a' }))] });
    push('static', { layers: [blob('a: 1', { mediaType: 'application/vnd.cncf.flux.content.v1' })] });
    expect([(await open('packed')).paths, (await open('static')).paths]).toEqual([['crds/a.yaml'], ['manifests.yaml']]);
  });

  it('may be a Crossplane package behind an index, of which only the base layer is downloaded', async () => {
    const { site, push, blob, open } = await registry();
    const program = blob(await tgz({ 'bin/provider': 'x' }));
    const base = blob(await tgz({ 'package.yaml': 'a' }), { annotations: { 'io.crossplane.xpkg': 'base' } });
    const manifests = [
      { ...push('a', { layers: [program] }), platform: { os: 'unknown', architecture: 'unknown' } },
      { ...push('b', { layers: [program, base] }), platform: { os: 'linux', architecture: 'arm64' } },
    ];
    push('v1.0.0', { manifests });
    expect((await open('v1.0.0')).paths).toEqual(['package.yaml']);
    expect(site.requests.filter(({ path }) => path.includes(program.digest))).toEqual([]);
  });

  it('may be an OLM bundle, whose later layers delete files', async () => {
    const { push, blob, open } = await registry();
    const Labels = { 'operators.operatorframework.io.bundle.manifests.v1': 'manifests/' };
    const layers = [
      { 'manifests/a.yaml': 'a', 'manifests/b.yaml': 'b', 'manifests/old/c.yaml': 'c', 'tests/d.yaml': 'd' },
      { 'manifests/.wh.b.yaml': '', 'manifests/old/.wh..wh..opq': '', 'manifests/old/e.yaml': 'e' },
    ];
    push('v1.0.0', {
      config: blob(JSON.stringify({ config: { Labels } }), { mediaType: IMAGE }),
      layers: await Promise.all(layers.map(async (files) => blob(await tgz(files)))),
    });
    expect((await open('v1.0.0')).paths).toEqual(['manifests/a.yaml', 'manifests/old/e.yaml']);
  });

  it('gives no files if a layer does not match its digest', async () => {
    const { site, open, layer } = await registry();
    site.files.set(`/v2/acme/widgets/blobs/${layer.digest}`, await tgz({ 'crds/a.yaml': 'forged' }));
    expect(await open()).toMatchObject({ paths: [], absent: new Map([['.', 'wrong-digest']]) });
  });
});

it('follows the pages of a tag list', async () => {
  const { site, source } = await registry();
  site.before = ({ url }, response) => {
    const page = Number(new URL(url, site.url).searchParams.get('last'));
    const link = page < 2 ? { link: `</v2/acme/widgets/tags/list?n=1&last=${page + 1}>; rel="next"` } : {};
    return response.writeHead(200, link).end(JSON.stringify({ tags: [`1.${page}.0`] }));
  };
  expect((await source().tags()).map(({ tag }) => tag)).toEqual(['1.0.0', '1.1.0', '1.2.0']);
});

describe('tokens', () => {
  /** A registry that sends its blobs from a second server, and takes its tokens from a third. */
  async function guarded(isWelcome = async (request) => request.headers.authorization === BASIC) {
    const [made, tokens, storage] = [await registry(), await served(), await served()];
    storage.files = made.site.files;
    tokens.before = async (request, response) =>
      (await isWelcome(request)) ? response.end('{"token":"t0ken"}') : response.writeHead(401).end();
    const challenge = `Bearer realm="${tokens.url}/token",service="registry",scope="repository:acme/widgets:pull"`;
    made.site.before = ({ url, headers }, response) =>
      headers.authorization !== 'Bearer t0ken'
        ? response.writeHead(401, { 'www-authenticate': challenge }).end()
        : url.includes('/blobs/') && response.writeHead(307, { location: storage.url + url }).end();
    return { ...made, tokens, storage };
  }

  it('are asked for once, without credentials where there are none, and do not follow a redirect', async () => {
    const { open, tokens, storage } = await guarded(async () => true);
    expect((await open()).paths).toContain('crds/a.yaml');
    expect(tokens.requests.map(({ path }) => decodeURIComponent(path))).toEqual([
      '/token?service=registry&scope=repository:acme/widgets:pull',
    ]);
    expect(storage.requests).toMatchObject([{ authorization: undefined }]);
  });

  it.each(['DOCKER_CONFIG', 'HELM_REGISTRY_CONFIG'])('are bought with the login in %s', async (variable) => {
    const { site, open } = await guarded();
    storeLogins({ auths: { 'other.example': { auth: BASIC.slice(6) } } }, variable);
    await expect(open()).rejects.toThrow(`helm registry login ${site.host}`);
    storeLogins({ auths: { [site.host]: { auth: BASIC.slice(6) } } }, variable);
    expect((await open()).paths).toContain('crds/a.yaml');
  });

  it("are bought with a credential helper's refresh token", async () => {
    const { site, open } = await guarded(async (request) => (await text(request)).includes('refresh_token=fresh'));
    const script = `#!/bin/sh\n[ "$(cat)" = ${site.host} ] && echo '{"Username":"<token>","Secret":"fresh"}'`;
    const folder = writeFiles(temporaryFolder(), { 'docker-credential-crdlog-test': script });
    chmodSync(join(folder, 'docker-credential-crdlog-test'), 0o755);
    vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
    storeLogins({ credHelpers: { [site.host]: 'crdlog-test' } });
    expect((await open()).paths).toContain('crds/a.yaml');
  });

  it('and blobs come only from allowed hosts on a hosted server', async () => {
    const { open, tokens, storage } = await guarded(async () => true);
    await expect(open('1.0.0', { allowedHosts: [storage.host] })).rejects.toThrow(`download from ${tokens.host}`);
    expect(tokens.requests).toEqual([]);
    await expect(open('1.0.0', { allowedHosts: [tokens.host] })).rejects.toThrow(`download from ${storage.host}`);
    expect(storage.requests).toEqual([]);
  });

  it.each([
    ['registry-1.docker.io', 'auth.docker.io', true],
    ['registry.gitlab.com', 'gitlab.com', true],
    ['ghcr.io', 'other.io', false],
    ['registry.acme.example', 'notacme.example', false],
    ['192.0.2.1', '198.0.2.1', false],
  ])('for %s from %s get its credentials: %s', (host, tokens, isOwn) =>
    expect(isOwnTokenHost(host, tokens)).toBe(isOwn),
  );
});
