import { UserError } from '@/lib/base/error';
import { code } from '@/lib/base/prose';
import type { SampleFile, Snapshot, SnapshotDefinition } from '@/lib/crd/snapshot';
import type { Analyse } from '../check/analysis';
import type { ComparisonSource } from './context';

let comparisons = 0;

/** Compares two texts in the worker, and answers for them what a server would answer for two releases. */
export async function compareFiles(analyse: Analyse, old: SampleFile, next: SampleFile): Promise<ComparisonSource> {
  const named = old.file && next.file && old.file !== next.file;
  const { report, snapshots } = await analyse('compare', {
    old: named ? old : { ...old, file: 'old' },
    next: named ? next : { ...next, file: 'new' },
  });
  const snapshotAt = (label: string): Snapshot => (label === report.from ? snapshots.old : snapshots.next);

  function definitionAt(label: string, name: string): SnapshotDefinition {
    const pair = report.definitions.find((candidate) => candidate.name === name);
    const own = (label === report.from ? pair?.old : pair?.next)?.name ?? name;
    const definition = snapshotAt(label).definitions.find((candidate) => candidate.name === own);
    if (!definition) throw new UserError(`${code(label)} has no definition ${code(name)}.`, 'not-found');
    return definition;
  }

  return {
    report,
    shareable: false,
    // No project's name has a space, so the queries of these files share a key with nothing else.
    project: `pasted ${++comparisons}`,
    backend: {
      snapshot: async (_, label) => snapshotAt(label),
      definition: async (_, label, name) => definitionAt(label, name),
      versionReport: async (_, { from, to, crd, version, against }) =>
        analyse('compareVersions', [
          { definition: definitionAt(from, crd), version },
          { definition: definitionAt(to, crd), version: against },
          { from, to },
        ]),
    },
  };
}
