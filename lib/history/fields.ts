import { memoiseObject } from '../base/memo';
import { toDefinition } from '../crd/definition';
import { appendStep, type PathStep } from '../crd/path';
import { childOf, childrenOf, type Schema, typeLabel } from '../crd/schema';
import type { SnapshotDefinition } from '../crd/snapshot';
import type { Arrival } from './backend';
import type { History, Release } from './types';

/** When one field of one API version existed. The root's path is empty. */
export interface FieldLife {
  version: string;
  path: string;
  /** The last type that it had. */
  type: string;
  /** Unbroken runs, as the first and last position in `History.releases`. */
  spans: [first: number, last: number][];
}

/** A history that can tell which fields a definition has ever had, without reading its schemas again. */
export interface IndexedHistory extends History {
  fields(crd: string): Promise<FieldLife[]>;
}

export const livesAt = ({ spans }: FieldLife, position: number): boolean =>
  spans.some(([first, last]) => first <= position && position <= last);

export const lastPosition = ({ spans }: FieldLife): number => spans.at(-1)?.[1] ?? -1;

const outlinesByName = memoiseObject(
  (outlines: Release['definitions']) => new Map(outlines.map((outline) => [outline.name, outline])),
);

/** A field, with its schema as of the release that was read last. */
interface TrackedField {
  life: FieldLife;
  /** Absent while the field is. */
  schema?: Schema;
  children: Map<PathStep, TrackedField>;
}

/** Follows the fields of one definition through the releases. Only the branches that differ from before cost anything. */
class FieldTracker {
  readonly lives: FieldLife[] = [];
  private readonly roots = new Map<string, TrackedField>();

  /** Says which API versions there are from `position` on. */
  advance(position: number, schemas: ReadonlyMap<string, Schema>): void {
    for (const version of schemas.keys())
      if (!this.roots.has(version)) this.roots.set(version, this.track(version, ''));
    for (const [version, root] of this.roots) this.update(root, schemas.get(version), position);
  }

  private track(version: string, path: string): TrackedField {
    const life = { version, path, type: '', spans: [] };
    this.lives.push(life);
    return { life, children: new Map() };
  }

  private update(field: TrackedField, schema: Schema | undefined, position: number): void {
    if (field.schema === schema) return;
    const { life, children } = field;
    const span = life.spans.at(-1);
    if (!field.schema) life.spans.push([position, position]);
    else if (!schema && span) span[1] = position - 1;
    if (schema) life.type = typeLabel(schema);
    field.schema = schema;
    for (const [step, child] of children) this.update(child, childOf(schema, step), position);
    for (const [step, inner] of childrenOf(schema)) {
      if (children.has(step)) continue;
      const child = this.track(life.version, appendStep(life.path, step));
      children.set(step, child);
      this.update(child, inner, position);
    }
  }
}

const schemasOf = (definition?: SnapshotDefinition): Map<string, Schema> =>
  new Map(definition && toDefinition(definition.manifest).versions.map(({ name, schema }) => [name, schema ?? {}]));

/** Reads each distinct shape of a definition once. A gap in the record ends no field's life. */
export async function indexFields(history: History, crd: string): Promise<FieldLife[]> {
  const tracker = new FieldTracker();
  let full: { tag: string; schemas: Map<string, Schema> } | undefined;
  let schemas = schemasOf();
  for (const [position, release] of history.releases.entries()) {
    const summary = outlinesByName(release.definitions).get(crd)?.summary;
    const sameShape = summary && summary.breaking + summary.caution + summary.safe === 0;
    if (sameShape && full?.tag === release.baseline && full.schemas.size) schemas = full.schemas;
    else if (summary) schemas = schemasOf(await history.definition(release.tag, crd));
    else if (!release.gap) schemas = schemasOf();
    tracker.advance(position, schemas);
    if (!release.prerelease && !release.gap) full = { tag: release.tag, schemas };
  }
  tracker.advance(history.releases.length, schemasOf());
  return tracker.lives;
}

export const indexed = (history: History | IndexedHistory): IndexedHistory =>
  'fields' in history ? history : { ...history, fields: (crd) => indexFields(history, crd) };

/** Every definition that the project has had, as of the last release that has it. */
export const everyDefinition = memoiseObject((releases: readonly Release[]): Release['definitions'] => [
  ...new Map(releases.flatMap(({ definitions }) => definitions).map((outline) => [outline.name, outline])).values(),
]);

/** The release since which each field of a version has been there without a break. */
export async function arrivalsAt(
  history: IndexedHistory,
  tag: string,
  crd: string,
  version: string,
): Promise<Arrival[]> {
  const { releases } = history;
  const at = releases.findIndex((release) => release.tag === tag);
  const wayBack = [...releases.entries()]
    .filter(([position, release]) => position === at || (position < at && !release.prerelease && !release.gap))
    .reverse();
  const sinceOf = (life: FieldLife): string => {
    const missing = wayBack.findIndex(([position]) => !livesAt(life, position));
    return wayBack.at(missing < 0 ? -1 : missing - 1)?.[1].tag ?? tag;
  };
  const lives = (await history.fields(crd)).filter((life) => life.version === version && livesAt(life, at));
  return lives.map((life) => ({ path: life.path, since: sinceOf(life) }));
}
