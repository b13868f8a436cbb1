import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { toYaml } from '../crd/yaml';
import { changingReleases, widget } from '../snapshot/testing/widgets';
import { createRepository, temporaryFolder, writeFiles } from '../sources/git/testing/repository';
import { freshServices, storedOf } from '../sync/testing/stored';
import { addProject } from './projects';
import { openSide, openSides } from './sides';

afterEach(() => vi.unstubAllEnvs());

const ALL = {
  'crds/widgets.yaml': widget(),
  'crds/gizmos.yaml': widget(['size'], 'gizmos'),
  'api/gadgets.yaml': widget(['size'], 'gadgets'),
};
const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 400\n`;

async function expectNoRemoval(from, to, options, cause) {
  const report = await (await openSides(from, to, { services: await freshServices(), ...options })).compare();
  expect(report.findings).toEqual([]);
  expect(report.problems).toMatchObject([
    { file: expect.stringMatching(/api\/gadgets.yaml$/), message: expect.stringMatching(cause) },
  ]);
}

it.each([
  ['first', (v1, twin) => [v1, twin]],
  ['last', (v1, twin) => [twin, v1]],
])('takes a v1 CRD that comes %s beside its v1beta1 twin, named, in a folder and in git', async (_, inOrder) => {
  const files = { 'crds.yaml': inOrder(widget(), { ...widget(), apiVersion: 'apiextensions.k8s.io/v1beta1' }) };
  const [{ path }, services] = [createRepository({ 'v1.0.0': files }), await freshServices()];
  const sides = [
    await openSide(join(path, 'crds.yaml')),
    await openSide(path),
    await openSide('v1.0.0', { repo: path, services }),
  ];
  expect(sides.map(({ snapshot }) => snapshot.definitions.map(({ manifest }) => manifest))).toEqual(
    Array(3).fill([widget()]),
  );
});

describe('`metadata` after `spec`', () => {
  const late = (more) => {
    const { metadata, ...rest } = widget();
    return `${toYaml(rest)}${toYaml({ metadata: { ...metadata, ...more } })}`;
  };

  it("keeps Helm's keep policy", async () => {
    const kept = late({ annotations: { 'helm.sh/resource-policy': 'keep' } });
    const folder = writeFiles(temporaryFolder(), {
      'Chart.yaml': 'name: acme',
      'files/widgets.yaml': kept,
      'templates/crds.yaml': '{{ .Files.Get "files/widgets.yaml" }}',
    });
    expect((await openSide(folder)).snapshot.chartCopies).toMatchObject([{ keepPolicy: true }]);
  });

  it('keeps the version label, by which a copy is stale', async () => {
    const files = {
      'a/widgets.yaml': late({ labels: { 'app.kubernetes.io/version': '1.0.0' } }),
      'b/widgets.yaml': widget(),
    };
    const repo = createRepository({ 'v1.0.0': files, 'v1.1.0': files }).path;
    const { snapshot } = await openSide('v1.1.0', { repo, services: await freshServices() });
    expect(snapshot.definitions).toMatchObject([{ file: 'b/widgets.yaml' }]);
  });
});

describe('a definition that is out of sight is a problem and no removal', () => {
  it('behind a Git LFS pointer, at a tag, in the working tree and in a folder', async () => {
    const { path } = createRepository({ 'v1.0.0': ALL, 'v1.1.0': { ...ALL, 'api/gadgets.yaml': LFS_POINTER } });
    await expectNoRemoval('v1.0.0', 'v1.1.0', { repo: path }, /Git LFS pointer/);
    await expectNoRemoval('v1.0.0', undefined, { repo: path }, /Git LFS pointer/);
    await expectNoRemoval(writeFiles(temporaryFolder(), ALL), path, {}, /Git LFS pointer/);
  });

  it('in a submodule, at a tag, in the working tree and in a folder', async () => {
    const { path, git } = createRepository({ 'v1.0.0': ALL });
    git('rm', '-rq', 'api');
    writeFiles(path, { '.gitmodules': '[submodule "api"]\n\tpath = api\n\turl = ../api\n' });
    git('add', '-A');
    git('update-index', '--add', '--cacheinfo', `160000,${git('rev-parse', 'HEAD')},api`);
    git('commit', '-qm', 'Move the API out');
    git('tag', 'v1.1.0');
    await expectNoRemoval('v1.0.0', 'v1.1.0', { repo: path }, /submodule/);
    await expectNoRemoval('v1.0.0', undefined, { repo: path }, /submodule/);
    await expectNoRemoval(writeFiles(temporaryFolder(), ALL), path, {}, /submodule/);
  });

  it('outside a sparse checkout, while a deleted file is a removal', async () => {
    const { path, git } = createRepository({ 'v1.0.0': ALL });
    git('sparse-checkout', 'set', 'crds');
    await expectNoRemoval('v1.0.0', undefined, { repo: path }, /sparse checkout/);
    rmSync(join(path, 'crds/gizmos.yaml'));
    const { findings } = await (
      await openSides('v1.0.0', undefined, { repo: path, services: await freshServices() })
    ).compare();
    expect(findings).toMatchObject([{ rule: 'crd-removed', crd: 'gizmos.acme.io' }]);
  });
});

describe('a bundle is read', () => {
  async function breaksInBundle() {
    const [{ git }, services] = [createRepository(changingReleases(2)), await freshServices()];
    const bundle = join(temporaryFolder(), 'widgets.bundle');
    git('bundle', 'create', bundle, '--all');
    const idLength = git('rev-parse', 'HEAD').length;
    vi.stubEnv('GIT_DEFAULT_HASH', 'sha1');
    await addProject(services, bundle);
    return { idLength, breaks: (await storedOf(services)).map(({ summary }) => summary.breaking) };
  }

  it('with SHA-256 ids', async () => {
    vi.stubEnv('GIT_DEFAULT_HASH', 'sha256');
    expect(await breaksInBundle()).toEqual({ idLength: 64, breaks: [0, 1] });
  });

  it('under safe.bareRepository=explicit', async () => {
    vi.stubEnv(
      'GIT_CONFIG_GLOBAL',
      join(writeFiles(temporaryFolder(), { config: '[safe]\n\tbareRepository = explicit\n' }), 'config'),
    );
    expect((await breaksInBundle()).breaks).toEqual([0, 1]);
  });
});
