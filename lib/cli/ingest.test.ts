import { expect, it } from 'vitest';
import { changingReleases, widget } from '../snapshot/testing/widgets';
import { createRepository, temporaryFolder } from '../sources/git/testing/repository';
import { runCrdlog } from './testing/processes';

it('adds, lists, shows, syncs and removes a project', () => {
  const repository = createRepository(changingReleases(2));
  const env = { CRDLOG_DATA: temporaryFolder() };
  const crdlog = (...args) => runCrdlog(args, { env });
  const json = (...args) => JSON.parse(crdlog(...args, '--format', 'json').stdout);

  expect(json('releases', '--repo', repository.path).releases[1]).toMatchObject({
    previous: 'v1.0.0',
    summary: { breaking: 1 },
  });
  expect(json('list').projects).toEqual([]);
  expect(crdlog('add', repository.path, '--name', 'acme').stdout).toContain(
    'Added acme: 2 releases, with 1 definition at v1.1.0',
  );

  repository.release('v2.0.0', { 'crds/widgets.yaml': widget(), 'test/widgets.yaml': widget() });
  expect(crdlog('sync').stdout).toBe('acme: read 1 release (v2.0.0)\n');
  expect(crdlog('list').stdout).toMatch(/acme +3 +v2\.0\.0/);
  expect(json('show', '--repo', 'acme', 'latest')).toMatchObject({
    definitions: [{ name: 'widgets.acme.io', file: 'crds/widgets.yaml', manifest: widget() }],
    skipped: [{ file: 'test/widgets.yaml', reason: 'Test data.' }],
  });
  expect(crdlog('show', '--repo', 'acme', 'v2.0')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean v2.0.0'),
  });

  expect(crdlog('remove', 'acme').code).toBe(0);
  expect(crdlog('sync', 'acme')).toMatchObject({ code: 2, stderr: expect.stringContaining('no project named') });
});
