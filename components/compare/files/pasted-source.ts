import { UserError } from '@/lib/base/error';
import { code } from '@/lib/base/prose';
import type { Snapshot, SnapshotDefinition } from '@/lib/crd/snapshot';
import type { Backend } from '@/lib/history/backend';
import { comparisonReads } from '@/lib/history/comparison';
import type { Analyse } from '../../check/analysis';
import type { ComparisonSource } from '../context';
import { carriesFiles, digestOf } from './address';
import type { FilePair } from './bundle';

export interface PastedComparison {
  files: FilePair;
  source: ComparisonSource;
}

/** Compares two texts in the worker, and answers for them what a server would answer for two releases. */
export async function compareFiles(analyse: Analyse, files: FilePair, fragment: string): Promise<PastedComparison> {
  const { old, next } = files;
  const named = old.file && next.file && old.file !== next.file;
  const sides = { old: named ? old : { ...old, file: 'old' }, next: named ? next : { ...next, file: 'new' } };
  const { report, snapshots } = await analyse('compare', sides);
  const snapshotAt = (label: string): Snapshot => (label === report.from ? snapshots.old : snapshots.next);

  function definitionAt(label: string, name: string): SnapshotDefinition {
    const pair = report.definitions.find((candidate) => candidate.name === name);
    const own = (label === report.from ? pair?.old : pair?.next)?.name ?? name;
    const definition = snapshotAt(label).definitions.find((candidate) => candidate.name === own);
    if (!definition) throw new UserError(`${code(label)} has no definition ${code(name)}.`, 'not-found');
    return definition;
  }

  const reports: Pick<Backend, 'report' | 'versionReport'> = {
    report: async (_, _from, _to, kubernetes) =>
      kubernetes ? (await analyse('compare', sides, kubernetes)).report : report,
    versionReport: async (_, { from, to, crd, version, against, kubernetes }) =>
      analyse('compareVersions', [
        { definition: definitionAt(from, crd), version },
        { definition: definitionAt(to, crd), version: against },
        { from, to, kubernetes, around: { old: snapshotAt(from), next: snapshotAt(to) } },
      ]),
  };
  const source: ComparisonSource = {
    // No project's name has a space, so the queries and drafts of these files share a key with nothing else.
    project: `pasted ${digestOf(files)}`,
    from: report.from,
    to: report.to,
    pasted: { linked: carriesFiles(fragment) },
    backend: {
      ...reports,
      ...comparisonReads(reports),
      lint: (_, label, kubernetes) => analyse('lint', label === report.from ? sides.old : sides.next, kubernetes),
      snapshot: async (_, label) => snapshotAt(label),
      definition: async (_, label, name) => definitionAt(label, name),
    },
  };
  return { files, source };
}
