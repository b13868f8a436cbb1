import { pastChanges } from '../history/past';
import type { CheckInputs, CheckRequest } from './check';
import { effectiveGlobs } from './config';
import { requireDefinitions } from './side';
import { openSide, openSides } from './sides';

/** A repository's release or other ref as the target, with what its history knows. */
export async function inputsOfRefs(
  { repo, to: ref }: { repo: string; to: string },
  { from: fromRef, config, globs, onProgress }: CheckRequest,
): Promise<CheckInputs> {
  const reading = { repo, globs: effectiveGlobs(config, globs), wholeHistory: true, onProgress };
  const sides = fromRef === undefined ? undefined : await openSides(fromRef, ref, reading);
  const [old, next] = [sides?.old, sides?.next ?? (await openSide(ref, reading))];
  requireDefinitions(next, `${repo} at ${next.label}`);
  const { history } = next;

  const report = await sides?.compare({ proofs: false, renames: config.renames });
  const installed = (old ?? next).release?.tag;
  const past = history && { ...history, changes: installed ? await pastChanges(history, installed) : [] };
  return { from: old?.label ?? null, to: next.label, basis: { to: next.snapshot, from: old?.snapshot, report, past } };
}
