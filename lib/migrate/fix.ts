import { code } from '../base/prose';
import { formatPath, isWithin } from '../crd/path';
import type { SampleFile } from '../crd/snapshot';
import { checkRead } from './check';
import { describeEdit, type Edit } from './edits';
import { endsLinesWithCr, lineIn, type Manifest, nameOf, readManifests, type SourceDocument } from './manifests';
import { type Draft, rewriteDocument } from './rewrite';
import { applySplices } from './splices';
import type { CheckOptions, CheckResult, FixNote, FixOutcome, Issue } from './types';
import { Upgrade } from './upgrade';

function migrateFile(file: SampleFile, upgrade: Upgrade): { text: string; drafts: Draft[] } {
  const byDocument = new Map<SourceDocument, Draft[]>();
  for (const manifest of readManifests([file]).manifests) {
    const { document, object } = manifest;
    const drafts = byDocument.get(document) ?? [];
    drafts.push({ manifest, object, name: upgrade.definitionName(object), made: [], refused: new Map() });
    byDocument.set(document, drafts);
  }
  const splices = [...byDocument].map(([{ text, offset }, drafts]) => ({
    start: offset,
    end: offset + text.length,
    text: rewriteDocument(text, drafts, upgrade),
  }));
  const text = applySplices(file.text, splices) ?? file.text;
  return {
    text: endsLinesWithCr(file.text) ? text.replaceAll('\n', '\r') : text,
    drafts: [...byDocument.values()].flat(),
  };
}

function appliedNote(manifest: Manifest, edit: Edit): FixNote {
  const { file, object } = manifest;
  const path = edit.action === 'move' ? edit.to : edit.path;
  const message = `${edit.action === 'move' ? 'Moved' : 'Changed'} ${describeEdit(edit)}.`;
  return {
    file,
    line: lineIn(manifest, path),
    kind: String(object.kind),
    name: nameOf(object),
    path: formatPath(path),
    message,
  };
}

function adviceFor({ effect, path, message, hint, finding }: Issue, draft: Draft | undefined): string {
  const edit = [...(draft?.refused.values() ?? [])].find((refused) => isWithin(formatPath(refused.path), path));
  if (edit) {
    const task = `${edit.action === 'move' ? 'Move' : 'Change'} ${describeEdit(edit)} yourself`;
    return `${task}. crdlog cannot do it safely as the text is laid out, as when an anchor shares the value.`;
  }
  if (effect === 'rejected') return [`${code(message)}.`, hint ?? finding?.message].join(' ').trim();
  const next = hint?.startsWith('It moved') ? 'Merge it with what is there.' : 'Put its value elsewhere, or delete it.';
  return [`${code(path)} would be dropped.`, hint, hint?.endsWith('?') ? '' : next].filter(Boolean).join(' ');
}

function manualNotes({ file, kind, name, issues }: CheckResult, draft: Draft | undefined): FixNote[] {
  return issues
    .filter(({ effect }) => effect !== 'unchecked')
    .map((issue) => ({ file, line: issue.line, kind, name, path: issue.path, message: adviceFor(issue, draft) }));
}

/** Makes the edits that need no judgement, keeps the rest of the text as it is, and checks the result. */
export function fixManifests(files: readonly SampleFile[], options: CheckOptions): FixOutcome {
  const upgrade = new Upgrade(options);
  const migrated = files.map((file) => ({ file: file.file, original: file.text, ...migrateFile(file, upgrade) }));
  const drafts = migrated.flatMap((file) => file.drafts);
  // Edits add and remove no manifest, so those that are read back line up with the drafts.
  const read = readManifests(migrated);
  const check = checkRead(read, upgrade);
  const checked = drafts.filter(({ name }) => name !== undefined);
  return {
    files: migrated.map(({ file, original, text }) => ({ file, original, text })),
    applied: read.manifests.flatMap(
      (manifest, index) => drafts[index]?.made.map((edit) => appliedNote(manifest, edit)) ?? [],
    ),
    manual: check.results.flatMap((result, index) => manualNotes(result, checked[index])),
    check,
  };
}
