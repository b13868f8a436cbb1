import { mkdtempSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { openServices } from '../../lib/services/context';
import { loadHistory } from '../../lib/services/histories';
import type { BenchContext, Row } from './row';
import { git, medianRound, runNode } from './run';

/** One thread that only reads, and parses with js-yaml, each of the blobs. */
function parseOnly(repository: string, ids: string[]): { seconds: number; bytes: number } {
  const start = performance.now();
  const blobs = git(repository, ['cat-file', '--batch=%(objectsize)'], `${ids.join('\n')}\n`);
  for (let at = 0; at < blobs.length; ) {
    const body = blobs.indexOf(10, at) + 1;
    const end = body + Number(blobs.toString('latin1', at, body));
    try {
      loadAll(blobs.toString('utf8', body, end), null, { json: true });
    } catch {
      // A Helm template is no YAML. Stopping early only makes the baseline harder to meet.
    }
    at = end + 1;
  }
  return { seconds: (performance.now() - start) / 1000, bytes: blobs.length };
}

const storeBytes = (data: string): number =>
  readdirSync(data)
    .filter((file) => file.startsWith('crdlog.db'))
    .reduce((bytes, file) => bytes + statSync(join(data, file)).size, 0);

/** The sync that finds `to` in a store which was filled without that tag. */
function syncOneTag({ repository, to, cli, scratch }: BenchContext): number {
  const data = mkdtempSync(join(scratch, 'store-'));
  const id = git(repository, ['rev-parse', `refs/tags/${to}`])
    .toString()
    .trim();
  git(repository, ['update-ref', '-d', `refs/tags/${to}`]);
  runNode([cli, 'add', repository], data);
  git(repository, ['update-ref', `refs/tags/${to}`, id]);
  return runNode([cli, 'sync'], data).seconds;
}

export async function measure(context: BenchContext): Promise<Row[]> {
  const { repository, project, cli, scratch } = context;
  const { releases } = await loadHistory(await openServices(context.data), project);
  const chosen = releases.flatMap(({ tag, definitions }) =>
    definitions.map(({ file }) => `refs/tags/${tag}:${file}\n`),
  );
  const ids = git(repository, ['cat-file', '--batch-check=%(objectname)'], chosen.join(''))
    .toString()
    .trim()
    .split('\n');

  const round = medianRound(
    () => {
      const data = mkdtempSync(join(scratch, 'store-'));
      const baseline = parseOnly(repository, [...new Set(ids)]);
      const add = runNode([cli, 'add', repository], data);
      const seconds = add.seconds + runNode([cli, 'releases', '--repo', repository, '--format', 'json'], data).seconds;
      return { data, baseline, seconds, peakMib: add.peakMib };
    },
    ({ seconds, baseline }) => seconds / baseline.seconds,
  );
  const idle = medianRound(() => runNode([cli, 'sync'], round.data).seconds, Number);
  const { seconds, baseline } = round;
  return [
    {
      work: `Ingest ${releases.length} releases, against parsing their distinct CRD files`,
      value: seconds,
      baseline: baseline.seconds,
      unit: 's',
      limit: 1.2,
    },
    { work: 'Peak memory of that ingest', value: round.peakMib, unit: 'MiB', limit: 1024 },
    {
      work: 'The store, against those files',
      value: storeBytes(round.data) / 1e6,
      baseline: baseline.bytes / 1e6,
      unit: 'MB',
      limit: 0.05,
    },
    { work: 'Sync with nothing new, against the ingest', value: idle, baseline: seconds, unit: 's', limit: 0.05 },
    {
      work: 'Sync with one new tag, against the ingest',
      value: syncOneTag(context),
      baseline: seconds,
      unit: 's',
      limit: 0.1,
    },
  ];
}
