import type { JsonObject } from '../base/json';
import { toDefinition } from '../crd/definition';
import type { Snapshot, SnapshotDefinition } from '../crd/snapshot';
import { split } from '../diff/split';
import { outlineOf } from '../report/outline';
import type { OutlinedRelease } from '../report/types';
import { worstOf } from '../rules/finding';
import type { Ordered, Tag } from '../snapshot/series';
import type { Contents } from '../store/contents';
import type { ReleaseRecord, SnapshotRecord } from '../store/records';
import { Lineage } from './lineage';
import { probePrecedent } from './precedent';
import { ReleaseReader } from './release-reader';
import { identified, type Sync } from './series-sync';

/**
 * Reads the few releases that one comparison needs. Their records are not saved, as each stored release is judged
 * against all before it. What was learnt of their files is, and serves the next command.
 */

const EARLIER_AT_ONCE = 8;

/** The releases from the lowest of `ends` to the highest, and before a pre-release the full one that it counts against. */
export function spanOf(releases: readonly Ordered<Tag>[], ends: readonly string[]): Ordered<Tag>[] {
  const indexes = ends.map((end) => releases.findIndex(({ tag }) => tag === end));
  const start = releases.findLastIndex(({ prerelease }, i) => !prerelease && i <= Math.min(...indexes));
  const span = ends.length ? releases.slice(Math.max(start, 0), Math.max(...indexes) + 1) : [];
  return indexes.some((i) => releases[i]?.prerelease) ? span : span.filter(({ prerelease }) => !prerelease);
}

const fullUpTo = (releases: readonly Ordered<Tag>[], last: string): Tag[] =>
  releases.slice(0, releases.findIndex(({ tag }) => tag === last) + 1).filter(({ prerelease }) => !prerelease);

/**
 * Whether the last release must be judged against the one before it, when the whole range is about to be compared. If no
 * release before it changed anything, all findings date from it, and only a rename is looked up in its changes.
 */
async function needsOwnChanges(contents: Contents, before: ReleaseRecord[], snapshot: string): Promise<boolean> {
  if (before.some(({ verdict }) => worstOf(verdict.summary))) return true;
  const [old, next] = await contents.getAll<SnapshotRecord>([before[0]?.snapshot ?? snapshot, snapshot]);
  const { removed, added } = split(old?.definitions ?? [], next?.definitions ?? [], ({ name }) => name);
  return removed.length > 0 && added.length > 0;
}

/** The records of `span`. Undefined where they depend on more of the past than a few probes can tell. */
export async function readExcerpt(
  sync: Sync,
  contents: Contents,
  releases: readonly Ordered<Tag>[],
  span: Ordered<Tag>[],
): Promise<ReleaseRecord[] | undefined> {
  const [start] = span;
  if (!start) return [];
  const reader = new ReleaseReader(sync, contents, releases);
  const isCommit = sync.source.origin === 'commit';
  const past = start.prerelease ? [] : fullUpTo(releases, start.tag);
  try {
    const tags = await identified(sync, span);
    await reader.expect(tags);
    const precedent = await probePrecedent(reader, [...past.slice(0, -1), ...tags.slice(0, 1)], isCommit);
    if (!precedent) return undefined;
    const lineage = new Lineage(contents);
    const records: ReleaseRecord[] = [];
    for (const tag of tags) {
      const read = await reader.read(tag, records.length ? await lineage.precedent() : precedent);
      if (read.gap && isCommit && records.length === 0) return undefined;
      const isCompared = tag !== tags.at(-1) || (await needsOwnChanges(contents, records, read.snapshot));
      const judge = isCompared ? lineage : new Lineage(contents);
      const record = await judge.judge({ ...read, date: tag.date || new Date().toISOString() });
      lineage.pass(record, tag.prerelease);
      records.push(record);
      await contents.commit();
    }
    // Whether a repository has no definitions at all, or has lost them, only its other releases can tell.
    return isCommit && records.at(-1)?.verdict.count === 0 ? undefined : records;
  } finally {
    await reader.close();
  }
}

/** For each definition, the versions that are removed and may have been stored in before `old`. */
function openQuestions(old: Snapshot, next: Snapshot): Map<string, Set<string>> {
  const questions = new Map<string, Set<string>>();
  for (const pair of split(old.definitions, next.definitions, ({ name }) => name).shared) {
    const [before = [], after = []] = pair.map(({ manifest }) => toDefinition(manifest).versions);
    const removed = split(before, after, ({ name }) => name).removed.filter(({ storage }) => !storage);
    if (removed.length > 0) questions.set(pair[0].name, new Set(removed.map(({ name }) => name)));
  }
  return questions;
}

/**
 * The releases before `from` that tell whether a version which `next` removes was ever stored, lowest first. They are
 * read backwards until each such version is found, and only for the definitions in question.
 */
export async function readEarlier(
  sync: Sync,
  releases: readonly Ordered<Tag>[],
  [from, old]: [string, Snapshot],
  next: Snapshot,
): Promise<OutlinedRelease[]> {
  const questions = openQuestions(old, next);
  const unread = fullUpTo(releases, from).filter(({ tag }) => tag !== from);
  if (questions.size === 0) return [];
  const contents = sync.store.contentsToWalk(sync.series);
  const reader = new ReleaseReader(sync, contents, releases);
  const earlier: OutlinedRelease[] = [];
  let later: readonly Pick<SnapshotDefinition, 'name' | 'file'>[] = old.definitions;
  try {
    while (questions.size > 0 && unread.length > 0) {
      const batch = await identified(sync, unread.splice(-EARLIER_AT_ONCE).reverse());
      await reader.expect(batch);
      for (const tag of batch) {
        if (questions.size === 0) break;
        const found = await reader.readSome(tag, { definitions: later }, new Set(questions.keys()));
        const manifests = await contents.getAll<JsonObject>(found.map(({ manifest }) => manifest));
        const definitions = found.map((definition, i) => outlineOf({ ...definition, manifest: manifests[i] ?? {} }));
        for (const { name, versions } of definitions) {
          for (const version of versions) if (version.storage) questions.get(name)?.delete(version.name);
          if (questions.get(name)?.size === 0) questions.delete(name);
        }
        earlier.unshift({ tag: tag.tag, definitions });
        later = [...later.filter(({ name }) => !found.some((one) => one.name === name)), ...found];
      }
      await contents.commit();
    }
    return earlier;
  } finally {
    await reader.close();
  }
}
