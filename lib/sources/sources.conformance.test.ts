import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { toolFromConda } from '../../scripts/conformance/programs';
import { startRegistry } from '../../scripts/conformance/registry';
import { addProject, syncProject } from '../services/projects';
import { openSide, openSides } from '../services/sides';
import { widget } from '../snapshot/testing/widgets';
import { freshServices, storedOf } from '../sync/testing/stored';
import { temporaryFolder, writeFiles } from './git/testing/repository';
import { serveFiles, tgz } from './testing/publish';

const VERSIONS = { '1.0.0': ['a', 'b'], '2.0.0+build.1': ['a'] };
const home = temporaryFolder();
const [helmPath, orasPath] = [toolFromConda('helm', 'kubernetes-helm=4'), toolFromConda('oras')];
const run = (program, ...args) => execFileSync(program, args, { cwd: home, input: 'hunter2', stdio: 'pipe' });
const helm = (...args) => run(helmPath, ...args);
const oras = (command, ...args) =>
  run(
    orasPath,
    ...command.split(' '),
    '--plain-http',
    '--registry-config',
    join(home, 'helm/registry/config.json'),
    ...args,
  );
let registry: Awaited<ReturnType<typeof startRegistry>>;

/** A chart whose CRD lies in a dependency, which Helm packs inside it. */
function pack(version, fields) {
  const dependencies = [{ name: 'crds', version: '0.1.0', repository: 'file://../crds' }];
  writeFiles(home, {
    'crds/Chart.yaml': { apiVersion: 'v2', name: 'crds', version: '0.1.0' },
    'crds/templates/widgets.yaml': widget(fields),
    'widgets/Chart.yaml': { apiVersion: 'v2', name: 'widgets', version, dependencies },
  });
  helm('package', '--dependency-update', 'widgets', '-d', 'charts');
  return `charts/widgets-${version}.tgz`;
}

beforeAll(async () => {
  for (const name of ['CONFIG', 'CACHE', 'DATA']) vi.stubEnv(`HELM_${name}_HOME`, join(home, 'helm'));
  vi.stubEnv('DOCKER_CONFIG', writeFiles(join(home, 'docker'), { 'config.json': '{}' }));
  // With a login in it, Helm keeps the next one in this file and not in the machine's keychain.
  writeFiles(home, { 'helm/registry/config.json': '{"auths":{"unused.invalid":{"auth":"YTpi"}}}' });
  registry = await startRegistry();
  helm('registry', 'login', registry.host, '--plain-http', '--username', 'user', '--password-stdin');
  for (const [version, fields] of Object.entries(VERSIONS))
    helm('push', pack(version, fields), `oci://${registry.host}/charts`, '--plain-http');
});

afterAll(() => {
  registry?.stop();
  vi.unstubAllEnvs();
});

async function breaks(from, to, options) {
  const { findings } = await (await openSides(from, to, { services: await freshServices(), ...options })).compare();
  return findings.filter(({ severity }) => severity === 'breaking').map(({ path }) => path);
}

it("reads Helm's packages as archives", async () => {
  expect(await breaks(...Object.keys(VERSIONS).map((version) => join(home, `charts/widgets-${version}.tgz`)))).toEqual([
    'spec.b',
  ]);
});

it.each([[[]], [['--json']]])('reads a repository from `helm repo index` %j', async (flags) => {
  const site = await serveFiles();
  onTestFinished(site.stop);
  helm('repo', 'index', 'charts', ...flags);
  for (const file of readdirSync(join(home, 'charts')))
    site.files.set(`/${file}`, readFileSync(join(home, 'charts', file)));
  expect(await breaks('1.0.0', 'latest', { repo: `helm+${site.url}/widgets` })).toEqual(['spec.b']);
});

it('follows an index whose charts lie in a registry', async () => {
  const site = await serveFiles();
  onTestFinished(site.stop);
  const widgets = Object.keys(VERSIONS).map((version) => ({
    version,
    urls: [`oci://${registry.host}/charts/widgets:${version}`],
  }));
  site.files.set('/index.yaml', JSON.stringify({ entries: { widgets } }));
  expect(await breaks('1.0.0', 'latest', { repo: `helm+${site.url}/widgets` })).toEqual(['spec.b']);
});

it('adds and syncs a chart from a registry, with the login that Helm stored', async () => {
  const [services, repo] = [await freshServices(), `oci://${registry.host}/charts/widgets`];
  await addProject(services, repo);
  helm('push', pack('2.1.0', ['a', 'c']), `oci://${registry.host}/charts`, '--plain-http');
  expect(await syncProject(services, 'widgets')).toEqual(['2.1.0']);
  const stored = await storedOf(services);
  expect(stored.map(({ tag, summary }) => `${tag} ${summary.breaking}`)).toEqual([
    '1.0.0 0',
    '2.0.0+build.1 1',
    '2.1.0 0',
  ]);
  const digest = String(oras('resolve', `${registry.host}/charts/widgets:1.0.0`)).trim();
  expect(await breaks(digest, '2.0.0_build.1', { repo })).toEqual(['spec.b']);
  expect(await breaks(`${repo}@${digest}`, `${repo}:2.1.0`)).toEqual(['spec.b']);
});

it('says how to log in, and that a repository is not there', async () => {
  const [services, repo] = [await freshServices(), `oci://${registry.host}/charts/widgets`];
  await expect(addProject(services, `${repo}-none`)).rejects.toThrow(/answered 404/);
  await expect(openSide(`${repo.replace('//', '//user:wrong@')}:1.0.0`, { services })).rejects.toThrow(
    /401.*helm registry login/,
  );
});

const IMAGE = '--config=config.json:application/vnd.oci.image.config.v1+json';
const LAYER = 'layer.tgz:application/vnd.oci.image.layer.v1.tar+gzip';

it.each([
  [
    'flux',
    'crds/widgets.yaml',
    [
      '--config=config.json:application/vnd.cncf.flux.config.v1+json',
      'layer.tgz:application/vnd.cncf.flux.content.v1.tar+gzip',
    ],
  ],
  ['crossplane', 'package.yaml', [IMAGE, '--annotation-file=annotations.json', LAYER]],
  ['olm', 'manifests/widgets.yaml', [IMAGE, LAYER]],
  ['file', 'widgets.yaml', ['widgets.yaml']],
])('reads an artifact in the form of %s, behind an index', async (name, file, args) => {
  const repository = `${registry.host}/${name}`;
  for (const [version, fields] of Object.entries({ 'v1.0.0': ['a', 'b'], 'v2.0.0': ['a'] })) {
    writeFiles(home, {
      'widgets.yaml': widget(fields),
      'layer.tgz': await tgz({ [file]: widget(fields) }),
      'annotations.json': JSON.stringify({ 'layer.tgz': { 'io.crossplane.xpkg': 'base' } }),
      'config.json': JSON.stringify({
        config: { Labels: { 'operators.operatorframework.io.bundle.manifests.v1': 'manifests/' } },
      }),
    });
    oras('push', `${repository}:build`, ...args);
    const manifests = [JSON.parse(String(oras('manifest fetch', '--descriptor', `${repository}:build`)))];
    const index = { schemaVersion: 2, mediaType: 'application/vnd.oci.image.index.v1+json', manifests };
    writeFiles(home, { 'index.json': JSON.stringify(index) });
    oras('manifest push', `${repository}:${version}`, 'index.json');
  }
  expect(await breaks('v1.0.0', 'latest', { repo: `oci://${repository}` })).toEqual(['spec.b']);
});
