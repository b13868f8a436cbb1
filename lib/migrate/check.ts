import { valueAt } from '../admission/admit';
import type { Admission } from '../admission/types';
import { serverPathOf } from '../admission/wording';
import { asString, dig, jsonEqual } from '../base/json';
import { formatPath, isWithin } from '../crd/path';
import type { Problem, SampleFile } from '../crd/snapshot';
import { changeBehind, type Fault, hintFor } from './explain';
import { lineIn, type Manifest, nameOf, type ReadManifests, readManifests } from './manifests';
import { isUnder } from './paths';
import type { CheckOptions, CheckOutcome, CheckResult, DefaultChange, Issue } from './types';
import { type Lineage, Upgrade } from './upgrade';

export function faultsOf({ violations, pruned, unevaluated }: Admission): Fault[] {
  return [
    ...violations.map((violation): Fault => ({ effect: 'rejected', ...violation })),
    ...pruned.map((path): Fault => ({ effect: 'pruned', path, message: `unknown field "${serverPathOf(path)}"` })),
    ...unevaluated.map(({ path, rule, reason }): Fault => {
      const subject = rule ? `The rule ${JSON.stringify(rule)}` : formatPath(path) || 'The manifest';
      return { effect: 'unchecked', path, rule, message: `${subject} was not checked: ${reason}` };
    }),
  ];
}

/** A fault is the same under both releases even where its wording differs, as when a bound moves. */
const identityOf = ({ effect, path, keyword, rule }: Fault): string => JSON.stringify([effect, path, keyword, rule]);

function issuesOf(
  manifest: Manifest,
  upgrade: Upgrade,
  lineage: Lineage,
  after: Admission,
  before?: Admission,
): Issue[] {
  if (after.verdict === 'ok') return [];
  const existing = before && new Set(faultsOf(before).map(identityOf));
  const issues = faultsOf(after).map((fault): Issue => {
    const cause = existing && (existing.has(identityOf(fault)) ? 'existing' : 'upgrade');
    const change = changeBehind(fault, cause, manifest.object, lineage);
    return {
      effect: fault.effect,
      path: formatPath(fault.path),
      line: lineIn(manifest, fault.path),
      message: fault.message,
      hint: hintFor(fault, manifest.object, upgrade, lineage, change),
      cause,
      finding: change && { id: change.id, rule: change.rule, message: change.message, since: change.since },
    };
  });
  return issues.sort((a, b) => a.line - b.line);
}

function defaultChanges(manifest: Manifest, lineage: Lineage, before: Admission, after: Admission): DefaultChange[] {
  const changes: DefaultChange[] = [];
  const unset = [...after.defaulted, ...before.defaulted].map(({ path }) => path).sort((a, b) => a.length - b.length);
  for (const place of unset) {
    const [from, to] = [valueAt(before.stored, place), valueAt(after.stored, place)];
    const lost = after.pruned.some((pruned) => pruned.every((step, index) => step === place[index]));
    if (place[0] === 'status' || lost || jsonEqual(from, to)) continue;
    const path = formatPath(place);
    if (changes.some((change) => isWithin(path, change.path))) continue;
    const finding = lineage.changes.findLast(
      (change) => change.inUpgrade && change.place?.length === place.length && isUnder(place, change.place),
    );
    changes.push({ path, line: lineIn(manifest, place), from, to, finding: finding?.id });
  }
  return changes;
}

function checkOne(manifest: Manifest, upgrade: Upgrade, lineage: Lineage): CheckResult {
  const { file, object } = manifest;
  const after = upgrade.to.judge(object);
  const before = upgrade.from?.judge(object);
  const comparable = before && upgrade.from?.schemaOf(object) && upgrade.to.schemaOf(object);
  return {
    file,
    line: lineIn(manifest),
    apiVersion: String(object.apiVersion),
    kind: String(object.kind),
    name: nameOf(object),
    namespace: asString(dig(object, 'metadata', 'namespace')),
    verdict: after.verdict,
    before: before?.verdict,
    issues: issuesOf(manifest, upgrade, lineage, after, before),
    defaults: comparable ? defaultChanges(manifest, lineage, before, after) : [],
  };
}

/** A document with only one of `apiVersion` and `kind` is a broken manifest if that one is this project's. */
function halfAddressed(manifest: Manifest, { to }: CheckOptions): Problem[] {
  const { apiVersion, kind } = manifest.object;
  const ours = to.definitions.some(({ manifest: { spec } }) =>
    kind ? dig(spec, 'names', 'kind') === kind : asString(apiVersion)?.startsWith(`${dig(spec, 'group')}/`),
  );
  const message = `It has no ${kind ? 'apiVersion' : 'kind'}, so no server would take it. Add one.`;
  return ours ? [{ file: manifest.file, line: lineIn(manifest), message }] : [];
}

/** `checkManifests`, for callers that also need what was read. */
export function checkRead(read: ReadManifests, upgrade: Upgrade): CheckOutcome {
  const summary = { ok: 0, pruned: 0, rejected: 0, unchecked: 0 };
  const results: CheckResult[] = [];
  const problems = [...read.problems];
  const others = new Map<string, CheckOutcome['passedOver'][number]>();
  for (const manifest of read.manifests) {
    const { apiVersion, kind } = manifest.object;
    if (typeof apiVersion !== 'string' || typeof kind !== 'string') {
      problems.push(...halfAddressed(manifest, upgrade.options));
      continue;
    }
    const name = upgrade.definitionName(manifest.object);
    if (name === undefined) {
      const key = `${apiVersion} ${kind}`;
      others.set(key, { apiVersion, kind, count: (others.get(key)?.count ?? 0) + 1 });
      continue;
    }
    const result = checkOne(manifest, upgrade, upgrade.lineageOf(name));
    summary[result.verdict]++;
    results.push(result);
  }
  return { summary, results, passedOver: [...others.values()].sort((a, b) => b.count - a.count), problems };
}

/** What the API server does with each custom resource in the files, once `options.to` is installed. */
export const checkManifests = (files: readonly SampleFile[], options: CheckOptions): CheckOutcome =>
  checkRead(readManifests(files), new Upgrade(options));
