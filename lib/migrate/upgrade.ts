import { groupAndVersion } from '../admission/served';
import type { JsonObject } from '../base/json';
import { type Definition, versionOf } from '../crd/definition';
import { type FieldPath, parsePath } from '../crd/path';
import { installedDefinition } from '../crd/snapshot';
import { kindKey, Target } from './target';
import type { CheckOptions, KnownChange } from './types';

export interface PlacedChange extends KnownChange {
  place?: FieldPath;
  /** Whether it lies between `from` and `to`, not further back. */
  inUpgrade: boolean;
}

export interface FieldMove {
  from: FieldPath;
  to: FieldPath;
  since?: string;
  configured: boolean;
}

/** What is known of one definition's past, under all the names that it has had. Oldest first. */
export interface Lineage {
  changes: PlacedChange[];
  moves: FieldMove[];
}

const STABILITY: Record<string, number> = { alpha: 0, beta: 1 };

/** Orders `v1alpha1`, `v1beta1`, `v1`, `v2alpha1`. NaN for a name of another form. */
function maturity(version: string): number {
  const [, major, stage = '', step = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  return (Number(major) * 3 + (STABILITY[stage] ?? 2)) * 1000 + Number(step);
}

/** The two ends of an upgrade, and what is known of the changes that lead to its target. */
export class Upgrade {
  readonly to: Target;
  readonly from?: Target;
  readonly #changes: PlacedChange[];
  readonly #renamedTo = new Map<string, string>();
  readonly #retired: Map<string, string>;
  readonly #lineages = new Map<string, Lineage>();

  constructor(readonly options: CheckOptions) {
    const { to, from, report, history = [], retired = [], renames = [] } = options;
    this.to = new Target(to, options.kubernetes);
    this.from = from && new Target(from, options.kubernetes);
    this.#retired = new Map(retired.map(({ group, kind, name }) => [`${group}/${kind}`, name]));
    const forced = report?.migrations.filter((migration) => migration.forced) ?? [];
    const recent = [...(report?.findings ?? []), ...forced.flatMap(({ findings }) => findings)];
    this.#changes = [
      ...history.map((change) => ({ ...change, inUpgrade: false })),
      ...recent.map((change) => ({ ...change, inUpgrade: true })),
    ];
    for (const { rule, crd, movedTo } of this.#changes)
      if (rule === 'crd-renamed' && movedTo) this.#renamedTo.set(crd, movedTo);
    for (const { crd, from, to } of renames) if (!crd) this.#renamedTo.set(from, to);
  }

  /** The name of the definition that the object was written for. Undefined for a kind that is not this project's. */
  definitionName(object: JsonObject): string | undefined {
    const known = this.to.definitionOf(object) ?? this.from?.definitionOf(object);
    return (
      known?.name ?? this.#retired.get(kindKey(object)) ?? this.#formerName(object) ?? this.to.misspeltAs(object)?.name
    );
  }

  /** A configured rename may be all that is known of a definition. Its name ends in its group. */
  #formerName(object: JsonObject): string | undefined {
    const { group } = groupAndVersion(object);
    return [...this.#renamedTo.keys()].find(
      (name) => name.slice(name.indexOf('.') + 1) === group && this.#successor(name)?.kind === object.kind,
    );
  }

  #names(name: string): Set<string> {
    const names = new Set([name]);
    for (const known of names) names.add(this.#renamedTo.get(known) ?? known);
    return names;
  }

  #successor(name: string): Definition | undefined {
    const names = this.#names(name);
    const source = this.to.snapshot.definitions.find((definition) => names.has(definition.name));
    return source && installedDefinition(source);
  }

  lineageOf(name: string): Lineage {
    const lineage = this.#lineages.get(name) ?? this.#trace(name);
    this.#lineages.set(name, lineage);
    return lineage;
  }

  #trace(name: string): Lineage {
    const own = this.#names(name);
    const related = (crd: string): boolean => own.has(crd) || this.#names(crd).has(name);
    const changes = this.#changes
      .filter(({ crd, severity }) => severity !== 'docs' && related(crd))
      .map((change) => ({ ...change, place: change.path === null ? undefined : parsePath(change.path) }));
    const recognised = changes.flatMap(({ place, movedTo, since }) =>
      place && movedTo ? { from: place, to: parsePath(movedTo), since, configured: false } : [],
    );
    const configured = (this.options.renames ?? [])
      .filter(({ crd }) => crd && related(crd))
      .map(({ from, to }) => ({ from: parsePath(from), to: parsePath(to), configured: true }));
    return { changes, moves: [...configured, ...recognised] };
  }

  /** The `apiVersion` that replaces the object's own, where the target does not serve that. */
  replacementFor(object: JsonObject): string | undefined {
    const name = this.definitionName(object);
    const definition = name === undefined ? undefined : this.#successor(name);
    if (!name || !definition || ![definition.kind, definition.claim?.kind].includes(String(object.kind)))
      return undefined;
    const { version } = groupAndVersion(object);
    const versions = new Set([version]);
    for (const known of versions)
      for (const change of this.lineageOf(name).changes)
        if (change.version === known && !change.place && change.movedTo)
          versions.add(change.movedTo.replace(/.*\//, ''));
    const storage = definition.versions.find((candidate) => candidate.storage)?.name ?? '';
    if (maturity(storage) > maturity(version)) versions.add(storage);
    const served = [...versions].find((candidate) => versionOf(definition, candidate)?.served);
    const replacement = served && `${definition.group}/${served}`;
    return replacement === object.apiVersion ? undefined : replacement;
  }
}
