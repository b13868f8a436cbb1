import { groupAndVersion } from '../admission/served';
import type { JsonObject } from '../base/json';
import { memo } from '../base/memo';
import { type ApiVersion, type Definition, versionOf } from '../crd/definition';
import { parsePath } from '../crd/path';
import { installedDefinition } from '../crd/snapshot';
import { align } from '../diff/align';
import { fieldChanges, rootSchema } from '../diff/fields';
import { findSuccessors, givenFor, toSuccessor } from '../diff/successors/find';
import { type KindsAround, kindsAround } from '../diff/successors/surroundings';
import { type FieldMove, inSequence, type Lineage, movesOf, type PlacedChange, toMove } from './lineage';
import { kindKey, Target } from './target';
import type { CheckOptions } from './types';
import { maturity, servedAs, servedInPlaceOf } from './versions';

/** The two ends of an upgrade, and what is known of the changes that lead to its target. */
export class Upgrade {
  readonly to: Target;
  readonly from?: Target;
  readonly #changes: PlacedChange[];
  readonly #renamedTo = new Map<string, string>();
  readonly #retired: Map<string, string>;
  readonly #kinds: KindsAround;
  readonly #lineages = memo<Lineage>();
  readonly #versionMoves = memo<FieldMove[]>();

  constructor(readonly options: CheckOptions) {
    const { to, from, report, history = [], retired = [], renames = [] } = options;
    this.to = new Target(to, options.kubernetes);
    this.from = from && new Target(from, options.kubernetes);
    this.#kinds = kindsAround((from ?? to).definitions, to.definitions);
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

  /** Whether the object is this project's to judge: its kind is or was defined, or its group is. */
  covers(object: JsonObject): boolean {
    if (typeof object.kind !== 'string' || typeof object.apiVersion !== 'string') return false;
    return this.definitionName(object) !== undefined || this.to.kindsBeside(object).length > 0;
  }

  /** The name of the definition that the object was written for. */
  definitionName(object: JsonObject): string | undefined {
    const known = this.to.definitionOf(object) ?? this.from?.definitionOf(object);
    return known?.name ?? this.#retired.get(kindKey(object)) ?? this.#formerName(object);
  }

  /** A configured rename may be all that is known of a definition. Its name ends in its group. */
  #formerName(object: JsonObject): string | undefined {
    const { group } = groupAndVersion(object);
    return [...this.#renamedTo.keys()].find(
      (name) => name.slice(name.indexOf('.') + 1) === group && this.#definitionNow(name)?.kind === object.kind,
    );
  }

  /** A definition's name, and those that it was given later. */
  #names(name: string): Set<string> {
    const names = new Set([name]);
    for (const known of names) names.add(this.#renamedTo.get(known) ?? known);
    return names;
  }

  #definitionNow(name: string): Definition | undefined {
    const names = this.#names(name);
    const source = this.to.snapshot.definitions.find((definition) => names.has(definition.name));
    return source && installedDefinition(source);
  }

  /** The target's definition of the object's kind, in whichever group that is now. */
  heirOf(object: JsonObject): Definition | undefined {
    const name = this.definitionName(object);
    const definition = name === undefined ? undefined : this.#definitionNow(name);
    return [definition?.kind, definition?.claim?.kind].includes(String(object.kind)) ? definition : undefined;
  }

  /** `written` is the object as its file has it, where a migration has changed its `apiVersion` since. */
  lineageOf(object: JsonObject, written = object): Lineage {
    const name = this.definitionName(written) ?? '';
    return this.#lineages(`${name} ${written.apiVersion} ${object.apiVersion}`, () => {
      const own = this.#names(name);
      const related = (crd: string): boolean => own.has(crd) || this.#names(crd).has(name);
      const changes = this.#changes
        .filter(({ crd, severity }) => severity !== 'docs' && related(crd))
        .map((change) => ({ ...change, place: change.path === null ? undefined : parsePath(change.path) }));
      const renames = (this.options.renames ?? []).filter(({ crd }) => crd && related(crd));
      let moves: FieldMove[] | undefined;
      const allMoves = (): FieldMove[] => {
        moves ??= [
          ...renames.map(({ from, to, toCrd, conversion }) => ({
            ...toMove({ from, to, crd: toCrd, conversion, certain: true }),
            configured: true,
          })),
          ...movesOf(changes),
          ...this.#movesInto(object, written),
        ];
        return moves;
      };
      return { changes, moves: allMoves };
    });
  }

  /** The moves into the object's version: from the one that it was written in, or else from the older ones. */
  #movesInto(object: JsonObject, written: JsonObject): FieldMove[] {
    const next = this.to.definitionOf(object);
    const nextVersion = versionOf(next, groupAndVersion(object).version);
    if (!next || !nextVersion) return [];
    const origin = groupAndVersion(written).version;
    const between = (old: Definition, oldVersion: ApiVersion): FieldMove[] =>
      this.#versionMoves(`${old.name} ${oldVersion.name} ${nextVersion.name}`, () => {
        const root = align(rootSchema(oldVersion.schema), rootSchema(nextVersion.schema));
        const found = findSuccessors(root, fieldChanges(root, { old: true, next: true }), {
          crd: next.name,
          given: givenFor(this.options.renames ?? [], [old.name, next.name]),
          kinds: () => this.#kinds(next.group, oldVersion.name, nextVersion.name),
        });
        return inSequence([...found.values()].flat().map(toSuccessor));
      });
    if (origin === nextVersion.name) {
      const older = next.versions.filter(({ name }) => maturity(name) < maturity(origin));
      return older.sort((a, b) => maturity(b.name) - maturity(a.name)).flatMap((version) => between(next, version));
    }
    const old = [next, this.from?.definitionOf(written)].find((definition) => versionOf(definition, origin));
    const oldVersion = versionOf(old, origin);
    return old && oldVersion ? between(old, oldVersion) : [];
  }

  /** The `apiVersion` that the object should get: `wanted` where that is served, else a served one for an unserved one. */
  replacementFor(object: JsonObject, wanted?: string): string | undefined {
    const definition = this.heirOf(object);
    if (!definition) return undefined;
    const served = servedInPlaceOf(groupAndVersion(object).version, definition, this.lineageOf(object).changes);
    const replacement = (wanted && servedAs(definition, wanted)) || (served && `${definition.group}/${served}`);
    return replacement === object.apiVersion ? undefined : replacement;
  }
}
