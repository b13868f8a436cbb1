import { decodeText } from '../base/decode';

/** Why a file's content is not at hand. */
export type Unread = 'missing' | 'too-large' | 'denied' | 'lfs';

/** Why a whole place may hold files that are not listed. */
export type Absence = 'submodule' | 'not-checked-out' | 'not-unpacked' | Undelivered;

/** Why a download gave no files. */
export const UNDELIVERED = ['not-published', 'wrong-digest', 'damaged', 'oversized'] as const;
export type Undelivered = (typeof UNDELIVERED)[number];

export const isUndelivered = (absence: Absence): absence is Undelivered => UNDELIVERED.some((kind) => kind === absence);

/** Where a file's bytes lie on this machine, in terms that can be sent to another thread. */
export interface BlobAddress {
  repository: string;
  id: string;
}

/** A commit, a folder, an archive or an image. Paths are relative, with forward slashes. */
export interface Files {
  /** Sorted. Outside charts, a source may list only YAML and JSON files. */
  paths: readonly string[];
  /** The bytes are the caller's to keep or to hand to another thread, so a source that holds them gives a copy. */
  read(path: string): Promise<Uint8Array | Unread>;
  /** Equal for equal content, so that what was learnt of a file in one release serves the next. */
  idOf?(path: string): string | undefined;
  /** Lets a thread read a file for itself. Where that fails, `read` has the last word. */
  addressOf?(path: string): BlobAddress | undefined;
  isLink?(path: string): boolean;
  /** Files and folders that belong here but cannot be listed or read. `.` stands for everything. */
  absent?: ReadonlyMap<string, Absence>;
}

export async function textOf(files: Files, path: string): Promise<string | undefined> {
  const bytes = await files.read(path);
  return typeof bytes === 'string' ? undefined : decodeText(bytes);
}

/** Whether a path is `place`, or lies in the folder of that name. */
export const isAt = (path: string, place: string): boolean =>
  place === '.' || path === place || path.startsWith(`${place}/`);
