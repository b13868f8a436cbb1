import { mkdtempSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { findRelease } from '../../lib/history/tags';
import { openServices } from '../../lib/services/context';
import { loadHistory } from '../../lib/services/histories';
import type { BenchContext, Row } from './row';
import { git, medianRound, runNode } from './run';

const PARSE_ONLY = `
  const fs = require('node:fs');
  for (const folder of process.argv.slice(1))
    for (const file of fs.readdirSync(folder)) require('js-yaml').loadAll(fs.readFileSync(folder + '/' + file, 'utf8'), null, { json: true });`;

/** Runs of under a second vary too much for three to settle their ratio. */
const ROUNDS = 31;

/** `crdlog diff` of two folders as a whole process, against a process that only parses them. */
export async function measure({ repository, data, project, from, to, cli, scratch }: BenchContext): Promise<Row[]> {
  const history = await loadHistory(await openServices(data), project);
  const chosenAt = (tag: string): string[] => [
    ...new Set(findRelease(history, tag).definitions.map(({ file }) => file)),
  ];
  // The files of the newer release where the older one has them too, so that like is compared with like.
  const exportFolder = (tag: string): string => {
    const folder = mkdtempSync(join(scratch, 'crds-'));
    const shared = git(repository, ['ls-tree', '--name-only', '-z', `refs/tags/${tag}`, '--', ...chosenAt(to)]);
    for (const file of shared.length ? shared.toString().split('\0').filter(Boolean) : chosenAt(tag))
      writeFileSync(
        join(folder, posix.basename(file)),
        git(repository, ['cat-file', 'blob', `refs/tags/${tag}:${file}`]),
      );
    return folder;
  };
  const folders = [from, to].map(exportFolder);
  const round = medianRound(
    () => ({
      baseline: runNode(['-e', PARSE_ONLY, ...folders]).seconds,
      value: runNode([cli, 'diff', ...folders, '--format', 'json']).seconds,
    }),
    ({ value, baseline }) => value / baseline,
    ROUNDS,
  );
  return [
    {
      work: `Diff the folders of ${from} and ${to} with proofs, against parsing them`,
      ...round,
      unit: 's',
      limit: 1.6,
    },
  ];
}
