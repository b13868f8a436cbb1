import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { parseDocuments } from '../crd/yaml';
import { PACKAGE_ROOT } from '../package';
import { INTEGER, object, widget } from '../rules/example';
import { createRepository, temporaryFolder, writeFiles } from '../sources/git/testing/repository';
import { publishChart, serveFiles } from '../sources/testing/publish';

const yamlOf = (file) => parseDocuments(readFileSync(join(PACKAGE_ROOT, file), 'utf8')).documents[0].value;
const [whole, broken] = [{ 'crds/w.yaml': widget(object({ size: INTEGER })) }, { 'crds/w.yaml': widget(object({})) }];

/** The comments of one pull request, behind the routes of both forges. A hundred others come before ours. */
async function forge() {
  const site = await serveFiles();
  onTestFinished(site.stop);
  const others = Array.from({ length: 100 }, (_, id) => ({ id, body: '> Quoted.\n> <!-- crdlog gate%20. -->' }));
  const comments = [...others];
  const LIST = /^\/(repos\/acme\/ops\/issues\/7\/comments|projects\/3\/merge_requests\/7\/notes)$/;
  const EDIT = /^(?:PATCH \/repos\/acme\/ops\/issues\/comments|PUT \/projects\/3\/merge_requests\/7\/notes)\/(\d+)$/;
  site.before = async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, site.url);
    const [, id] = EDIT.exec(`${request.method} ${pathname}`) ?? [];
    if (!id && !LIST.test(pathname)) return false;
    const { authorization, 'private-token': token } = request.headers;
    if (authorization !== 'Bearer writer' && token !== 'writer') return response.writeHead(403).end('{}');
    const page = Number(searchParams.get('page'));
    if (request.method === 'GET') return response.end(JSON.stringify(comments.slice(100 * page - 100, 100 * page)));
    comments[id ?? comments.length] = { id: Number(id ?? comments.length), ...(await json(request)) };
    return response.end('{}');
  };
  return { site, ours: () => comments.slice(others.length).map(({ body }) => body) };
}

/** As a runner leaves it: one commit, no tags and no branches. */
function checkout(origin) {
  const workspace = temporaryFolder();
  const git = (...args) => origin.git('-C', workspace, ...args);
  git('init', '-q');
  git('remote', 'add', 'origin', `file://${origin.path}`);
  git('fetch', '-q', '--depth=1', '--no-tags', 'origin', 'HEAD');
  git('checkout', '-q', 'FETCH_HEAD');
  return workspace;
}

const shell = (script, cwd, env) =>
  new Promise((done) => {
    const options = { cwd, env: { PATH: process.env.PATH, CRDLOG_DATA: temporaryFolder(), ...env } };
    execFile('bash', ['--norc', '-ec', script], options, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    );
  });

/** Runs the last step of action.yml with these inputs. The steps before it build what the tests have built already. */
async function action(origin, site, inputs) {
  const definition = yamlOf('action.yml');
  const step = definition.runs.steps.at(-1);
  const inputOf = (name) => inputs[name] ?? definition.inputs[name].default ?? '';
  const env = Object.entries(step.env).map(([name, value]) => [name, inputOf(/inputs\.(\S+)/.exec(value)[1])]);
  const runner = writeFiles(temporaryFolder(), { 'event.json': '{"pull_request": {"number": 7}}' });
  const outcome = await shell(step.run, checkout(origin), {
    ...Object.fromEntries(env),
    GITHUB_ACTIONS: 'true',
    GITHUB_ACTION_PATH: PACKAGE_ROOT,
    GITHUB_API_URL: site.url,
    GITHUB_REPOSITORY: 'acme/ops',
    GITHUB_BASE_REF: 'target',
    GITHUB_EVENT_PATH: join(runner, 'event.json'),
    GITHUB_STEP_SUMMARY: join(runner, 'summary'),
  });
  return { ...outcome, summary: readFileSync(join(runner, 'summary'), 'utf8') };
}

function push(repository, files) {
  writeFiles(repository.path, files);
  repository.git('add', '-A');
  repository.git('commit', '-qm', 'Change');
  return repository;
}

async function bump(site) {
  await publishChart(site, { '1.0.0': whole, '2.0.0': broken });
  const pin = (version) => ({
    'Chart.yaml': { dependencies: [{ name: 'widgets', version, repository: `${site.url}/charts` }] },
  });
  const own = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec: { size: 1 } };
  const origin = createRepository({ start: { ...pin('1.0.0'), 'w.yaml': own } });
  origin.git('branch', 'target');
  return push(origin, pin('2.0.0'));
}

test('the gate annotates, writes the summary, and keeps one comment up to date', async () => {
  const { site, ours } = await forge();
  const origin = push(createRepository({ 'v1.0.0': whole }), broken);
  const failed = await action(origin, site, { token: 'writer' });
  expect(failed).toMatchObject({ code: 1, stderr: '', stdout: expect.stringMatching(/^::error .*crds\/w.yaml/m) });
  expect(failed.summary).toContain('spec.size');
  expect(ours()).toEqual([expect.stringContaining('spec.size')]);

  expect((await action(push(origin, whole), site, { token: 'writer' })).code).toBe(0);
  expect(ours()).toEqual([expect.not.stringContaining('spec.size')]);
});

test('a review keeps its verdict where the token may not comment', async () => {
  const { site, ours } = await forge();
  const { code, summary, stderr } = await action(await bump(site), site, { mode: 'review', token: 'reader' });
  expect([code, ours()]).toEqual([1, []]);
  expect(summary).toMatch(/^`w.yaml:6` will break/);
  expect(stderr).toContain('pull-requests: write');
});

test('an input is never shell code, and a failure reaches the summary', async () => {
  const { site } = await forge();
  const mark = join(temporaryFolder(), 'mark');
  const { code, summary } = await action(createRepository({ 'v1.0.0': whole }), site, {
    base: `$(touch ${mark})`,
    token: '',
  });
  expect([code, existsSync(mark), site.requests]).toEqual([2, false, []]);
  expect(summary).toContain('could not do its job');
});

test('the GitLab job keeps one note, and leaves its artifacts', async () => {
  const { site, ours } = await forge();
  const { script, artifacts } = yamlOf('scripts/ci/gitlab.yml').crdlog;
  const run = (workspace, env) =>
    shell(script.at(-1), workspace, {
      crdlog: PACKAGE_ROOT,
      CRDLOG_TOKEN: 'writer',
      GITLAB_CI: 'true',
      CI_API_V4_URL: site.url,
      CI_MERGE_REQUEST_PROJECT_ID: '3',
      CI_MERGE_REQUEST_IID: '7',
      ...env,
    });
  const origin = await bump(site);
  const review = { CRDLOG_MODE: 'review', CI_MERGE_REQUEST_DIFF_BASE_SHA: origin.git('rev-parse', 'target').trim() };
  expect((await run(checkout(origin), review)).code).toBe(1);
  expect((await run(checkout(push(origin, { 'w.yaml': '' })), review)).code).toBe(0);
  expect(ours()).toEqual([expect.stringMatching(/^Safe to merge/)]);

  const workspace = checkout(push(createRepository({ 'v1.0.0': whole }), broken));
  expect((await run(workspace, {})).code).toBe(1);
  expect(readFileSync(join(workspace, artifacts.paths[0]), 'utf8')).toContain('spec.size');
  expect(JSON.parse(readFileSync(join(workspace, artifacts.reports.codequality), 'utf8'))).toHaveLength(1);
});
