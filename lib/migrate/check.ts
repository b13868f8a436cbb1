import { valueAt } from '../admission/admit';
import type { Admission } from '../admission/types';
import { serverPathOf } from '../admission/wording';
import { asString, dig, jsonEqual } from '../base/json';
import { formatPath, isWithin, startsWith } from '../crd/path';
import type { Problem, SampleFile } from '../crd/snapshot';
import { clueFor } from './clues';
import { changeBehind, type Fault } from './explain';
import type { Lineage } from './lineage';
import { lineIn, type Manifest, nameOf, type ReadManifests, readManifests } from './manifests';
import { isUnder } from './paths';
import type { CheckOptions, CheckOutcome, CheckResult, DefaultChange, Issue } from './types';
import { Upgrade } from './upgrade';
import { standingOf } from './versions';
import { describeClue } from './wording';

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

function causeOf(fault: Fault, earlier: ReadonlySet<string>, wasServed: boolean): Issue['cause'] {
  if (earlier.has(identityOf(fault))) return 'existing';
  // A manifest in a version that the upgrade brings never worked before it, so the upgrade broke nothing.
  if (!wasServed) return undefined;
  const wasDropped = fault.path.some((_, end) => earlier.has(identityOf({ ...fault, path: fault.path.slice(0, end) })));
  return fault.effect === 'pruned' && wasDropped ? 'existing' : 'upgrade';
}

function issuesOf(
  manifest: Manifest,
  upgrade: Upgrade,
  lineage: Lineage,
  after: Admission,
  before?: Admission,
): Issue[] {
  if (after.verdict === 'ok') return [];
  const earlier = before && new Set(faultsOf(before).map(identityOf));
  const { object, written = object } = manifest;
  const wasServed = upgrade.from?.schemaOf(written) !== undefined;
  const issues = faultsOf(after).map((fault): Issue => {
    const cause = earlier && causeOf(fault, earlier, wasServed);
    const change = changeBehind(fault, cause, written, lineage);
    const clue = clueFor(fault, object, upgrade, lineage, change);
    return {
      effect: fault.effect,
      path: formatPath(fault.path),
      line: lineIn(manifest, fault.path),
      message: fault.message,
      clue,
      hint: clue && describeClue(clue, formatPath(fault.path)),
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
    const lost = after.pruned.some((pruned) => startsWith(place, pruned));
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

export function checkOne(manifest: Manifest, upgrade: Upgrade): CheckResult {
  const { file, object, written = object } = manifest;
  const lineage = upgrade.lineageOf(object, written);
  const after = upgrade.to.judge(object);
  const before = upgrade.from?.judge(written);
  const comparable = before && upgrade.from?.schemaOf(written) && upgrade.to.schemaOf(object);
  return {
    file,
    line: lineIn(manifest),
    apiVersion: String(object.apiVersion),
    kind: String(object.kind),
    name: nameOf(object),
    namespace: asString(dig(object, 'metadata', 'namespace')),
    verdict: after.verdict,
    before: before?.verdict,
    ...standingOf(upgrade.to.definitionOf(object), object),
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
    if (!upgrade.covers(manifest.object)) {
      const key = `${apiVersion} ${kind}`;
      others.set(key, { apiVersion, kind, count: (others.get(key)?.count ?? 0) + 1 });
      continue;
    }
    const result = checkOne(manifest, upgrade);
    summary[result.verdict]++;
    results.push(result);
  }
  const passedOver = [...others.values()].sort((a, b) => b.count - a.count);
  return { summary, results, passedOver, problems, warnings: read.warnings };
}

/** What the API server does with each custom resource in the files, once `options.to` is installed. */
export const checkManifests = (files: readonly SampleFile[], options: CheckOptions): CheckOutcome =>
  checkRead(readManifests(files), new Upgrade(options));
