import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { changingReleases, widget } from '../snapshot/testing/widgets';
import { createRepository, temporaryFolder, writeFiles } from '../sources/git/testing/repository';
import { bytesOf, chart, publishChart, serveFiles, tgz } from '../sources/testing/publish';
import { freshServices, storedOf } from '../sync/testing/stored';
import { enqueueAdd, enqueueGlobs } from './jobs';
import { addProject, listProjects, removeProject, syncProject } from './projects';
import { openSide, openSides } from './sides';

beforeEach(() => vi.stubEnv('HELM_REPOSITORY_CONFIG', join(temporaryFolder(), 'none.yaml')));
afterEach(() => vi.unstubAllEnvs());

async function scene() {
  const site = await serveFiles();
  onTestFinished(site.stop);
  return { site, services: await freshServices() };
}

const crds = (...fields) => ({ 'crds/widgets.yaml': widget(fields) });
const TWO = { '1.9.0': crds('a', 'b'), '1.10.0': crds('a') };
const rows = async (services) =>
  (await storedOf(services)).map(({ tag, summary, gap }) => [tag, gap ?? summary.breaking]);
const breaks = async (from, to, options) =>
  (await (await openSides(from, to, options)).compare()).findings
    .filter(({ severity }) => severity === 'breaking')
    .map(({ rule, path }) => path ?? rule);

describe('a chart in a repository', () => {
  it('is a project whose sync downloads only what is new', async () => {
    const { site, services } = await scene();
    await addProject(services, await publishChart(site, TWO));
    expect(await rows(services)).toEqual([
      ['1.9.0', 0],
      ['1.10.0', 1],
    ]);
    await publishChart(site, { ...TWO, '2.0.0': crds('a', 'c') });
    site.requests.length = 0;
    expect(await syncProject(services, 'widgets')).toEqual(['2.0.0']);
    expect(site.requests.map(({ path }) => path)).toEqual(['/charts/index.yaml', '/charts/widgets-2.0.0.tgz']);
    expect((await storedOf(services))[2].date).toBe('2024-01-03T00:00:00.000Z');
    await removeProject(services, 'widgets');
    expect(readdirSync(join(services.folder, 'downloads'))).toEqual([]);
  });

  it('is read with its packed subcharts, under either spelling of a version', async () => {
    const { site, services } = await scene();
    const packed = { 'charts/crds-0.1.0.tgz': await chart('crds', '0.1.0', crds('a')) };
    const repo = await publishChart(site, { 'v1.0.0': crds('a', 'b'), 'v2.0.0': packed });
    expect(await breaks('1.0.0', 'latest', { repo, services })).toEqual(['spec.b']);
    expect(await breaks(`${repo}:1.0.0`, `${repo}:v2.0.0`, { services })).toEqual(['spec.b']);
  });

  it('that drops its last definition has removed it', async () => {
    const { site, services } = await scene();
    const repo = await publishChart(site, { '1.0.0': { 'templates/crd.yaml': widget() }, '2.0.0': {} });
    expect(await breaks('1.0.0', '2.0.0', { repo, services })).toContain('crd-removed');
  });

  it.each([
    [undefined, /not published/],
    ['forged', /does not match its published digest/],
  ])('whose download is %s has a gap that no comparison passes, until it is mended', async (content, reason) => {
    const { site, services } = await scene();
    const repo = await publishChart(site, TWO);
    site.files.set('/charts/widgets-1.9.0.tgz', content);
    await addProject(services, repo);
    expect((await rows(services))[0][1]).toMatch(reason);
    await expect(breaks('1.9.0', '1.10.0', { repo, services })).rejects.toThrow(reason);
    await expect(breaks('1.10.0', '1.9.0', { repo, services })).rejects.toThrow(reason);
    await publishChart(site, TWO);
    expect(await breaks('1.9.0', '1.10.0', { repo, services })).toEqual(['spec.b']);
  });

  it("uses Helm's stored credentials, on the repository's own host alone", async () => {
    const [{ site, services }, { site: storage }] = [await scene(), await scene()];
    const repo = await publishChart(site, TWO, `${storage.url}/charts/`);
    storage.files = site.files;
    site.before = ({ headers }, response) =>
      headers.authorization !== `Basic ${btoa('user:123')}` && response.writeHead(401).end();
    await expect(addProject(services, repo)).rejects.toThrow(/401.*helm repo add/);
    const repositories = [{ url: `${site.url}/charts/`, username: 'user', password: 123 }];
    vi.stubEnv('HELM_REPOSITORY_CONFIG', join(writeFiles(temporaryFolder(), { 'r.yaml': { repositories } }), 'r.yaml'));
    await addProject(services, repo);
    expect(storage.requests.map(({ authorization }) => authorization)).toEqual([undefined, undefined]);
  });

  it('uses the credentials in its address without showing them', async () => {
    const { site, services } = await scene();
    const repo = await publishChart(site, TWO);
    await addProject(services, repo.replace('//', '//user:hunter2@'));
    await syncProject(services, 'widgets');
    expect(new Set(site.requests.map(({ authorization }) => authorization))).toEqual(
      new Set([`Basic ${btoa('user:hunter2')}`]),
    );
    expect(JSON.stringify([await listProjects(services), await storedOf(services)])).not.toContain('hunter2');
  });

  it('has a message for each way of misspelling it', async () => {
    const { site, services } = await scene();
    const repo = await publishChart(site, TWO);
    await expect(addProject(services, repo.replace('widgets', 'widget'))).rejects.toThrow(/Did you mean `widgets`/);
    await expect(addProject(services, `helm+${site.url}/charts`)).rejects.toThrow(/then the chart's name/);
    await expect(openSide(repo, { services })).rejects.toThrow(/Name a release/);
    await expect(openSide(`${repo}:1.9.1`, { services })).rejects.toThrow(/Did you mean 1.9.0/);
    site.files.set('/charts/index.yaml', '<html>: : </html>');
    await expect(addProject(services, repo)).rejects.toThrow(/is not the index of a chart repository/);
  });
});

describe('release assets', () => {
  const untouched = () => createRepository({ 'v1.0.0': {}, 'v1.1.0': {}, 'v1.2.0': {} }).path;

  it('are suggested for a repository without definitions, and read in place of its trees', async () => {
    const [{ site, services }, repo] = [await scene(), untouched()];
    await expect(addProject(services, repo)).rejects.toMatchObject({
      message: expect.stringContaining('release assets'),
      inTerminal: expect.stringContaining("--asset 'URL/{tag}/install.yaml'"),
    });
    const globs = { assets: [`${site.url}/{tag}/install-{version}.yaml`] };
    await expect(addProject(services, repo, { globs })).rejects.toThrow(
      `${site.url}/v1.2.0/install-1.2.0.yaml\` cannot be read`,
    );
    site.before = ({ url }, response) => !site.files.has(url) && response.writeHead(403).end();
    site.files.set('/v1.0.0/install-1.0.0.yaml', bytesOf(widget(['a', 'b'])));
    site.files.set('/v1.2.0/install-1.2.0.yaml', bytesOf(widget(['a'])));
    await addProject(services, repo, { globs });
    expect((await rows(services)).map(([, outcome]) => outcome)).toEqual([
      0,
      expect.stringMatching(/not published/),
      1,
    ]);
    site.files.set('/v1.1.0/install-1.1.0.yaml', bytesOf(widget(['a'])));
    await syncProject(services, 'widgets');
    expect((await rows(services)).map(([, outcome]) => outcome)).toEqual([0, 1, 0]);
  });

  it('may be several, and archives', async () => {
    const [{ site, services }, repo] = [await scene(), untouched()];
    for (const [tag, fields] of Object.entries({ 'v1.0.0': ['a', 'b'], 'v1.1.0': ['a'] })) {
      site.files.set(`/${tag}/all.tar.gz`, await tgz(crds(...fields), `widgets-${tag}/`));
      site.files.set(`/${tag}/gadgets`, bytesOf(widget(fields, 'gadgets')));
    }
    const globs = { assets: [`${site.url}/{tag}/all.tar.gz`, `${site.url}/{tag}/gadgets`] };
    expect(await breaks('v1.0.0', 'v1.1.0', { repo, services, globs })).toEqual(['spec.b', 'spec.b']);
  });

  it.each([
    ['https://assets.example/install.yaml', /\{tag\} or \{version\}/],
    ['https://{tag}.example/{tag}/a.yaml', /\{tag\} or \{version\}/],
    ['file:///{tag}/a.yaml', /https address/],
    ['https://user:hunter2@assets.example/{tag}/a.yaml', /holds credentials/],
  ])('cannot be %s', async (asset, reason) => {
    const adding = enqueueAdd(await freshServices(), createRepository().path, { globs: { assets: [asset] } });
    await expect(adding).rejects.toThrow(reason);
    await expect(adding).rejects.not.toThrow(/hunter2/);
  });

  it('must lie on an allowed host of a hosted server', async () => {
    const { site, services } = await scene();
    await addProject(services, createRepository(changingReleases(1)).path);
    const globs = { assets: [`${site.url}/{tag}/a.yaml`] };
    await expect(enqueueGlobs({ ...services, allowedHosts: [] }, 'widgets', globs)).rejects.toThrow(
      /does not download/,
    );
  });
});

describe('a side of a comparison', () => {
  it('may be an archive, on disk or at an address', async () => {
    const { site, services } = await scene();
    const folder = writeFiles(temporaryFolder(), { 'old.tgz': await tgz(crds('a', 'b'), 'widgets-1.0.0/') });
    site.files.set('/new.zip', zipSync({ 'widgets-2.0.0/crds/widgets.yaml': bytesOf(widget(['a'])) }));
    site.files.set('/new.yaml', bytesOf(widget(['b'])));
    expect(await breaks(join(folder, 'old.tgz'), `${site.url}/new.zip`, { services })).toEqual(['spec.b']);
    expect(await breaks(join(folder, 'old.tgz'), `${site.url}/new.yaml`, { services })).toEqual(['spec.a']);
  });

  it('is named without its secrets, and is no web page', async () => {
    const { site, services } = await scene();
    site.files.set('/a.yaml', bytesOf(widget())).set('/page', '<!DOCTYPE html><p>Sign in</p>');
    const side = await openSide(`http://user:hunter2@${site.host}/a.yaml?token=hunter2`, { services });
    expect(JSON.stringify(side)).not.toContain('hunter2');
    expect(site.requests[0].path).toBe('/a.yaml?token=hunter2');
    await expect(openSide(`${site.url}/page`, { services })).rejects.toThrow(/is a web page/);
    await expect(openSide(`${site.url}/none`, { services })).rejects.toThrow(/answered 404/);
  });
});
