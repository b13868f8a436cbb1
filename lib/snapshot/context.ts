import type { ReadOptions } from '../history/types';
import type { Precedent } from './gap';
import type { Moment } from './moment';

/**
 * What a set of files is, which decides how far its paths are trusted and what a missing definition means.
 *
 * - `commit`: a repository's tree. Definitions may have moved out of it, so losing most of them is a gap.
 * - `working-tree`: the same before a commit. A deletion is what a gate must see, so it is never a gap.
 * - `package`: a published chart, image or asset. It is what people install, so what it lacks is removed.
 * - `folder`: a folder or archive that someone pointed at. Any copy is better than none.
 * - `named`: files that someone handed over one by one. Their paths say nothing.
 */
export type Origin = 'commit' | 'working-tree' | 'package' | 'folder' | 'named';

/** What a snapshot depends on, besides its files. */
export interface SnapshotContext {
  origin: Origin;
  globs: ReadOptions;
  moment: Moment;
  precedent: Precedent;
  /** The names of the only definitions that are wanted, which saves parsing the others. */
  only?: ReadonlySet<string>;
}
