import { toDefinition } from '../crd/definition';
import { appendStep } from '../crd/path';
import { childrenOf, type Schema, typeLabel } from '../crd/schema';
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

function fieldsOf(definition: SnapshotDefinition, known: Map<string, FieldLife>): FieldLife[] {
  const present: FieldLife[] = [];
  function visit(version: string, path: string, node: Schema): void {
    const key = `${version} ${path}`;
    const life = known.get(key) ?? { version, path, type: '', spans: [] };
    life.type = typeLabel(node);
    known.set(key, life);
    present.push(life);
    for (const [step, child] of childrenOf(node)) visit(version, appendStep(path, step), child);
  }
  for (const { name, schema } of toDefinition(definition.manifest).versions) visit(name, '', schema ?? {});
  return present;
}

function extend({ spans }: FieldLife, position: number): void {
  const span = spans.at(-1);
  if (span && span[1] >= position - 1) span[1] = position;
  else spans.push([position, position]);
}

/** Reads each distinct shape of a definition once. A gap in the record ends no field's life. */
export async function indexFields(history: History, crd: string): Promise<FieldLife[]> {
  const known = new Map<string, FieldLife>();
  let full: { tag: string; present: FieldLife[] } | undefined;
  let present: FieldLife[] = [];
  for (const [position, release] of history.releases.entries()) {
    const summary = release.definitions.find(({ name }) => name === crd)?.summary;
    const sameShape = summary && summary.breaking + summary.caution + summary.safe === 0;
    if (sameShape && full?.tag === release.baseline && full.present.length) present = full.present;
    else if (summary) {
      const definition = await history.definition(release.tag, crd);
      present = definition ? fieldsOf(definition, known) : [];
    } else if (!release.gap) present = [];
    for (const life of present) extend(life, position);
    if (!release.prerelease && !release.gap) full = { tag: release.tag, present };
  }
  return [...known.values()];
}

export const indexed = (history: History | IndexedHistory): IndexedHistory =>
  'fields' in history ? history : { ...history, fields: (crd) => indexFields(history, crd) };

/** Every definition that the project has had, as of the last release that has it. */
export const everyDefinition = (releases: readonly Release[]): Release['definitions'] => [
  ...new Map(releases.flatMap(({ definitions }) => definitions).map((outline) => [outline.name, outline])).values(),
];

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
