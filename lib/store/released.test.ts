import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openServices } from '../services/context';
import { storeArchive, storeBackend } from '../services/queries';
import { temporaryFolder } from '../sources/git/testing/repository';

// Each folder holds the store that a released crdlog wrote with `serve --example`, and what that release answered
// from it. Neither is ever written again. The repository is not there, so nothing can be read anew.
const FIXTURES = join(import.meta.dirname, 'fixtures');
const sha256 = (value) => createHash('sha256').update(JSON.stringify(value)).digest('hex');

describe.each(readdirSync(FIXTURES))('a store of %s', (format) => {
  const answers = JSON.parse(readFileSync(join(FIXTURES, format, 'answers.json'), 'utf8'));

  test('opens whole', async () => {
    const folder = temporaryFolder();
    cpSync(join(FIXTURES, format, 'crdlog.db'), join(folder, 'crdlog.db'));
    const services = await openServices(folder);
    const backend = storeBackend(services);
    expect(await backend.projects()).toMatchObject([{ name: 'example', releases: answers.releases.length }]);

    const history = await storeArchive(services).history('example');
    const releases = history.releases.map(async ({ tag, date, prerelease, previous }) => {
      const stored = (await history.snapshot(tag)).definitions;
      const definitions = stored.map(({ name, file, manifest }) => ({ name, file, sha256: sha256(manifest) }));
      return { tag, date, prerelease, previous, definitions };
    });
    expect(await Promise.all(releases)).toEqual(answers.releases);
    expect(await history.samples('v2.0.0')).not.toEqual([]);

    const { findings } = await backend.report('example', 'v1.0.0', 'v2.0.0');
    expect(findings.map(({ id }) => id)).toEqual(expect.arrayContaining(answers.breaking));
    expect(await backend.search('queue')).toContainEqual(expect.objectContaining({ type: 'kind', project: 'example' }));
  });
});
