import { UserError } from '../base/error';
import type { Origin } from '../snapshot/context';
import type { Files, Undelivered } from '../snapshot/files';
import type { Tag } from '../snapshot/series';

export interface SourceOptions {
  /** The data folder, in which a source keeps its cache. */
  folder: string;
  /** On a hosted server: the only hosts that a request may go to. */
  allowedHosts?: readonly string[];
}

/** One download gave no files. That is a gap in one release, where any other failure ends a sync. */
export class DeliveryError extends UserError {
  constructor(
    message: string,
    readonly absence: Undelivered,
  ) {
    super(message, absence === 'not-published' ? 'not-found' : 'invalid');
  }
}

export interface WorkingTree extends Files {
  /** The tracked files that may differ from those of a commit. */
  changedSince(id: string): Promise<Set<string>>;
}

/** Somewhere that releases come from. It lists them, and opens one as a set of files. */
export interface Source {
  origin: Extract<Origin, 'commit' | 'package'>;
  /** Fetches the list. One process at a time may call this or `resolve`, as they fill the cache. */
  tags(): Promise<Tag[]>;
  /** Gives a tag its id and date, where the list has none. */
  identify?(tag: Tag): Promise<Tag>;
  open(tag: Tag): Promise<Files>;
  /** Fetches ahead, in bulk, what opening these tags and reading the `wanted` files will need. */
  prefetch?(tags: Tag[], wanted: (paths: readonly string[]) => string[], onTag: (done: number) => void): Promise<void>;
  /** Those of the ids of once missing files that can be read now. */
  present(ids: string[]): Promise<string[]>;
  /** Why there are no tags at all, and what to do: a sentence that follows the source's name. */
  explainNoTags(): Promise<string>;
  /** A branch, a commit or any other ref. */
  resolve?(ref: string): Promise<Tag | undefined>;
  workingTree?(): Promise<WorkingTree | undefined>;
  /** Ends its processes. Reading again starts new ones. */
  close?(): void;
}
