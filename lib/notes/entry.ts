import { code, counted, listOf, proseParts } from '../crd/prose';
import type { Finding } from '../rules/finding';
import { escapeMarkdown, fenced, markdownLink, proseMarkdown } from './escape';
import { type Change, distinct, groupBy } from './sections';
import { snippetOf } from './snippet';

export type LinkTo = (finding: Finding) => string | undefined;

/** What every part of the notes needs to know. */
export interface Writing {
  link?: LinkTo;
  kindOf(crd: string): string;
  /** Whether a definition has several API versions, so that a finding has to name its own. */
  hasVersions(crd: string): boolean;
  /** Whether the notes span several releases, so that a finding has to name its own. */
  showSince: boolean;
  /** The most changes told in full, and the most lines in a folded list. */
  limits: { told: number; listed: number };
}

const INLINE_PLACES = 3;

export const blocks = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

export const listItem = (text: string, marker = '-'): string =>
  `${marker} ${text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length + 1)}`)}`;

/** `summary` is our own text, never a repository's. */
export const folded = (summary: string, body: string): string =>
  `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;

/** A list of at most `limit` items, and a count of the rest. */
export function cappedList<T>(items: readonly T[], limit: number, render: (item: T) => string): string {
  const rest = items.length > limit ? [`… and ${(items.length - limit).toLocaleString('en')} more.`] : [];
  return [...items.slice(0, limit).map(render), ...rest].map((text) => listItem(text)).join('\n');
}

export const kindsOf = (findings: readonly Finding[], { kindOf }: Pick<Writing, 'kindOf'>): string[] =>
  distinct(findings.map(({ crd }) => kindOf(crd)));

export const kindsText = (findings: readonly Finding[], writing: Writing, limit = 6): string =>
  listOf(kindsOf(findings, writing).map(escapeMarkdown), limit);

export function linked(label: string, finding: Finding, link: LinkTo | undefined): string {
  const url = link?.(finding);
  return url ? markdownLink(label, url) : label;
}

/** The message, whose first code span leads to the finding's page. */
export function linkedMessage(finding: Finding, link: LinkTo | undefined): string {
  const parts = proseParts(finding.message);
  const subject = parts.findIndex((part) => part.code);
  const text = parts
    .map((part) => (part.code ? code(part.text) : escapeMarkdown(part.text)))
    .map((markdown, index) => (index === subject ? linked(markdown, finding, link) : markdown))
    .join('');
  return subject < 0 && link?.(finding) ? `${text} ${linked('Details', finding, link)}` : text;
}

/** "(v1alpha1, alpha; since v2.0.0)", as far as it tells the reader something. */
export function contextOf(change: Change, { hasVersions, showSince }: Writing): string {
  const versions = distinct(
    change.flatMap(({ crd, version, path }) => (path && version && hasVersions(crd) ? version : [])),
  );
  const releases = showSince ? distinct(change.flatMap(({ since }) => since ?? [])) : [];
  const facts = [
    versions.length > 0 && `in ${listOf(versions)}`,
    change.every(({ alpha }) => alpha) && 'alpha',
    releases.length > 0 && `since ${listOf(releases, 3)}`,
  ].filter(Boolean);
  return facts.length ? `_(${escapeMarkdown(facts.join(', '))})_` : '';
}

/** The paths of a change other than the one that its message names: a sentence for a few, a folded list for many. */
function otherPlaces(change: Change, writing: Writing): { sentence?: string; list?: string } {
  const places = [...groupBy(change, ({ path }) => path ?? '').values()];
  if (places.length === 1) return {};
  const allKinds = kindsOf(change, writing).length;
  const describe = (place: Change): string =>
    linked(code(place[0].path ?? '.'), place[0], writing.link) +
    (kindsOf(place, writing).length < allKinds ? ` (${kindsText(place, writing)})` : '');
  if (places.length <= INLINE_PLACES + 1)
    return { sentence: `The same goes for ${listOf(places.slice(1).map(describe))}.` };
  return {
    list: folded(
      `The same change in ${counted(places.length, 'place')}`,
      cappedList(places, writing.limits.listed, describe),
    ),
  };
}

function remainingDifferences({ move }: Finding, { limits }: Writing): string | undefined {
  const loud = move?.differences.filter(({ severity }) => severity === 'breaking' || severity === 'caution') ?? [];
  if (loud.length === 0) return undefined;
  const list = cappedList(loud, limits.listed, ({ message }) => proseMarkdown(message));
  return loud.length > INLINE_PLACES ? folded(`${loud.length} more changes inside it`, list) : list;
}

export const acceptedText = ({ accepted }: Finding): string | undefined =>
  accepted && `**Accepted:** ${proseMarkdown(accepted)}`;

/** One change in full: what happened, what to do, and where else. */
export function tellChange(change: Change, writing: Writing): string {
  const [finding] = change;
  const { hint, remedy, error, commands } = finding;
  const places = otherPlaces(change, writing);
  const snippet = snippetOf(finding);
  const paragraph = sentences(
    linkedMessage(finding, writing.link),
    contextOf(change, writing),
    places.sentence,
    hint && proseMarkdown(hint),
  );
  return [
    [
      paragraph,
      acceptedText(finding),
      remedy && `**What to do:** ${proseMarkdown(remedy)}`,
      error && `**The error:** ${code(error)}`,
    ]
      .filter(Boolean)
      .join('\\\n'),
    snippet && fenced(snippet, 'diff'),
    commands && fenced(distinct(change.flatMap((place) => place.commands ?? [])).join('\n'), 'sh'),
    ...[remainingDifferences(finding, writing), places.list].map((block) => block && `\n${block}\n`),
  ]
    .filter(Boolean)
    .join('\n');
}
