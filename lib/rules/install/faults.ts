import type { Fault } from '../../admission/install/fault';
import { lastingPlace, ownerOf, type Refusals, refusalsOf } from '../../admission/install/refusals';
import { addsNoFault } from '../../admission/install/validate';
import { type JsonObject, jsonEqual } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import { definitionFormat } from '../../crd/definition';
import type { ValuePath } from '../../crd/path';
import type { SnapshotDefinition } from '../../crd/snapshot';
import type { InstallContext, Ruling } from '../rule';

/** A CRD written for another validator can have a fault in every field. */
const MOST_FAULTS = 50;

const isQuiet = memoiseObject((next: JsonObject) =>
  memoiseObject((old: JsonObject): boolean => jsonEqual(old, next) || addsNoFault(next, old)),
);

/** Undefined where there is nothing to validate: the definition is an XRD, or certainly no worse than before. */
export function newRefusals({ old, next, kubernetes }: InstallContext): Refusals | undefined {
  if (definitionFormat(next.manifest) === 'xrd') return undefined;
  // A kustomization that no longer patches a CRD can lay an old fault open.
  const comparable = old && !kubernetes && (old.unsettled?.length ?? 0) <= (next.unsettled?.length ?? 0);
  return comparable && isQuiet(next.manifest)(old.manifest) ? undefined : refusalsOf(next, kubernetes);
}

const keyOf = ({ manifest }: SnapshotDefinition, { stage, at }: Fault): string =>
  `${stage} ${lastingPlace(manifest, at)}`;

/** The faults that the old definition did not have, one for each place. */
export function brought(context: InstallContext, pick: (refusals: Refusals) => Fault[]): Fault[] {
  const { old, next, kubernetes } = context;
  const refusals = newRefusals(context);
  const faults = refusals ? pick(refusals) : [];
  if (faults.length === 0) return [];
  const seen = new Set(old && pick(refusalsOf(old, kubernetes)).map((found) => keyOf(old, found)));
  return faults.filter((found) => seen.size < seen.add(keyOf(next, found)).size).slice(0, MOST_FAULTS);
}

/** The part of a ruling that says where in a definition's document it applies. */
export function placedAt(
  source: SnapshotDefinition,
  at: ValuePath,
): Pick<Ruling, 'version' | 'path' | 'detail' | 'at' | 'file' | 'line'> {
  const { manifest, file, line } = source;
  const { version, path, depths } = ownerOf(manifest, at);
  const whole = lastingPlace(manifest, at);
  const above = depths?.node ?? (version === undefined ? 0 : 3);
  const detail = whole.slice(lastingPlace(manifest, at.slice(0, above)).length).trim();
  return { version, path: path || undefined, detail, at, file, line };
}
