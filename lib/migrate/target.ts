import { admit, notServed } from '../admission/admit';
import type { Kubernetes } from '../admission/kubernetes';
import { groupAndVersion, servedSchema } from '../admission/served';
import type { Admission } from '../admission/types';
import { asString, type JsonObject } from '../base/json';
import { type Definition, versionOf } from '../crd/definition';
import { parsePath } from '../crd/path';
import type { Schema } from '../crd/schema';
import { installedDefinition, type Snapshot, type SnapshotDefinition } from '../crd/snapshot';
import { isUnder, placesOf } from './paths';

export const kindKey = (object: JsonObject): string => `${groupAndVersion(object).group}/${asString(object.kind)}`;

/** Where a template hides part of a schema, nothing can be said about the values there. */
function withoutHidden(admission: Admission, object: JsonObject, { hidden = [] }: SnapshotDefinition): Admission {
  const { version } = groupAndVersion(object);
  const patterns = hidden.filter((part) => part.version === version).map(({ path }) => parsePath(path));
  const places = patterns.flatMap((pattern) => placesOf(object, pattern));
  if (places.length === 0) return admission;
  const reason = 'a template action hides its schema';
  const pruned = admission.pruned.filter((path) => !patterns.some((pattern) => isUnder(path, pattern)));
  const unevaluated = [...admission.unevaluated, ...places.map((path) => ({ path, rule: '', reason }))];
  return { ...admission, pruned, unevaluated, verdict: admission.violations.length ? 'rejected' : 'unchecked' };
}

/** A cluster with the definitions of one snapshot installed. */
export class Target {
  readonly #byKind = new Map<string, SnapshotDefinition>();

  constructor(
    readonly snapshot: Pick<Snapshot, 'definitions' | 'gap'>,
    readonly kubernetes?: Kubernetes,
  ) {
    for (const source of snapshot.definitions) {
      const { group, kind, claim } = installedDefinition(source);
      for (const name of claim ? [kind, claim.kind] : [kind]) this.#byKind.set(`${group}/${name}`, source);
    }
  }

  definitionOf(object: JsonObject): Definition | undefined {
    const source = this.#byKind.get(kindKey(object));
    return source && installedDefinition(source);
  }

  /** The kinds that are defined in the object's group. */
  kindsBeside(object: JsonObject): string[] {
    const group = `${groupAndVersion(object).group}/`;
    return [...this.#byKind.keys()].filter((key) => key.startsWith(group)).map((key) => key.slice(group.length));
  }

  /** Undefined unless the object's kind and version are served. */
  schemaOf(object: JsonObject): Schema | undefined {
    const definition = this.definitionOf(object);
    const version = versionOf(definition, groupAndVersion(object).version);
    return definition && version?.served ? servedSchema(definition, version, asString(object.kind)) : undefined;
  }

  /** What creating the object does. */
  judge(object: JsonObject): Admission {
    const source = this.#byKind.get(kindKey(object));
    if (source)
      return withoutHidden(admit(installedDefinition(source), object, { kubernetes: this.kubernetes }), object, source);
    const { gap } = this.snapshot;
    if (!gap) return notServed(object);
    const unevaluated = [{ path: [], rule: '', reason: `the release is a gap in the record. ${gap}` }];
    return { verdict: 'unchecked', violations: [], unevaluated, pruned: [], defaulted: [], stored: object };
  }
}
