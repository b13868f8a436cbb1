import { admit } from '../admission/admit';
import type { Admission, Violation } from '../admission/types';
import type { Json, JsonObject } from '../base/json';
import { memoiseObject } from '../base/memo';
import { formatPath, startsWith, type ValuePath } from '../crd/path';
import type { Schema } from '../crd/schema';
import type { AlignedNode } from '../diff/align';
import { withResourceFields } from './resource-fields';
import { type Care, embed, replaceAt, valuePathOf } from './search/embed';
import { Generator } from './search/generator';
import type { Witness } from './search/witnesses';
import type { EditedField, Proof } from './types';

/** The harm to look for: a violation of this kind, or the loss of something at or under the node. */
export type Harm = ((violation: Violation) => boolean) | 'pruned';

interface Outcome {
  proof: Proof;
  /** The faults that other changes add. */
  others: number;
}

const addressed = ({ next, nextVersion }: EditedField, manifest: JsonObject): JsonObject => ({
  ...manifest,
  apiVersion: `${next.group}/${nextVersion.name}`,
  kind: next.kind,
});

/** Creates `manifest`, and then replaces it with `update` if there is one. A failed create has no outcome for an update. */
function replay(definition: EditedField['old'], manifest: JsonObject, update?: JsonObject): Admission | undefined {
  const created = admit(definition, manifest, { withStatus: true });
  if (!update) return created;
  return isAccepted(created) ? admit(definition, update, { withStatus: true, previous: created.stored }) : undefined;
}

const isAccepted = (admission: Admission | undefined): admission is Admission =>
  admission?.verdict === 'ok' || admission?.verdict === 'pruned';

function nearestPresent(manifest: Json, path: ValuePath): ValuePath {
  let here: Json | undefined = manifest;
  const missing = path.findIndex((key) => {
    here =
      typeof here === 'object' && here !== null && Object.hasOwn(here, key) ? (here as JsonObject)[key] : undefined;
    return here === undefined;
  });
  return missing < 0 ? path : path.slice(0, missing);
}

function outcomeOf(site: EditedField, harm: Harm, manifest: JsonObject, update?: JsonObject): Outcome | undefined {
  const at = valuePathOf(site.node);
  const inside = (path: ValuePath): boolean => startsWith(path, at);
  const before = replay(site.old, manifest, update);
  if (!isAccepted(before) || before.pruned.some((path) => startsWith(at, path))) return undefined;
  const after = replay(site.next, addressed(site, manifest), update && addressed(site, update));
  if (!after) return undefined;
  const sent = update ? { manifest, update } : { manifest };
  if (harm === 'pruned') {
    const dropped = new Set(before.pruned.map(formatPath));
    const lost = isAccepted(after)
      ? after.pruned.find((path) => inside(path) && !dropped.has(formatPath(path)))
      : undefined;
    const error = lost && `Warning: unknown field ${JSON.stringify(formatPath(lost))}`;
    if (lost && error)
      return { proof: { effect: 'pruned', ...sent, at: lost, error }, others: after.pruned.length - 1 };
  }
  // A dropped field can also get the manifest refused, where the object that held it may not be without it.
  const isHarm = harm === 'pruned' ? ({ path }: Violation) => inside(path) : harm;
  const matching = after.violations.filter(isHarm);
  const violation = matching.find(({ path }) => inside(path)) ?? matching[0];
  if (!violation) return undefined;
  const place = inside(violation.path) ? nearestPresent(update ?? manifest, violation.path) : at;
  const proof: Proof = { effect: update ? 'update-refused' : 'rejected', ...sent, at: place, error: violation.message };
  return { proof, others: after.violations.length - matching.length };
}

/** The many proofs of one version share their roots and their plain values. */
const workshopAt = memoiseObject((_top: AlignedNode, { old, oldVersion }: EditedField) => ({
  rootOf: memoiseObject((schema: Schema) => withResourceFields(schema, old, oldVersion.name)),
  plain: new Generator(),
}));

const topOf = (node: AlignedNode): AlignedNode => (node.parent ? topOf(node.parent) : node);

/** Completes witnesses into manifests, and returns the cleanest one that the admission model confirms. */
export function confirm(site: EditedField, witnesses: readonly Witness[], harm: Harm): Proof | undefined {
  const workshop = workshopAt(topOf(site.node), site);
  if (workshop.plain.exhausted) workshop.plain = new Generator();
  const { rootOf, plain } = workshop;
  const careful = site.proofs || witnesses.some(({ update }) => update !== undefined) ? 'tidy' : 'valid';
  let best: Outcome | undefined;
  const tryEach = (candidates: readonly Witness[], generator: Generator, care: Care): boolean =>
    candidates.some(({ value, update }) => {
      const manifest = embed(site.node, value, rootOf, generator, care);
      const updated =
        manifest && update !== undefined
          ? (replaceAt(manifest, valuePathOf(site.node), update) as JsonObject)
          : undefined;
      const outcome = manifest && outcomeOf(site, harm, manifest, updated);
      if (outcome && (!best || outcome.others < best.others)) best = outcome;
      return best !== undefined && (best.others === 0 || !site.proofs);
    });
  if (!tryEach(witnesses.slice(0, 1), plain, 'plain')) tryEach(witnesses, new Generator(), careful);
  if (!best) tryEach(witnesses, new Generator(true), careful);
  return best?.proof;
}
