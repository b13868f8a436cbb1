import { distinct, groupBy } from '../../base/group';
import { code, counted, listOf } from '../../base/prose';
import type { Group } from '../../report/changes';
import { type Finding, isLoud } from '../../rules/finding';
import { generalRemedy } from '../../rules/remedies';
import { escapeMarkdown, fenced, proseMarkdown } from '../escape';
import { rewriteCaption, rewriteDiff } from '../rewrite';
import { blocks, cappedList, folded, kindsText, lines, linked, sentences, type Writing } from './writing';

/** More paths than this go into a list of their own. */
const INLINE_PATHS = 2;

/** The findings at each path. */
export const placesOf = (findings: readonly Finding[]): Group[] => [...groupBy(findings, ({ path }) => path).values()];

const pathText = (finding: Finding, writing: Writing): string => linked(code(finding.path ?? '.'), finding, writing);

function releasesOf(findings: Group): string {
  const tags = distinct(findings.flatMap(({ since }) => since ?? []));
  const [first, ...later] = tags.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  if (later.length === 0) return first ? `since ${first}` : '';
  return `${later.length === 1 ? 'in' : 'between'} ${first} and ${later.at(-1)}`;
}

/** "Widget v1alpha1; since v2.0.0", as far as the notes leave it open. */
export function whereAndWhen(findings: Group, writing: Writing, namesKinds = writing.hasKinds): string {
  const inFields = findings.filter(({ path }) => path !== null);
  const versions = distinct(
    [...groupBy(inFields, ({ crd }) => crd)].flatMap(([crd, own]) => {
      const names = distinct(own.flatMap(({ version }) => version ?? []));
      return names.length < writing.versionCount(crd) ? names : [];
    }),
  );
  return [
    namesKinds && kindsText(findings, writing, 4),
    escapeMarkdown(listOf(versions)) || (inFields.length > 0 && inFields.every(({ alpha }) => alpha) && 'alpha'),
    writing.showSince && escapeMarkdown(releasesOf(findings)),
  ]
    .filter(Boolean)
    .join('; ');
}

/** A field by its shortest path, with the other paths that have the same change. */
export function fieldsText(findings: Group, writing: Writing): string {
  const [first, ...others] = placesOf(findings)
    .map(([finding]) => finding)
    .sort((a, b) => (a.path ?? '').length - (b.path ?? '').length)
    .map((finding) => pathText(finding, writing));
  if (others.length === 0) return first ?? '';
  return `${first} (and ${others.length < INLINE_PATHS ? listOf(others) : counted(others.length, 'more place')})`;
}

/** "Each of" keeps the predicate's verb in the singular, however many kinds it has. */
function subjectOf(findings: Group, writing: Writing): string {
  const [first] = findings;
  if (first.path !== null) return fieldsText(findings, writing);
  const kinds = linked(kindsText(findings, writing, 6), first, writing);
  if (first.version !== null) return `Version ${code(first.version)} of ${kinds}`;
  return findings.some(({ crd }) => crd !== first.crd) ? `Each of ${kinds}` : kinds;
}

/** Opens a sentence of the first finding, where the other definitions of its change have one of their own. */
function forFirst(findings: Group, part: 'consequence' | 'remedy', writing: Writing): string | false {
  const [first] = findings;
  const differs = first.path === null && findings.some((other) => other[part] !== first[part]);
  return differs && `In the case of ${kindsText([first], writing)}:`;
}

/** What happened, where and when. `brief` leaves out the consequence, for lists whose title gives it. */
export function statementOf(findings: Group, writing: Writing, brief = false): string {
  // The findings of one change can differ in a detail, such as the size of each definition.
  const statements = Array.from(groupBy(findings, ({ predicate }) => predicate).values(), (alike) => {
    const [{ predicate, message, path }] = alike;
    const context = whereAndWhen(alike, writing, writing.hasKinds && path !== null);
    const told = predicate ? `${subjectOf(alike, writing)} ${proseMarkdown(predicate)}` : proseMarkdown(message);
    return `${told}${context && ` _(${context})_`}${predicate ? '.' : ''}`;
  });
  const [{ consequence, hint, accepted }] = findings;
  return sentences(
    ...statements.slice(0, writing.told),
    !brief && consequence && sentences(forFirst(findings, 'consequence', writing), proseMarkdown(consequence)),
    hint && proseMarkdown(hint),
    accepted && `**Accepted:** ${proseMarkdown(accepted)}`,
  );
}

export function adviceOf(findings: Group): string {
  const [first] = findings;
  // The statement has said it already: the field is required, or these are the allowed values.
  if (first.action?.kind === 'set' || (first.action?.kind === 'choose' && first.harm === 'values-listed')) return '';
  const remedy = placesOf(findings).length > 1 ? generalRemedy(first) : first.remedy;
  return sentences(remedy && proseMarkdown(remedy), first.error && `The error reads ${code(first.error)}.`);
}

/** The before and after of a change, from a sample where one of its findings has that. */
export function rewriteText(findings: Group): string {
  const rewrites = findings.flatMap(({ rewrite }) => rewrite ?? []);
  const rewrite =
    rewrites.find(({ beforeSample, afterSample }) => beforeSample && afterSample) ??
    rewrites.find(({ beforeSample, afterSample }) => beforeSample ?? afterSample) ??
    rewrites[0];
  const [diff, caption] = rewrite ? [rewriteDiff(rewrite), rewriteCaption(rewrite)] : [];
  return lines(diff && fenced(diff, 'diff'), caption && proseMarkdown(caption));
}

/** A change's fields as a list item, over its before and after. */
export const rewriteItem = (findings: Group, writing: Writing): string =>
  lines(
    sentences(fieldsText(findings, writing), writing.hasKinds && `_(${kindsText(findings, writing, 4)})_`),
    rewriteText(findings),
    differencesList(findings, writing),
  );

/** The paths that `fieldsText` only counts. */
export function placeList(findings: Group, writing: Writing): string {
  const places = placesOf(findings);
  if (places.length <= INLINE_PATHS) return '';
  return cappedList(places, writing.listed, (place) =>
    sentences(pathText(place[0], writing), writing.hasKinds && `(${kindsText(place, writing, 4)})`),
  );
}

/** What else differs inside a field that moved. */
export const differencesList = ([{ move }]: Group, { listed }: Writing): string =>
  cappedList((move?.differences ?? []).filter(isLoud), listed, ({ message }) => proseMarkdown(message));

export interface EntryOptions {
  /** Shows the before and after without a fold. */
  open?: boolean;
  brief?: boolean;
}

/** One change in full: what happened, what to do, what to write, and every place. */
export function tellChange(findings: Group, writing: Writing, { open, brief }: EntryOptions = {}): string {
  const [rewrite, places] = [rewriteText(findings), placeList(findings, writing)];
  const details = blocks(!open && rewrite, places, differencesList(findings, writing));
  const title =
    !open && rewrite ? `Before and after${places && ', and every place'}` : places ? 'Every place' : 'Inside it';
  return lines(
    sentences(statementOf(findings, writing, brief), forFirst(findings, 'remedy', writing), adviceOf(findings)),
    open && rewrite,
    folded(title, details),
  );
}
