import { UserError } from '../base/error';
import type { SampleFile, Snapshot } from '../crd/snapshot';
import type { Progress } from '../history/job';
import type { History, ReadOptions, Release } from '../history/types';
import type { CompareOptions, Report } from '../report/types';
import type { SnapshotContext } from '../snapshot/context';
import { type Files, textOf } from '../snapshot/files';
import { type Moment, UNRELEASED } from '../snapshot/moment';
import { CHART_FILE } from '../snapshot/places';
import { plainReader, readSnapshot, scanFiles } from '../snapshot/read-files';
import type { Services } from './context';

/** One side of a comparison. */
export interface Side {
  /** The release's tag, or what was typed. */
  label: string;
  snapshot: Snapshot;
  /** The text of a file that the snapshot names, for line numbers. */
  readFile(file: string): Promise<string | undefined>;
  samples(): Promise<SampleFile[]>;
  /** For a folder: what its files' names start with. */
  prefix?: string;
  /** For a release: where it stands, so that what is compared with it chooses among copies alike. */
  moment?: Moment;
  /** It is what people install, so having no definitions is a fact about it and no slip of the user's. */
  isPackage?: boolean;
  /** Set when it is one of the history's releases. */
  release?: Release;
  /** The releases that were read: all of them with `wholeHistory`, else at least those that a comparison needs. */
  history?: History;
}

export interface Sides {
  old: Side;
  next: Side;
  history?: History;
  /** Set when both are releases of this project, which gives the comparison a page. */
  project?: string;
  compare(options?: Omit<CompareOptions, 'from' | 'to' | 'earlier' | 'between'>): Promise<Report>;
}

export interface SideOptions {
  /** With it, what is typed is a tag, `latest` or any git ref. Without it, a path, an address or `-`. */
  repo?: string;
  globs?: Partial<ReadOptions>;
  wholeHistory?: boolean;
  /** Having no definitions is an answer and no failure, as for most charts that a GitOps repository pins. */
  allowEmpty?: boolean;
  onProgress?: (progress: Progress) => void;
  /** The process's own, unless given. */
  services?: Services;
}

/** Files that are no release choose among copies as if they were the next release after `previous`. */
export const following = (previous: Side | undefined): Pick<SnapshotContext, 'moment' | 'precedent'> => ({
  moment: { ...(previous?.moment ?? UNRELEASED), released: false },
  precedent: {
    definitions:
      previous?.snapshot.definitions.map(({ name, file }) => ({ name, file: file.slice(previous.prefix?.length) })) ??
      [],
  },
});

/** Files that are read on the spot, without the store. In the result their names start with `prefix`. */
export async function sideOfFiles(label: string, files: Files, context: SnapshotContext, prefix = ''): Promise<Side> {
  const scanned = await scanFiles(files, context, plainReader);
  const { sampleFiles, channels: _, ...snapshot } = await readSnapshot(scanned, context, plainReader);
  const named = <T extends { file: string }>(items: T[]): T[] =>
    items.map((item) => ({ ...item, file: prefix + item.file }));
  const sample = async (file: string): Promise<SampleFile> => ({ file, text: (await textOf(files, file)) ?? '' });
  return {
    label,
    prefix,
    isPackage: context.origin === 'package' || files.paths.includes(CHART_FILE),
    snapshot: {
      ...snapshot,
      definitions: named(snapshot.definitions),
      skipped: named(snapshot.skipped),
      problems: named(snapshot.problems),
      chartCopies: named(snapshot.chartCopies),
    },
    readFile: (file) => textOf(files, file.slice(prefix.length)),
    samples: async () => named(await Promise.all(sampleFiles.map(sample))),
  };
}

/** Finding no definitions at all is a failure, since a comparison with nothing would pass or fail for the wrong reason. */
export function requireDefinitions(side: Side, where = side.label): Side {
  const { definitions, problems, skipped, gap } = side.snapshot;
  if (definitions.length > 0) return side;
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

/** A package or a chart that was read without fault, and has none of the definitions that the one before it had. */
export function hasDroppedAll({ isPackage, snapshot: next }: Side, { snapshot: old }: Side): boolean {
  const keepsChart = next.charts?.some(({ name }) => old.chartCopies.some(({ chart }) => chart === name));
  return Boolean(isPackage || keepsChart) && !next.gap && next.problems.length === 0 && old.definitions.length > 0;
}
