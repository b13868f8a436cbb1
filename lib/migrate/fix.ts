import { UserError } from '../base/error';
import { code, listOf } from '../base/prose';
import { formatPath, isWithin } from '../crd/path';
import { installedDefinition, type SampleFile } from '../crd/snapshot';
import { checkRead } from './check';
import type { Edit } from './edits';
import { endsLinesWithCr, lineIn, type Manifest, nameOf, readManifests, type SourceDocument } from './manifests';
import { rejectedEdits } from './rehearse';
import { type Draft, rewriteDocument } from './rewrite';
import { applySplices } from './source';
import type { CheckOptions, CheckResult, FixNote, FixOutcome } from './types';
import { Upgrade } from './upgrade';
import { servedAs } from './versions';
import { describeMade, describeRefusal, describeTask } from './wording';

function migrateFile(file: SampleFile, upgrade: Upgrade, apiVersion?: string): { text: string; drafts: Draft[] } {
  const byDocument = new Map<SourceDocument, Draft[]>();
  for (const manifest of readManifests([file]).manifests) {
    const { document, object } = manifest;
    const migration = { upgrade, written: object, apiVersion };
    const drafts = byDocument.get(document) ?? [];
    drafts.push({ manifest, object, migration, made: [], refused: rejectedEdits(migration) });
    byDocument.set(document, drafts);
  }
  const splices = [...byDocument].map(([{ text, offset }, drafts]) => ({
    start: offset,
    end: offset + text.length,
    text: rewriteDocument(text, drafts),
  }));
  const text = applySplices(file.text, splices) ?? file.text;
  return {
    text: endsLinesWithCr(file.text) ? text.replaceAll('\n', '\r') : text,
    drafts: [...byDocument.values()].flat(),
  };
}

function appliedNote(manifest: Manifest, edit: Edit): FixNote {
  const { file, object } = manifest;
  const [kind, name, path] = [String(object.kind), nameOf(object), formatPath(edit.to)];
  return { file, line: lineIn(manifest, edit.to), kind, name, path, message: describeMade(edit) };
}

function manualNotes(result: CheckResult, draft: Draft | undefined): FixNote[] {
  const { file, kind, name, issues } = result;
  const refusals = [...(draft?.refused.values() ?? [])];
  // What lies in a value of the wrong form is mended with it.
  const isInMisshapen = (inner: string): boolean =>
    issues.some(({ effect, clue, path }) => effect === 'rejected' && clue?.kind === 'moved' && isWithin(inner, path));
  const notes = issues
    .filter(({ effect, path }) => effect === 'rejected' || (effect === 'pruned' && !isInMisshapen(path)))
    .map((issue) => {
      const behind = refusals.filter(({ edit }) => isWithin(formatPath(edit.path), issue.path));
      const message = behind.length && issue.path ? behind.map(describeRefusal).join(' ') : describeTask(issue);
      return { file, line: issue.line, kind, name, path: issue.path, message };
    });
  const stuck = refusals.find(({ edit }) => edit.path[0] === 'apiVersion');
  // A version that is still served is no issue, so nothing else would say that it was left.
  if (!stuck || notes.some(({ path }) => path === 'apiVersion')) return notes;
  return [{ file, line: result.line, kind, name, path: 'apiVersion', message: describeRefusal(stuck) }, ...notes];
}

function requireServed(apiVersion: string, { to }: CheckOptions): void {
  const definitions = to.definitions.map(installedDefinition);
  if (definitions.some((definition) => servedAs(definition, apiVersion))) return;
  const served = definitions.flatMap(({ versions }) => versions.filter((version) => version.served));
  const choices = listOf([...new Set(served.map(({ name }) => code(name)))], 8, 'or');
  throw new UserError(`No definition serves the API version ${code(apiVersion)}. Choose ${choices}.`);
}

/**
 * Makes the edits that need no judgement, keeps the rest of the text as it is, and checks the result. With `apiVersion`,
 * each manifest whose definition serves that version moves to it.
 */
export function fixManifests(files: readonly SampleFile[], options: CheckOptions, apiVersion?: string): FixOutcome {
  if (apiVersion !== undefined) requireServed(apiVersion, options);
  const upgrade = new Upgrade(options);
  const migrated = files.map((file) => ({ ...file, original: file.text, ...migrateFile(file, upgrade, apiVersion) }));
  const drafts = migrated.flatMap((file) => file.drafts);
  // Edits add and remove no manifest, so those that are read back line up with the drafts.
  const read = readManifests(migrated);
  const check = checkRead(read, upgrade);
  const checked = drafts.filter(({ object }) => upgrade.covers(object));
  return {
    files: migrated.map(({ file, original, text }) => ({ file, original, text })),
    applied: read.manifests.flatMap(
      (manifest, index) => drafts[index]?.made.map((edit) => appliedNote(manifest, edit)) ?? [],
    ),
    manual: check.results.flatMap((result, index) => manualNotes(result, checked[index])),
    check,
  };
}
