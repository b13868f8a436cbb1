import { createHash } from 'node:crypto';
import { toJson } from '../base/json';
import { memoiseObject } from '../base/memo';
import { FieldIndexer, type FieldLife, type IndexedRelease, indexFields } from '../history/field-indexer';
import type { History } from '../history/types';
import { RULES_REVISION } from '../rules/revision';
import type { Services } from './context';

/** Changes whenever anything that is worked out from the releases could. */
export const stampOf = memoiseObject((releases: History['releases']): string => {
  const facts = releases.map(({ tag, snapshot, baseline, date, deleted }) => [tag, snapshot, baseline, date, deleted]);
  return createHash('sha256')
    .update(toJson([RULES_REVISION, facts]))
    .digest('base64');
});

export async function readDerived<T>({ store }: Services, history: History, key: string): Promise<T | undefined> {
  const stored = await store.readDerived(history.project.name, key, stampOf(history.releases));
  return stored === undefined ? undefined : JSON.parse(stored);
}

export const saveDerived = ({ store }: Services, history: History, key: string, value: object): Promise<void> =>
  store.writeDerived(history.project.name, key, stampOf(history.releases), JSON.stringify(value));

/** A definition's field index as the ingest stored it. Until it has, the index is worked out. */
export const fieldsOf = async (services: Services, history: History, crd: string): Promise<FieldLife[]> =>
  (await readDerived(services, history, `fields ${crd}`)) ?? indexFields(history, crd);

/** Indexes the fields during a first sync, which saves reading every schema a second time. */
export class FieldWalk {
  private readonly indexers = new Map<string, FieldIndexer>();
  private readonly tags: string[] = [];

  readonly onRelease = async (release: IndexedRelease, load: History['definition']): Promise<void> => {
    for (const { name } of release.definitions)
      if (!this.indexers.has(name)) this.indexers.set(name, new FieldIndexer(name));
    for (const indexer of this.indexers.values()) await indexer.add(this.tags.length, release, load);
    this.tags.push(release.tag);
  };

  /** Undefined unless it was shown just the releases of this history. */
  fieldsOf({ releases }: History, crd: string): FieldLife[] | undefined {
    const isSame = releases.length === this.tags.length && releases.every(({ tag }, i) => tag === this.tags[i]);
    return isSame ? this.indexers.get(crd)?.finish(releases.length) : undefined;
  }
}

/** How many new releases a stored index is extended by. After more, or a backport, it is made anew. */
const MAX_APPENDED = 8;

const beginningsOf = memoiseObject((releases: History['releases']) =>
  Array.from({ length: Math.min(MAX_APPENDED + 1, releases.length) }, (_, less) =>
    releases.slice(0, releases.length - less),
  ),
);

async function renewedFields(services: Services, history: History, crd: string): Promise<FieldLife[]> {
  for (const releases of beginningsOf(history.releases)) {
    const stored = await readDerived<FieldLife[]>(services, { ...history, releases }, `fields ${crd}`);
    if (stored) return indexFields(history, crd, stored, releases.length);
  }
  return indexFields(history, crd);
}

/** A field index takes every distinct schema to build, so it is stored. */
export async function saveFields(
  services: Services,
  history: History,
  crd: string,
  walk?: FieldWalk,
): Promise<FieldLife[]> {
  const fields = walk?.fieldsOf(history, crd) ?? (await renewedFields(services, history, crd));
  await saveDerived(services, history, `fields ${crd}`, fields);
  return fields;
}
