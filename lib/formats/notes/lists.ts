import { code, counted } from '../../base/prose';
import type { Report } from '../../report/types';
import type { Finding } from '../../rules/finding';
import { escapeMarkdown, proseMarkdown } from '../escape';
import { type Change, changesByKind, distinct, type KindChanges, mergeAlike } from './changes';
import { tellChange } from './entry';
import { placeLines, placesOf } from './places';
import { blocks, cappedList, folded, kindsText, type Writing } from './writing';

type Items = (changes: Change[], writing: Writing) => string[];

const inFull: Items = (changes, writing) => changes.map((change) => tellChange(change, writing));

/** A new field needs no more words than its path. */
export const asPaths: Items = (changes, writing) => {
  const findings = changes.flat();
  const fields = placesOf(findings.filter(({ path }) => path !== null));
  return [...inFull(mergeAlike(findings.filter(({ path }) => path === null)), writing), ...placeLines(fields, writing)];
};

/** The heading names the definitions, unless they differ from change to change. */
function headingOf({ crds, changes }: KindChanges, writing: Writing): { title: string; named: string[] } {
  const isShared = changes.every((change) => distinct(change.map(({ crd }) => crd)).length === crds.length);
  return isShared ? { title: kindsText(changes.flat(), writing), named: crds } : { title: 'Several kinds', named: [] };
}

/** At most `limit` items, under a heading for each kind. */
export function byKind(findings: readonly Finding[], limit: number, writing: Writing, itemsOf = inFull): string {
  let room = limit;
  const lists = changesByKind(findings).map((own) => {
    const { title, named } = headingOf(own, writing);
    const items = itemsOf(own.changes, { ...writing, named });
    const shown = items.slice(0, Math.max(room, 0));
    room -= items.length;
    return shown.length > 0 && blocks(`#### ${title}`, cappedList(shown, limit, String));
  });
  return blocks(...lists, room < 0 && `… and ${counted(-room, 'more change')}.`);
}

export function staleExamplesOf({ staleExamples = [], to }: Report, { listed }: Writing): string {
  if (staleExamples.length === 0) return '';
  const list = cappedList(
    staleExamples,
    listed,
    ({ file, line, kind, verdict, message }) =>
      `${code(`${file}:${line}`)} (${escapeMarkdown(kind)}) is ${verdict}: ${proseMarkdown(message)}`,
  );
  const lead = `These samples in the repository no longer match the definitions at ${escapeMarkdown(to)}.`;
  return folded(`Examples that went stale (${staleExamples.length})`, blocks(lead, list));
}

export function recordOf({ notices, problems }: Report, { listed }: Writing): string {
  const entries = [
    ...problems.map(({ file, line, message }) => `${code(line ? `${file}:${line}` : file)}: ${message}`),
    ...notices,
  ];
  return entries.length
    ? folded(`About this comparison (${entries.length})`, cappedList(entries, listed, proseMarkdown))
    : '';
}
