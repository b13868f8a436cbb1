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
  children?: Map<PathStep, TrackedField>;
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
    return { life };
  }

  private update(field: TrackedField, schema: Schema | undefined, position: number): void {
    if (field.schema === schema) return;
    const { life, children } = field;
    const span = life.spans.at(-1);
    if (!field.schema) life.spans.push([position, position]);
    else if (!schema && span) span[1] = position - 1;
    if (schema) life.type = typeLabel(schema);
    field.schema = schema;
    for (const [step, child] of children ?? []) this.update(child, childOf(schema, step), position);
    for (const [step, inner] of childrenOf(schema)) {
      if (children?.has(step)) continue;
      const child = this.track(life.version, appendStep(life.path, step));
      field.children ??= new Map();
      field.children.set(step, child);
      this.update(child, inner, position);
    }
  }
}

const schemasOf = (definition?: SnapshotDefinition): Map<string, Schema> =>
  new Map(definition && toDefinition(definition.manifest).versions.map(({ name, schema }) => [name, schema ?? {}]));

/** What indexing needs to know of a release. */
export type IndexedRelease = Pick<Release, 'tag' | 'baseline' | 'prerelease' | 'gap' | 'definitions'>;

/** Reads each distinct shape of a definition once. A gap in the record ends no field's life. */
export class FieldIndexer {
  private readonly tracker = new FieldTracker();
  private full?: { tag: string; schemas: Map<string, Schema> };
  private schemas = schemasOf();

  constructor(private readonly crd: string) {}

  /** Call it with each release in turn. */
  async add(position: number, release: IndexedRelease, load: History['definition']): Promise<void> {
    const { crd, full } = this;
    const summary = outlinesByName(release.definitions).get(crd)?.summary;
    const sameShape = summary && summary.breaking + summary.caution + summary.safe === 0;
    if (sameShape && full?.tag === release.baseline && full.schemas.size) this.schemas = full.schemas;
    else if (summary) this.schemas = schemasOf(await load(release.tag, crd));
    else if (!release.gap) this.schemas = schemasOf();
    this.tracker.advance(position, this.schemas);
    if (!release.prerelease && !release.gap) this.full = { tag: release.tag, schemas: this.schemas };
  }

  finish(releases: number): FieldLife[] {
    this.tracker.advance(releases, schemasOf());
    return this.tracker.lives;
  }
}

/** With `start`, the lives from that position on. The release there must be no gap. */
export async function indexFields(history: History, crd: string, start = 0): Promise<FieldLife[]> {
  const indexer = new FieldIndexer(crd);
  for (const [position, release] of history.releases.entries())
    if (position >= start) await indexer.add(position, release, history.definition);
  return indexer.finish(history.releases.length);
}

/** Brings the index of a history's first `count` releases up to its last, without reading those again. */
export async function extendFields(
  history: History,
  crd: string,
  lives: FieldLife[],
  count: number,
): Promise<FieldLife[]> {
  const start = Math.max(
    0,
    history.releases.findLastIndex(({ gap }, position) => position < count && !gap),
  );
  const byPlace = new Map(lives.map((life) => [`${life.version} ${life.path}`, life]));
  for (const later of await indexFields(history, crd, start)) {
    const place = `${later.version} ${later.path}`;
    const spans = (byPlace.get(place)?.spans ?? []).filter(([first]) => first < start);
    const [open, next] = [spans.at(-1), later.spans[0]];
    if (open && next && open[1] >= start) next[0] = spans.pop()?.[0] ?? start;
    byPlace.set(place, { ...later, spans: [...spans, ...later.spans] });
  }
  return [...byPlace.values()];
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
