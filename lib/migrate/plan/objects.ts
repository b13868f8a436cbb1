import { admit, valueAt } from '../../admission/admit';
import { ratchets } from '../../admission/kubernetes';
import { pruneValue } from '../../admission/prune';
import { asList, dig, type JsonObject, jsonEqual } from '../../base/json';
import { shorten } from '../../base/prose';
import { type Definition, versionOf } from '../../crd/definition';
import { formatPath, parsePath } from '../../crd/path';
import { isLoud } from '../../rules/finding';
import { fullVersion } from '../../rules/procedures/choose';
import { checkOne } from '../check';
import { SourceDocument } from '../manifests';
import { declaredAt, placesOf } from '../paths';
import { Target } from '../target';
import type { CheckOptions, Verdict } from '../types';
import { Upgrade } from '../upgrade';
import type { Stop } from './legs';
import type { LiveDefault, LiveIssue, LiveResult } from './types';

/** How the objects of one live definition get to the target. */
export interface Journey {
  live: Definition;
  /** The version in which to read them. */
  version: string;
  /** Their definition at the target, under whichever name. Undefined where the project drops the kind. */
  heir?: Definition;
  /** The version that they have there. */
  becomes: string;
  /** They are created anew, so that ratcheting spares nothing. */
  recreated: boolean;
  /** The stop whose webhook converts them, in a way that no schema tells. */
  convertedAt?: string;
}

const NO_TEXT = new SourceDocument('', 0, 1, 0);
const WORST_FIRST = ['rejected', 'unchecked', 'pruned'] as const;

const verdictOf = (issues: readonly LiveIssue[]): Verdict =>
  WORST_FIRST.find((verdict) => issues.some((issue) => issue.effect === verdict && !issue.toleratedUnder)) ?? 'ok';

/** The live schema under the names that the objects get, so that the check can tell what the upgrade brings. */
function asArrived({ live, version, heir = live, becomes }: Journey): CheckOptions['from'] {
  const spec = live.manifest.spec as JsonObject;
  const read = asList(spec.versions).find((one) => dig(one, 'name') === version) as JsonObject;
  const versions = [{ ...read, name: becomes, storage: true, referenceable: true }];
  const names = { kind: heir.kind, plural: heir.plural };
  const manifest = {
    ...live.manifest,
    metadata: { name: heir.name },
    spec: { ...spec, group: heir.group, names, versions },
  };
  return {
    definitions: [{ name: heir.name, file: '', line: 1, manifest }],
    skipped: [],
    problems: [],
    chartCopies: [],
  };
}

/** Says what an upgrade does to the stored objects of one definition. */
export class ObjectJudge {
  readonly #upgrade: Upgrade;
  readonly #earlier: { tag: string; target: Target }[];
  readonly #defaultPaths: string[];
  readonly #changesStatus: boolean;

  constructor(
    readonly journey: Journey,
    readonly options: CheckOptions & { tag: string },
    earlier: readonly Stop[],
  ) {
    this.#upgrade = new Upgrade({ ...options, from: asArrived(journey) });
    this.#earlier = earlier.map(({ tag, installs }) => ({
      tag,
      target: new Target({ definitions: installs }, options.kubernetes),
    }));
    const findings = [options.report, ...(options.report?.migrations ?? [])].flatMap((part) => part?.findings ?? []);
    const own = findings.filter(({ crd }) => crd === journey.live.name);
    const changed = own.filter(({ rule }) => rule === 'default-changed');
    this.#changesStatus = own.some((finding) => finding.affects === 'status' && isLoud(finding));
    this.#defaultPaths = [...new Set(changed.flatMap(({ path }) => path ?? []))];
  }

  judge(stored: JsonObject): LiveResult {
    const { live, heir = live, becomes, convertedAt } = this.journey;
    const { managedFields: _, ...metadata } = stored.metadata as JsonObject;
    const kind = stored.kind === live.kind ? heir.kind : String(stored.kind);
    const object = { ...stored, metadata, kind, apiVersion: `${heir.group}/${becomes}` };
    const identity = {
      apiVersion: object.apiVersion,
      kind: String(stored.kind),
      namespace: metadata.namespace as string | undefined,
      name: String(metadata.name),
    };
    if (convertedAt) return { ...identity, verdict: 'unchecked', issues: [], defaults: [] };

    const checked = checkOne({ file: '', document: NO_TEXT, at: [], object }, this.#upgrade);
    const found = checked.issues.map(({ line: _, ...issue }) => ({ ...issue, message: shorten(issue.message, 300) }));
    const atTarget = checked.verdict === 'rejected' ? this.#asUpdated(object, found) : found;
    const early = this.#firstHit({ ...stored, metadata }, atTarget);
    const issues = [...atTarget, ...this.#statusIssues(object), ...(early?.issues ?? [])];
    const verdict = verdictOf(issues);
    const defaults = [...checked.defaults.map(({ line: _, ...change }) => change), ...this.#keptDefaults(object)];
    const isHit = verdict === 'pruned' || verdict === 'rejected';
    return { ...identity, verdict, issues, defaults, ...(isHit && { release: early?.tag ?? this.options.tag }) };
  }

  /**
   * Marks what ratcheting spares. That leaves out a fault of `spec` as a whole, which any edit of the spec meets, and a
   * value of the wrong type, which controllers and server-side apply cannot read.
   */
  #asUpdated(object: JsonObject, issues: LiveIssue[]): LiveIssue[] {
    const { heir, recreated } = this.journey;
    const { kubernetes } = this.options;
    if (!heir || recreated || !ratchets(kubernetes)) return issues;
    const refused = new Set(admit(heir, object, { previous: object, kubernetes }).violations.map((one) => one.message));
    const spared = new Map<string, string>();
    for (const { path, keyword, message } of admit(heir, object, { kubernetes }).violations) {
      const holder = keyword === 'required' ? path.slice(0, -1) : path;
      if (!refused.has(message) && holder.length > 1 && keyword !== 'type' && keyword !== 'intOrString')
        spared.set(shorten(message, 300), formatPath(holder));
    }
    return issues.map((issue) => ({ ...issue, toleratedUnder: spared.get(issue.message) }));
  }

  /** The check leaves out a status that has a subresource, but every update is validated with the stored one. */
  #statusIssues(object: JsonObject): LiveIssue[] {
    const { heir, becomes, recreated } = this.journey;
    if (!heir || recreated || !this.#changesStatus || !versionOf(heir, becomes)?.statusSubresource) return [];
    return admit(heir, object, { previous: object, kubernetes: this.options.kubernetes })
      .violations.filter(({ path }) => path[0] === 'status')
      .map(({ path, message }) => ({ effect: 'rejected', path: formatPath(path), message: shorten(message, 300) }));
  }

  /** The first earlier stop that harms the object, with the values that it drops though the target would keep them. */
  #firstHit(stored: JsonObject, atTarget: readonly LiveIssue[]): { tag: string; issues: LiveIssue[] } | undefined {
    for (const { tag, target } of this.#earlier) {
      const definition = target.definitionOf(stored);
      if (!definition?.prunes) continue;
      const relabelled = { ...stored, apiVersion: `${definition.group}/${fullVersion(definition)}` };
      const object = target.schemaOf(stored) ? stored : relabelled;
      const isHit = verdictOf(atTarget) !== 'ok';
      // Pruning alone is quick, and most objects are fine.
      if (!isHit && pruneValue(target.schemaOf(object) ?? {}, object, { root: true }).pruned.length === 0) continue;
      const { violations, pruned } = target.judge(object);
      if (pruned.length === 0 && !(isHit && violations.length)) continue;
      const lost = pruned.map(formatPath).filter((path) => !atTarget.some((issue) => issue.path === path));
      return {
        tag,
        issues: lost.map((path) => ({ effect: 'pruned', path, message: `unknown field "${path}" at ${tag}` })),
      };
    }
    return undefined;
  }

  /** A default is stored with the object, so a changed one reaches only objects that are made later. */
  #keptDefaults(object: JsonObject): LiveDefault[] {
    const [old, next] = [this.#upgrade.from?.schemaOf(object), this.#upgrade.to.schemaOf(object)];
    return this.#defaultPaths.flatMap((written) => {
      const pattern = parsePath(written);
      const [from, to] = [declaredAt(old, pattern)?.default, declaredAt(next, pattern)?.default];
      if (from === undefined || jsonEqual(from, to) || pattern[0] === 'status') return [];
      const places = placesOf(object, pattern).filter((place) => jsonEqual(valueAt(object, place), from));
      return places.map((place): LiveDefault => ({ path: formatPath(place), from, to, kept: true }));
    });
  }
}
