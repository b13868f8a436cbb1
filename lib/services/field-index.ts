import { createHash } from 'node:crypto';
import { toJson } from '../base/json';
import { memoiseObject } from '../base/memo';
import { type FieldLife, indexFields } from '../history/fields';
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

/** A field index takes every distinct schema to build, so it is stored. */
export async function saveFields(services: Services, history: History, crd: string): Promise<FieldLife[]> {
  const fields = await fieldsOf(services, history, crd);
  await saveDerived(services, history, `fields ${crd}`, fields);
  return fields;
}
