import { UserError } from '../base/error';
import { LIMITS } from '../base/limits';
import type { Problem, Snapshot, SnapshotDefinition } from '../crd/snapshot';
import type { ParseError } from '../crd/yaml';
import type { Globs } from '../history/types';
import { Charts } from './charts';
import { type Choice, chooseCopies, isRenderedBundle } from './choose';
import type { Copy } from './eligible';
import { gapOf, type Precedent } from './gap';
import { type FileFilter, fileFilter } from './globs';
import { webhookPatches } from './kustomize';
import type { Moment } from './moment';
import { archivedVersion, isManifestFile, isSamplePath, isTestData, unstableChannel, vendorFolder } from './places';
import { byName } from './read-snapshot';
import type { Scan } from './scan';

/** A file's whole definitions. `M` is a manifest, or the address of a stored one. */
export interface Parsed<M> {
  definitions: (Pick<SnapshotDefinition, 'name' | 'line' | 'hidden'> & { manifest: M })[];
  errors: ParseError[];
}

/** A commit, a working tree or a folder. Paths have forward slashes. */
export interface FileSet<M> {
  files: readonly string[];
  /** In the order of `files`. */
  scan(files: string[]): Promise<Scan[]>;
  parse(file: string): Promise<Parsed<M>>;
  text(file: string): Promise<string | undefined>;
  isLink(file: string): boolean;
}

export interface SnapshotContext {
  globs: Globs;
  moment: Moment;
  precedent: Precedent;
  /** For files that someone pointed at: there is no record to have a gap in, and any copy is better than none. */
  lenient?: boolean;
}

export interface Assembled<M> extends Omit<Snapshot, 'definitions'> {
  definitions: (Omit<SnapshotDefinition, 'manifest'> & { manifest: M })[];
  sampleFiles: string[];
  /** The folders and files of channels other than the stable one. */
  channels: string[];
}

/** The files worth opening: those that may hold definitions, samples, or what a chart or kustomization says of them. */
export function filesToScan(files: readonly string[], filter: FileFilter): string[] {
  const wanted = files.filter((file) => {
    if (!isManifestFile(file) || filter.excluded(file)) return false;
    const place = filter.included(file);
    if (place !== undefined) return !vendorFolder(place);
    return !vendorFolder(file) && (isSamplePath(file) || /kustomization|patch|(?:Chart|values)\.yaml$/.test(file));
  });
  if (wanted.length <= LIMITS.files) return wanted;
  throw new UserError(
    `There are more YAML and JSON files than the limit of ${LIMITS.files}. Narrow them with --include.`,
  );
}

async function copiesIn(
  { isLink }: FileSet<unknown>,
  scans: ReadonlyMap<string, Scan>,
  filter: FileFilter,
  charts: Charts,
): Promise<Copy[]> {
  const copies: Copy[] = [];
  for (const [file, scan] of scans) {
    const place = scan.copies?.length ? filter.included(file) : undefined;
    if (place === undefined) continue;
    const appVersion =
      isTestData(place) || archivedVersion(place) ? undefined : (await charts.around(file))?.appVersion;
    const ofFile = { file, place, bundle: !!scan.bundle, linked: isLink(file), appVersion };
    for (const facts of scan.copies ?? []) copies.push({ ...facts, ...ofFile });
  }
  return copies;
}

/** Parses the chosen files alone. A copy that turns out unreadable gives way to the next best. */
async function chooseAndParse<M>(
  set: FileSet<M>,
  all: Copy[],
  { moment, precedent, lenient }: SnapshotContext,
): Promise<{ choice: Choice; parsed: Map<string, Parsed<M>> }> {
  const before = new Map(precedent.definitions.map(({ name, file }) => [name, file]));
  const parsed = new Map<string, Parsed<M>>();
  const isReadable = ({ file, name }: Copy): boolean =>
    parsed.get(file)?.definitions.some((definition) => definition.name === name) ?? true;
  for (;;) {
    const choice = chooseCopies(all.filter(isReadable), moment, before, lenient);
    const fresh = [...new Set(choice.chosen.map(({ file }) => file))].filter((file) => !parsed.has(file));
    await Promise.all(fresh.map(async (file) => parsed.set(file, await set.parse(file))));
    if (choice.chosen.every(isReadable)) return { choice, parsed };
  }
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

const byFile = (a: { file: string }, b: { file: string }): number => Number(a.file > b.file) - Number(a.file < b.file);

function problemsOf(sources: Iterable<[string, { errors?: ParseError[] }]>, filter: FileFilter): Problem[] {
  return [...new Map([...sources].filter(([, { errors }]) => errors?.length))]
    .filter(([file]) => {
      const place = filter.included(file);
      return place !== undefined && !isTestData(place) && !archivedVersion(place);
    })
    .flatMap(([file, { errors = [] }]) => errors.slice(0, 10).map((error) => ({ file, ...error })))
    .sort(byFile);
}

/** Makes a snapshot of a set of files. Releases, working trees and folders all come through here. */
export async function assemble<M>(set: FileSet<M>, setting: SnapshotContext): Promise<Assembled<M>> {
  const filter = fileFilter(setting.globs);
  const wanted = filesToScan(set.files, filter);
  const scans = new Map((await set.scan(wanted)).map((scan, i) => [wanted[i] ?? '', scan]));
  const charts = new Charts(new Set(set.files), scans, set.text);
  const { choice, parsed } = await chooseAndParse(set, await copiesIn(set, scans, filter, charts), setting);

  const patches = webhookPatches(scans);
  const definitions = choice.chosen
    .flatMap((copy) => {
      const found = parsed.get(copy.file)?.definitions.findLast(({ name }) => name === copy.name);
      const webhookPatch = isRenderedBundle(copy) ? undefined : patches.get(copy.name);
      return found ? [{ ...found, file: copy.file, ...(webhookPatch && { webhookPatch }) }] : [];
    })
    .sort(byName);
  const chartCopies = (await Promise.all(choice.eligible.map((copy) => charts.copiesOf(copy)))).flat();
  const vendored = new Set(
    set.files.flatMap((file) => (!scans.has(file) && filter.included(file) && vendorFolder(file)) || []),
  );
  const skipped = [
    ...[...choice.passedOver].map(([file, reason]) => ({
      file,
      reason,
      ...(choice.spares.has(file) && { spare: true as const }),
    })),
    ...[...vendored].map((file) => ({ file, reason: 'Vendored files are not read.' })),
  ].sort(byFile);
  const found = { definitions, skipped, problems: problemsOf([...scans, ...parsed], filter) };
  const gap = setting.lenient ? undefined : gapOf(found, setting.precedent);
  return {
    ...found,
    chartCopies,
    ...(gap && { gap }),
    sampleFiles: samplesAmong(scans, choice.chosen),
    channels: [
      ...new Set(choice.eligible.flatMap(({ file, place }) => (unstableChannel(place) && unstableChannel(file)) || [])),
    ],
  };
}
