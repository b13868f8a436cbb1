import { code, counted, listOf } from '../../base/prose';
import type { Finding } from '../../rules/finding';
import { mergeProcedures } from '../../rules/procedures/registry';
import { passagesOf } from '../../rules/procedures/script';
import type { Procedure } from '../../rules/procedures/types';
import { generalRemedy } from '../../rules/remedies';
import { escapeMarkdown, fenced, proseMarkdown } from '../escape';
import { type Change, distinct, predicateOf } from './changes';
import { isUniform, placeLines, placesOf } from './places';
import { isLoud } from './sections';
import { snippetOf } from './snippet';
import { blocks, cappedList, folded, kindsText, lines, linked, sentences, type Writing } from './writing';

const INLINE_PLACES = 3;

const crdCount = (change: Change): number => distinct(change.map(({ crd }) => crd)).length;

/** Whether the sentence itself can name every place. */
const fitsInline = (places: readonly Change[]): boolean =>
  places.length === 1 || (places.length <= INLINE_PLACES && isUniform(places) && !places.some(([{ hint }]) => hint));

/** "Each of" keeps the message's verb in the singular, however many subjects it has. */
function statementOf(change: Change, places: readonly Change[], writing: Writing): string {
  const [first] = change;
  const predicate = predicateOf(first);
  if (predicate === undefined)
    return sentences(proseMarkdown(first.message), writing.link?.(first) && linked('Details', first, writing));
  const subjects = (): string => {
    if (first.path === null)
      return crdCount(change) > 1 ? `Each of ${kindsText(change, writing)}` : linked(code(first.crd), first, writing);
    if (!fitsInline(places)) return `Each of these ${places.length} fields`;
    const paths = places.map(([finding]) => linked(code(finding.path ?? ''), finding, writing));
    return `${paths.length > 1 ? 'Each of ' : ''}${listOf(paths)}`;
  };
  return `${subjects()} ${proseMarkdown(predicate)}`;
}

function releasesOf(change: Change): string {
  const tags = distinct(change.flatMap(({ since }) => since ?? []));
  const [first, ...later] = tags.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  if (later.length === 0) return first ? `since ${first}` : '';
  return `${later.length === 1 ? 'in' : 'between'} ${first} and ${later.at(-1)}`;
}

/** "(Widget; v1alpha1; since v2.0.0)", as far as the heading and the sentence have not said it. */
function contextOf(change: Change, writing: Writing): string {
  const [first] = change;
  const isNamed =
    crdCount(change) === writing.named.length || (first.path === null && predicateOf(first) !== undefined);
  const versions = distinct(
    change.flatMap(({ crd, version, path }) => (path && version && writing.hasVersions(crd) ? version : [])),
  );
  const facts = [
    !isNamed && kindsText(change, writing),
    escapeMarkdown(listOf(versions)) || (first.path !== null && change.every(({ alpha }) => alpha) && 'alpha'),
    writing.showSince && escapeMarkdown(releasesOf(change)),
  ].filter(Boolean);
  return facts.length ? `_(${facts.join('; ')})_` : '';
}

/** What happened, where and when. */
export function describeChange(change: Change, writing: Writing): string {
  const [{ hint, accepted }] = change;
  const places = placesOf(change);
  return sentences(
    statementOf(change, places, writing),
    contextOf(change, writing),
    places.length === 1 && hint && proseMarkdown(hint),
    accepted && `**Accepted:** ${proseMarkdown(accepted)}`,
  );
}

export function adviceOf(change: Change): string {
  const [first] = change;
  const remedy = placesOf(change).length > 1 ? generalRemedy(first) : first.remedy;
  return sentences(
    remedy && `**What to do:** ${proseMarkdown(remedy)}`,
    first.error && `**The error:** ${code(first.error)}`,
  );
}

/** The way back is no `sh` block, so that a tool that runs those in order never undoes the upgrade. */
function procedureText({ steps, wayBack }: Procedure): string {
  const passages = (shown: Procedure['steps'], language: string): string[] =>
    passagesOf({ steps: shown }).map(({ text, script }) =>
      lines(proseMarkdown(text), script && fenced(script, language)),
    );
  return blocks(...passages(steps, 'sh'), wayBack && folded('The way back', blocks(...passages([wayBack], 'text'))));
}

export function commandsOf(findings: readonly Finding[], { told }: Writing): string {
  const procedures = mergeProcedures(findings.flatMap((finding) => finding.procedures ?? []));
  return blocks(...procedures.slice(0, told).map(procedureText));
}

function innerList(summary: string, items: readonly string[], { listed, open }: Writing): string {
  const list = cappedList(items, listed, (item) => item);
  return items.length > open ? folded(summary, list) : list;
}

/** One change in full: what happened, what to do, and every place. */
export function tellChange(change: Change, writing: Writing): string {
  const [first] = change;
  const places = placesOf(change);
  const snippet = snippetOf(first);
  const inside = (first.move?.differences ?? []).filter(isLoud).map(({ message }) => proseMarkdown(message));
  return [
    lines(
      sentences(describeChange(change, writing), adviceOf(change)),
      snippet && fenced(snippet, 'diff'),
      commandsOf(change, writing),
      !fitsInline(places) && innerList(`The ${places.length} fields`, placeLines(places, writing), writing),
    ),
    ...(inside.length
      ? [folded(`${counted(inside.length, 'more change')} inside it`, cappedList(inside, writing.listed, String))]
      : []),
  ].join('\n');
}
