import { createReadStream, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { decodeText } from '../base/decode';
import { UserError } from '../base/error';
import { FILE_TOO_LARGE, LIMITS } from '../base/limits';
import type { SampleFile, Snapshot } from '../crd/snapshot';
import type { Globs } from '../history/types';
import { assemble, type SnapshotContext } from '../snapshot/assemble';
import { normaliseGlobs } from '../snapshot/globs';
import { type Moment, UNRELEASED } from '../snapshot/moment';
import { isManifestFile } from '../snapshot/places';
import { snapshotOfFiles } from '../snapshot/read-snapshot';
import { diskFiles } from '../sources/disk/disk';

/** One side of a comparison. */
export interface Source {
  snapshot: Snapshot;
  /** The text of a file that the snapshot names, for line numbers. */
  readFile(file: string): Promise<string | undefined>;
  samples(): Promise<SampleFile[]>;
  /** For a folder: the path that its files' names start with. */
  folder?: string;
  /** For a release: where it stands, so that what is compared with it chooses among copies alike. */
  moment?: Moment;
}

export interface SourceOptions {
  globs?: Partial<Globs>;
  /** The other side. Among equal copies, its choice is kept to. */
  previous?: Source;
}

const withSlashes = (path: string): string => path.split(sep).join('/');

/** How to choose among copies in files that are no release. */
export function settingAfter(previous: Source | undefined, globs: Globs): SnapshotContext {
  const inFolder = (file: string): string => (previous?.folder ? withSlashes(relative(previous.folder, file)) : file);
  return {
    globs,
    moment: { ...(previous?.moment ?? UNRELEASED), released: false },
    precedent: {
      definitions: previous?.snapshot.definitions.map(({ name, file }) => ({ name, file: inFolder(file) })) ?? [],
    },
  };
}

/** The definitions among `files`, which are relative to `root` and are named in the result with `prefix` before them. */
export async function sourceOnDisk(
  root: string,
  files: string[],
  setting: SnapshotContext,
  prefix = '',
): Promise<Source> {
  const set = diskFiles(root, files);
  const { definitions, skipped, problems, chartCopies, gap, sampleFiles } = await assemble(set, setting);
  const named = <T extends { file: string }>(items: T[]): T[] =>
    items.map((item) => ({ ...item, file: withSlashes(join(prefix, item.file)) }));
  const sample = async (file: string): Promise<SampleFile> => ({ file, text: (await set.text(file)) ?? '' });
  return {
    snapshot: {
      definitions: named(definitions),
      skipped: named(skipped),
      problems: named(problems),
      chartCopies: named(chartCopies),
      ...(gap && { gap }),
    },
    readFile: (file) => set.text(relative(prefix, file)),
    samples: async () => named(await Promise.all(sampleFiles.map(sample))),
    folder: prefix || undefined,
  };
}

/** Links to folders are followed, and each folder is entered once, so a loop cannot trap it. */
export function manifestFilesIn(root: string, folder = '', entered = new Set<string>()): string[] {
  const real = realpathSync(join(root, folder));
  if (entered.has(real)) return [];
  entered.add(real);
  // Links come last, so that a file goes by its own name where it has one under `root`.
  const entries = readdirSync(real, { withFileTypes: true }).sort(
    (a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()),
  );
  return entries.flatMap((entry) => {
    const path = join(real, entry.name);
    const isFolder = entry.isSymbolicLink() ? existsSync(path) && statSync(path).isDirectory() : entry.isDirectory();
    if (!isFolder) return isManifestFile(entry.name) ? [folder + entry.name] : [];
    return entry.name === '.git' || entry.name === 'node_modules'
      ? []
      : manifestFilesIn(root, `${folder}${entry.name}/`, entered);
  });
}

export async function readStream(stream: AsyncIterable<Buffer>, file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) throw new UserError(`${file}: ${FILE_TOO_LARGE}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function sourceOfFile(file: string, stream: AsyncIterable<Buffer>): Promise<Source> {
  const text = decodeText(await readStream(stream, file));
  return { snapshot: snapshotOfFiles([{ file, text }]), readFile: async () => text, samples: async () => [] };
}

/** Finding no definitions at all is a failure, since a comparison with nothing would pass or fail for the wrong reason. */
export function requireDefinitions<T extends Source>(source: T, where: string): T {
  const { definitions, problems, skipped, gap } = source.snapshot;
  if (definitions.length > 0) return source;
  const clues = [
    ...(gap ? [gap] : []),
    ...problems.map(({ file, line, message }) => `${file}${line ? `:${line}` : ''}: ${message}`),
    ...skipped.map(({ file, reason }) => `${file}: ${reason}`),
  ];
  const advice = clues
    .slice(0, 5)
    .map((clue) => `\n  ${clue}`)
    .join('');
  throw new UserError(
    `No CRDs or XRDs were found in ${where}.${advice || ' They are read from YAML or JSON documents of kind CustomResourceDefinition or CompositeResourceDefinition.'}`,
    'not-found',
  );
}

/** A file, a folder, or `-` for standard input. A folder chooses among copies as a release does. */
export async function snapshotOfPath(path: string, { globs, previous }: SourceOptions = {}): Promise<Source> {
  if (path === '-') return requireDefinitions(await sourceOfFile('stdin', process.stdin), 'standard input');
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats)
    throw new UserError(`There is no file or folder ${path}. To compare git tags, add --repo REPO.`, 'not-found');
  if (!stats.isDirectory()) return requireDefinitions(await sourceOfFile(path, createReadStream(path)), path);
  const setting = { ...settingAfter(previous, normaliseGlobs(globs)), lenient: true };
  return requireDefinitions(await sourceOnDisk(path, manifestFilesIn(path).sort(), setting, path), path);
}
