import { code } from '../base/prose';
import { definitionFormat } from '../crd/definition';
import { readDefinitions } from '../crd/read';
import type { SampleFile, SkippedFile, Snapshot, SnapshotDefinition } from '../crd/snapshot';

export const byName = (a: { name: string }, b: { name: string }): number =>
  a.name < b.name ? -1 : Number(a.name > b.name);

const isLegacy = ({ manifest }: SnapshotDefinition): boolean => definitionFormat(manifest) === 'crd-v1beta1';

/** The definitions in files that someone handed over. Of two copies v1 counts, and else the last, as with `kubectl apply`. */
export function snapshotOfFiles(files: SampleFile[]): Snapshot {
  const read = files.map(({ file, text }) => readDefinitions(file, text));
  const chosen = new Map<string, SnapshotDefinition>();
  const skipped: SkippedFile[] = [];
  for (const copy of read.flatMap(({ definitions }) => definitions)) {
    const earlier = chosen.get(copy.name);
    const [kept, passed] = earlier && isLegacy(copy) && !isLegacy(earlier) ? [earlier, copy] : [copy, earlier];
    chosen.set(copy.name, kept);
    if (passed) skipped.push({ file: passed.file, reason: `Another copy of ${code(copy.name)} counts instead.` });
  }
  return {
    definitions: [...chosen.values()].sort(byName),
    skipped,
    problems: read.flatMap(({ problems }) => problems),
    chartCopies: [],
  };
}
