import { UserError } from '../base/error';
import { asString, dig, isObject, type Json, type JsonObject } from '../base/json';
import { asyncMemo } from '../base/memo';
import { code } from '../base/prose';
import type { SampleFile, Snapshot, SnapshotDefinition } from '../crd/snapshot';
import type { ProjectSummary, Timeline } from '../history/backend';
import type { FieldLife } from '../history/field-indexer';
import type { IndexedHistory } from '../history/fields';
import { suggestion } from '../history/names';
import type { Archive } from '../history/reads';
import type { FindingBrief } from '../history/types';

/**
 * An exported site's data. Every large value is a file named after its content, so a schema that many releases share is
 * written once, and no comparison is written at all.
 */
export const PROJECTS_FILE = 'data/projects.json';
/** Gzipped JSON. Some servers announce a `.gz` file as an encoding, and it would then be unpacked twice. */
export const PACKED = '.bin';
const historyFile = (project: string): string => `data/histories/${project}${PACKED}`;

interface HistoryFile extends Timeline {
  /** The files of each release, in the order of `releases`. */
  files: { snapshot: string; changes: string; samples: string }[];
  fields: { crd: string; file: string }[];
}

export interface DataWriter {
  /** Writes a value under a name made from its content, and answers with that name. */
  put(value: object): Promise<string>;
  write(file: string, value: object): Promise<void>;
}

/** A copy of a definition in which each version's schema is swapped for something else. */
async function swapSchemas(
  definition: SnapshotDefinition,
  swap: (schema: JsonObject) => Promise<JsonObject>,
): Promise<SnapshotDefinition> {
  async function within(owner: Json, key: string): Promise<Json> {
    const [holder, schema] = [dig(owner, key), dig(owner, key, 'openAPIV3Schema')];
    if (!isObject(owner) || !isObject(holder) || !isObject(schema)) return owner;
    return { ...owner, [key]: { ...holder, openAPIV3Schema: await swap(schema) } };
  }
  const spec = await within(definition.manifest.spec ?? null, 'validation');
  if (!isObject(spec)) return definition;
  const versions =
    Array.isArray(spec.versions) && (await Promise.all(spec.versions.map((version) => within(version, 'schema'))));
  return { ...definition, manifest: { ...definition.manifest, spec: versions ? { ...spec, versions } : spec } };
}

export async function writeHistory(
  history: IndexedHistory,
  { put, write }: DataWriter,
  onRelease: (tag: string) => void,
): Promise<void> {
  const { project, releases } = history;
  const index: HistoryFile = { project, releases, files: [], fields: [] };
  for (const { tag } of releases) {
    onRelease(tag);
    const snapshot = await history.snapshot(tag);
    const definitions: SnapshotDefinition[] = [];
    for (const definition of snapshot.definitions)
      definitions.push(await swapSchemas(definition, async (schema) => ({ file: await put(schema) })));
    index.files.push({
      snapshot: await put({ ...snapshot, definitions }),
      changes: await put(await history.changes(tag)),
      samples: await put(await history.samples(tag)),
    });
  }
  for (const crd of new Set(releases.flatMap(({ definitions }) => definitions.map(({ name }) => name))))
    index.fields.push({ crd, file: await put(await history.fields(crd)) });
  await write(historyFile(project.name), index);
}

type Load = <T extends object>(file: string) => Promise<T>;

function historyOf({ project, releases, files, fields }: HistoryFile, load: Load): IndexedHistory {
  const part = <T extends object>(tag: string, name: keyof HistoryFile['files'][number]): Promise<T> =>
    load<T>(files[releases.findIndex((release) => release.tag === tag)]?.[name] ?? '');
  const withSchemas = (definition: SnapshotDefinition): Promise<SnapshotDefinition> =>
    swapSchemas(definition, ({ file }) => load(asString(file) ?? ''));
  return {
    project,
    releases,
    async snapshot(tag) {
      const snapshot = await part<Snapshot>(tag, 'snapshot');
      return { ...snapshot, definitions: await Promise.all(snapshot.definitions.map(withSchemas)) };
    },
    async definition(tag, name) {
      const found = (await part<Snapshot>(tag, 'snapshot')).definitions.find((definition) => definition.name === name);
      return found && withSchemas(found);
    },
    changes: (tag) => part<FindingBrief[]>(tag, 'changes'),
    samples: (tag) => part<SampleFile[]>(tag, 'samples'),
    async fields(name) {
      const found = fields.find(({ crd }) => crd === name);
      return found ? load<FieldLife[]>(found.file) : [];
    },
  };
}

const FILES_KEPT = 1000;

/** Reads what `writeHistory` wrote. `fetchFile` takes a path from the site's root. */
export function exportedArchive(fetchFile: (file: string) => Promise<object>): Archive {
  const remember = asyncMemo<object>({ max: FILES_KEPT });
  const load: Load = <T>(file: string) => remember(file, () => fetchFile(file)) as Promise<T>;
  const projects = (): Promise<ProjectSummary[]> => load(PROJECTS_FILE);
  return {
    projects,
    async history(project) {
      const names = (await projects()).map(({ name }) => name);
      if (names.includes(project)) return historyOf(await load(historyFile(project)), load);
      throw new UserError(`This site has no project ${code(project)}.${suggestion(project, names)}`, 'not-found');
    },
    // The page keeps the answers that it has had.
    remember: (_history, _key, work) => work(),
  };
}
