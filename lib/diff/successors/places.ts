import { memoiseObject } from '../../base/memo';
import type { Schema } from '../../crd/schema';
import type { AlignedNode } from '../align';
import { keyWords } from './names';
import { enumKey, fieldsOf, wordingOf } from './traits';
import { fieldsWithin, namedAt, nameOf } from './tree';
import type { Orphan } from './types';

/** How many places are tried for each thing that a field has in common with others. It keeps the work linear. */
const NEIGHBOURS = 24;
/** How far into a new object a field is looked for. Below that lie whole embedded types, such as a pod's. */
const DEEPEST = 4;

function traitsOf(node: AlignedNode, schema: Schema): string[] {
  const [name, { opening }, { own }] = [nameOf(node), wordingOf(schema), fieldsOf(schema)];
  return [
    `name ${name.flat}`,
    ...keyWords(name),
    ...[...opening].slice(0, 4).map((word) => `text ${word}`),
    ...(own.size ? [`shape ${[...own].sort()}`] : []),
    ...(schema.enum ? [`enum ${enumKey(schema)}`] : []),
  ];
}

/** Fields by what they have, each list in the order of paths, so that neighbours in it are neighbours in the schema. */
class Shelves {
  readonly #shelves = new Map<string, AlignedNode[]>();

  constructor(fields: readonly AlignedNode[], keysOf: (field: AlignedNode) => string[]) {
    for (const field of fields.toSorted((a, b) => (a.id < b.id ? -1 : 1)))
      for (const key of keysOf(field)) if (!this.#shelves.get(key)?.push(field)) this.#shelves.set(key, [field]);
  }

  near(key: string, id: string): AlignedNode[] {
    const shelf = this.#shelves.get(key) ?? [];
    let [low, high] = [0, shelf.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((shelf[middle]?.id ?? '') < id) low = middle + 1;
      else high = middle;
    }
    const start = Math.max(0, Math.min(low - NEIGHBOURS / 2, shelf.length - NEIGHBOURS));
    return shelf.slice(start, start + NEIGHBOURS);
  }
}

/** The fields of an object and those just below them, old and new. */
const fieldsAt = memoiseObject(
  (home: AlignedNode): Shelves =>
    new Shelves(fieldsWithin(home, 2), (field) => [
      `name ${nameOf(field).flat}`,
      ...keyWords(nameOf(field)),
      ...(field.parent === home ? [field.old ? 'settled' : 'fresh'] : []),
      ...(field.isRequired && !field.wasRequired ? ['required'] : []),
    ]),
);

/** The places that are worth weighing as a field's successor. */
export class Places {
  #shelved?: Shelves;

  /** `changed` are the nodes that are new or have a new type. */
  constructor(private readonly changed: readonly AlignedNode[]) {}

  /** Made on first use, since an enum that changes needs none. */
  get #fresh(): Shelves {
    this.#shelved ??= new Shelves(
      this.changed
        .flatMap((node) => [node, ...fieldsWithin(node, DEEPEST)])
        .filter(({ old, step }) => !old && typeof step === 'string'),
      (field) => {
        const holder = namedAt(field.parent ?? field);
        // `classRef.name` is found by `class`.
        const borrowed = keyWords(nameOf(field)).length < 2 && !holder.old ? keyWords(nameOf(holder)) : [];
        return [...traitsOf(field, field.next ?? {}), ...borrowed];
      },
    );
    return this.#shelved;
  }

  beside({ node, home }: Orphan): AlignedNode[] {
    const id = `${home.id}.${String(node.step)}`;
    return ['fresh', 'settled'].flatMap((key) => fieldsAt(home).near(key, id));
  }

  for(orphan: Orphan): Set<AlignedNode> {
    const { node, home } = orphan;
    const id = `${home.id}.${String(node.step)}`;
    const traits = traitsOf(node, node.old ?? {});
    const places = [
      ...(orphan.lostParents.length ? [] : this.beside(orphan)),
      ...traits.flatMap((key) => [...this.#fresh.near(key, id), ...fieldsAt(home).near(key, id)]),
      ...(home.parent ? fieldsAt(namedAt(home).parent ?? home).near('required', id) : []),
    ];
    // That a field of a removed object has a namesake which was always there says nothing.
    return new Set(places.filter(({ old }) => !old || orphan.lostParents.length === 0));
  }
}
