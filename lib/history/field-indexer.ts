import { memoiseObject } from '../base/memo';
import { toDefinition } from '../crd/definition';
import { appendStep } from '../crd/path';
import { childOf, childrenOf, type Schema, typeLabel } from '../crd/schema';
import type { SnapshotDefinition } from '../crd/snapshot';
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

/** What indexing needs to know of a release. */
export type IndexedRelease = Pick<Release, 'tag' | 'baseline' | 'prerelease' | 'gap' | 'definitions'>;

/** The end of a span that still lasts. */
const OPEN = -1;

type Schemas = ReadonlyMap<string, Schema>;

/** Follows the fields of one definition through the releases. Only the branches that differ from before cost anything. */
class FieldTracker {
  private readonly byVersion = new Map<string, Map<string, FieldLife>>();

  constructor(private readonly lives: FieldLife[]) {}

  /** Says that the API versions `next` take the place of `old` at `position`. */
  advance(position: number, old: Schemas, next: Schemas): void {
    for (const version of new Set([...old.keys(), ...next.keys()])) {
      const visit = (path: string, before?: Schema, after?: Schema): void => {
        if (!before || !after || typeLabel(before) !== typeLabel(after)) {
          const life = this.lifeOf(version, path);
          const span = life.spans.at(-1);
          if (!before) life.spans.push([position, OPEN]);
          if (after) life.type = typeLabel(after);
          else if (span) span[1] = position - 1;
        }
        for (const [step, child] of childrenOf(before)) {
          const successor = childOf(after, step);
          if (successor !== child) visit(appendStep(path, step), child, successor);
        }
        for (const [step, child] of childrenOf(after))
          if (!childOf(before, step)) visit(appendStep(path, step), undefined, child);
      };
      visit('', old.get(version), next.get(version));
    }
  }

  finish(releases: number): FieldLife[] {
    for (const { spans } of this.lives) {
      const span = spans.at(-1);
      if (span?.[1] === OPEN) span[1] = releases - 1;
    }
    return this.lives;
  }

  private lifeOf(version: string, path: string): FieldLife {
    const byPath =
      this.byVersion.get(version) ??
      new Map(this.lives.filter((life) => life.version === version).map((life) => [life.path, life]));
    this.byVersion.set(version, byPath);
    const known = byPath.get(path);
    if (known) return known;
    const life = { version, path, type: '', spans: [] };
    byPath.set(path, life);
    this.lives.push(life);
    return life;
  }
}

/** A definition's schemas in a run of releases that change none of its fields. They are read when first needed. */
type Shape = () => Promise<Schemas>;

const ABSENT: Shape = async () => new Map();

const schemasOf = (definition?: SnapshotDefinition): Schemas =>
  new Map(definition && toDefinition(definition.manifest).versions.map(({ name, schema }) => [name, schema ?? {}]));

function shapeOf(load: () => Promise<SnapshotDefinition | undefined>): Shape {
  let schemas: Promise<Schemas> | undefined;
  return () => {
    schemas ??= load().then(schemasOf);
    return schemas;
  };
}

const outlinesByName = memoiseObject(
  (outlines: Release['definitions']) => new Map(outlines.map((outline) => [outline.name, outline])),
);

/** Reads each distinct shape of a definition once. A gap in the record ends no field's life. */
export class FieldIndexer {
  private readonly tracker: FieldTracker;
  private full?: { tag: string; shape: Shape };
  private shape = ABSENT;

  constructor(
    private readonly crd: string,
    lives: FieldLife[] = [],
  ) {
    this.tracker = new FieldTracker(lives);
  }

  /** Call it with each release in turn. */
  async add(position: number, release: IndexedRelease, load: History['definition']): Promise<void> {
    const old = this.shape;
    this.pass(release, load);
    if (this.shape !== old) this.tracker.advance(position, await old(), await this.shape());
  }

  /** Moves on to a release without noting its fields, which the lives must show already. */
  pass({ tag, baseline, prerelease, gap, definitions }: IndexedRelease, load: History['definition']): void {
    const { crd, full } = this;
    const summary = outlinesByName(definitions).get(crd)?.summary;
    const sameShape = summary && summary.breaking + summary.caution + summary.safe === 0;
    if (sameShape && full?.tag === baseline && full.shape !== ABSENT) this.shape = full.shape;
    else if (summary) this.shape = shapeOf(() => load(tag, crd));
    else if (!gap) this.shape = ABSENT;
    if (!prerelease && !gap) this.full = { tag, shape: this.shape };
  }

  finish(releases: number): FieldLife[] {
    return this.tracker.finish(releases);
  }
}

/** `lives` index the first `count` releases, which are then not read again. They are changed in place. */
export async function indexFields(
  { releases, definition }: History,
  crd: string,
  lives: FieldLife[] = [],
  count = 0,
): Promise<FieldLife[]> {
  for (const { spans } of lives) {
    const span = spans.at(-1);
    if (span?.[1] === count - 1) span[1] = OPEN;
  }
  const indexer = new FieldIndexer(crd, lives);
  for (const [position, release] of releases.entries())
    if (position < count) indexer.pass(release, definition);
    else await indexer.add(position, release, definition);
  return indexer.finish(releases.length);
}
