import type { JsonObject } from '../base/json';
import type { SampleFile, Snapshot, SnapshotDefinition } from '../crd/snapshot';
import type { Contents } from '../store/contents';
import type { SnapshotRecord } from '../store/records';

export async function loadDefinitions(
  contents: Contents,
  definitions: SnapshotRecord['definitions'],
): Promise<SnapshotDefinition[]> {
  const manifests = await contents.getAll<JsonObject>(definitions.map(({ manifest }) => manifest));
  return definitions.map((definition, i) => ({ ...definition, manifest: manifests[i] ?? {} }));
}

export async function loadSnapshot(contents: Contents, record: SnapshotRecord): Promise<Snapshot> {
  const { channels: _, definitions, ...rest } = record;
  return { definitions: await loadDefinitions(contents, definitions), ...rest };
}

export async function loadSamples(contents: Contents, stored: SampleFile[]): Promise<SampleFile[]> {
  const texts = await contents.getAll<string>(stored.map(({ text }) => text));
  return stored.map(({ file }, i) => ({ file, text: texts[i] ?? '' }));
}
