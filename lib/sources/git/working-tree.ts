import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Absence } from '../../snapshot/files';
import { isManifestFile } from '../../snapshot/places';
import { withSubcharts } from '../archive/subcharts';
import { diskFiles } from '../disk/disk';
import type { WorkingTree } from '../source';
import { type Repository, repositoryRoot } from './repository';

/** `git ls-files -t --stage` prints a status, and for a tracked file its mode, id and stage, before each path. */
const LISTED = /^(\S) (?:(\d{6}) \w+ \d\t)?(.*)$/s;
const SKIPPED_BY_CHECKOUT = 'S';
const SUBMODULE_MODE = '160000';

/** The files on disk that are tracked or not ignored. Undefined for a repository without a working tree. */
export async function workingTreeOf(repository: Repository): Promise<WorkingTree | undefined> {
  const { address, folder } = repository;
  if (address.kind !== 'folder' || (await repositoryRoot(folder)).bare) return undefined;
  const listing = await repository.run(['ls-files', '-z', '-t', '--stage', '--others', '--exclude-standard']);
  const paths = new Set<string>();
  const absent = new Map<string, Absence>();
  for (const line of listing.split('\0').filter(Boolean)) {
    const [, status, mode, path = ''] = LISTED.exec(line) ?? [];
    if (mode === SUBMODULE_MODE) absent.set(path, 'submodule');
    else if (existsSync(join(folder, path))) paths.add(path);
    else if (status === SKIPPED_BY_CHECKOUT && isManifestFile(path)) absent.set(path, 'not-checked-out');
  }
  return {
    ...(await withSubcharts(diskFiles(folder, [...paths].sort(), absent))),
    changedSince: async (id) =>
      new Set((await repository.run(['diff-index', '-z', '--name-only', id, '--'])).split('\0')),
  };
}
