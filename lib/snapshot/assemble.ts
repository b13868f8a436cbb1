import { LIMITS } from '../base/limits';
import { sortedBy } from '../base/sort';
import type { Problem, SkippedFile, Snapshot, SnapshotDefinition } from '../crd/snapshot';
import { type Choice, isRenderedBundle } from './choose';
import type { SnapshotContext } from './context';
import type { Copy } from './eligible';
import { type Absence, type Files, isAt, isUndelivered } from './files';
import { lostSince, massLoss, type Placed } from './gap';
import { type FileFilter, fileFilter } from './globs';
import { patchesOn } from './kustomize';
import { definitionOf, type Parsed } from './parse-file';
import { archivedVersion, isSamplePath, isTestData, unstableChannel, vendorFolder } from './places';
import { describeGap, describePassedOver, type Gap, type PassedOver, UNREAD } from './reasons';
import type { Scan } from './scan';

/** What has been read of a set of files: each one scanned, and the chosen ones parsed. */
export interface Read<M> {
  files: Pick<Files, 'paths' | 'absent' | 'idOf'>;
  scans: ReadonlyMap<string, Scan>;
  parsed: ReadonlyMap<string, Parsed<M>>;
  choice: Choice;
}

/** `M` is a manifest, or the address of a stored one. */
export interface Assembled<M> extends Omit<Snapshot, 'definitions'> {
  definitions: (Omit<SnapshotDefinition, 'manifest'> & { manifest: M })[];
  sampleFiles: string[];
  /** The folders and files of channels other than the stable one. */
  channels: string[];
}

function samplesAmong(scans: ReadonlyMap<string, Scan>, chosen: Copy[]): string[] {
  const groups = new Set(chosen.map(({ group }) => group));
  const unstable = chosen.some(({ file, place }) => file !== place && unstableChannel(file));
  return [...scans]
    .filter(([, scan]) => scan.groups?.some((group) => groups.has(group)))
    .map(([file]) => file)
    .filter((file) => isSamplePath(file) && !archivedVersion(file) && (unstable || !unstableChannel(file)))
    .slice(0, LIMITS.samples);
}

function skippedFiles({ files, scans, choice }: Read<unknown>, filter: FileFilter): SkippedFile[] {
  const reasons = new Map<string, PassedOver>(choice.passedOver);
  for (const file of files.paths) {
    const folder = !scans.has(file) && filter.included(file) && vendorFolder(file);
    if (folder) reasons.set(folder, { kind: 'vendored' });
  }
  for (const [place, kind] of files.absent ?? []) if (place !== '.') reasons.set(place, { kind });
  return [...reasons].map(([file, reason]) => ({
    file,
    reason: describePassedOver(reason),
    ...(choice.spares.has(file) && { spare: true as const }),
  }));
}

/** Faults in test data and in archives of other releases are nobody's problem. */
function problemsOf({ scans, parsed }: Read<unknown>, placeOf: FileFilter['included']): Problem[] {
  const faulty = [...scans, ...parsed].filter(([, { errors, unread }]) => errors?.length || unread);
  return [...new Map<string, Pick<Scan, 'errors' | 'unread'>>(faulty)].flatMap(([file, { errors = [], unread }]) => {
    const place = placeOf(file);
    if (place === undefined || isTestData(place) || archivedVersion(place)) return [];
    return unread
      ? [{ file, line: 1, message: UNREAD[unread] }]
      : errors.slice(0, 10).map((error) => ({ file, ...error }));
  });
}

/** A problem for each file that held a definition and now lies in a submodule, or is not checked out or published. */
function absentFiles(lost: Placed[], { absent = [] }: { absent?: Iterable<[string, Absence]> }): Problem[] {
  return [...new Set(lost.map(({ file }) => file))].flatMap((file) => {
    const [, absence] = [...absent].find(([place]) => isAt(file, place)) ?? [];
    return absence ? [{ file, line: 1, message: UNREAD[absence] }] : [];
  });
}

/** A download that gave nothing makes a gap, unless it is one of several and never held a definition. */
function undelivered({ absent, idOf }: Read<unknown>['files'], matters: boolean): Gap | undefined {
  for (const [place, cause] of absent ?? [])
    if (matters && isUndelivered(cause)) return { kind: 'undelivered', address: idOf?.(place) ?? place, cause };
  return undefined;
}

/** The one function from files to a snapshot: for releases, working trees, folders, archives and pasted text. */
export function assemble<M>(read: Read<M>, { origin, globs, precedent }: SnapshotContext): Assembled<M> {
  const { scans, parsed, choice } = read;
  const filter = fileFilter(globs);
  const patches = patchesOn(scans, choice.chosen);
  const definitions = choice.chosen.flatMap((copy) => {
    const found = definitionOf(parsed.get(copy.file), copy);
    if (!found) return [];
    const patched = isRenderedBundle(copy) ? undefined : patches.get(copy.name);
    return [{ ...found, file: copy.file, ...patched }];
  });

  const lost = lostSince(precedent, definitions);
  const absent = absentFiles(lost, read.files);
  const problems = [...problemsOf(read, origin === 'named' ? () => '' : filter.included), ...absent];
  const isIn = (list: Problem[], file: string): boolean => list.some((problem) => problem.file === file);
  const isRelease = origin === 'commit' || origin === 'package';
  const unreadable = isRelease && lost.find(({ file }) => isIn(problems, file));
  const archived = [...choice.passedOver.values()].some(({ kind }) => kind === 'archive');
  const gap =
    undelivered(read.files, definitions.length === 0 || absent.length > 0) ??
    (unreadable ? { kind: 'unread' as const, ...unreadable } : undefined) ??
    (origin === 'commit' ? massLoss(definitions, precedent, archived) : undefined);
  const unread = lost.filter(({ file }) => isIn(absent, file) || scans.get(file)?.unread).map(({ name }) => name);

  const channels = choice.eligible.flatMap(
    ({ file, place }) => (unstableChannel(place) && unstableChannel(file)) || [],
  );
  return {
    definitions: sortedBy(definitions, ({ name }) => name),
    skipped: sortedBy(skippedFiles(read, filter), ({ file }) => file),
    problems: sortedBy(problems, ({ file }) => file),
    chartCopies: [],
    ...(gap && { gap: describeGap(gap) }),
    ...(!gap && unread.length > 0 && { unread }),
    sampleFiles: samplesAmong(scans, choice.chosen),
    channels: [...new Set(channels)],
  };
}
