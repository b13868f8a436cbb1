import { code, counted, listOf } from '../crd/prose';
import type { Report } from '../report/types';
import type { Finding } from '../rules/finding';
import {
  blocks,
  cappedList,
  folded,
  kindsText,
  type LinkTo,
  linked,
  sentences,
  tellChange,
  type Writing,
} from './entry';
import { escapeMarkdown, fenced, markdownLink, proseMarkdown } from './escape';
import { tellMigrations } from './migrations';
import { markedProof, PROOF_EFFECTS } from './proof';
import { type Change, distinct, groupBy, type Sections, sectionsOf } from './sections';
import { stepsOf } from './steps';
import { countedIfAny, kubernetesSentence, surpriseSentence } from './summary';

/** The most characters that GitHub takes in a comment. */
export const COMMENT_LIMIT = 65_536;

export interface NotesOptions {
  /** The address of a finding's page. */
  link?: LinkTo;
  /** Cuts long lists, the mildest first, so that the notes fit a GitHub comment. */
  short?: boolean;
}

const UNLIMITED = { told: Number.POSITIVE_INFINITY, listed: Number.POSITIVE_INFINITY };

/** Tried in turn for the short form. */
const SHORT_LIMITS = [200, 200, 200, 100, 50, 20, 10, 5, 1].map((told, step) => ({
  told,
  listed: [30, 10][step] ?? 3,
}));

function writingFor(report: Report, link: LinkTo | undefined, limits: Writing['limits']): Writing {
  const pairs = new Map(report.definitions.map((pair) => [pair.name, pair]));
  return {
    link,
    limits,
    kindOf: (crd) => pairs.get(crd)?.kind || crd,
    hasVersions: (crd) => (pairs.get(crd)?.next?.versions.length ?? 0) > 1,
    showSince: report.findings.some(({ since }) => since && since !== report.to),
  };
}

function summaryOf(report: Report, sections: Sections, writing: Writing): string {
  if (report.findings.length === 0) return sentences('**The definitions are unchanged.**', kubernetesSentence(report));
  const ofSeverity = (severity: Finding['severity']): Change[] =>
    [...sections.steps, ...sections.breaking, ...sections.accepted, ...sections.cautions].filter(
      ([first]) => first.severity === severity,
    );
  const breaking = ofSeverity('breaking');
  const statusBreaks = sections.status.filter(([{ severity }]) => severity === 'breaking').length;
  const others = [
    ...countedIfAny(statusBreaks, `breaking change to ${code('status')}`, `breaking changes to ${code('status')}`),
    ...countedIfAny(ofSeverity('caution').length, 'caution'),
    ...countedIfAny(sections.deprecations.length, 'deprecation'),
    ...countedIfAny(sections.additions.length, 'addition'),
  ];
  const surprise = surpriseSentence(report);
  return sentences(
    breaking.length > 0
      ? `**${counted(breaking.length, 'breaking change')}**, to ${kindsText(breaking.flat(), writing)}.`
      : statusBreaks > 0
        ? '**No breaking changes to manifests.**'
        : '**No breaking changes.**',
    surprise && proseMarkdown(surprise),
    others.length > 0 && `The upgrade ${breaking.length ? 'also ' : ''}brings ${listOf(others)}.`,
    kubernetesSentence(report),
  );
}

/** Under a heading for each kind, or set of kinds, that the changes concern. */
function byKind(changes: readonly Change[], limit: number, writing: Writing): string {
  const kinds = groupBy(changes.slice(0, limit), (change) => kindsText(change, writing, 12));
  return blocks(
    ...[...kinds].map(([title, own]) =>
      blocks(
        `#### ${title}`,
        cappedList(own, limit, (change) => tellChange(change, writing)),
      ),
    ),
    changes.length > limit && `… and ${counted(changes.length - limit, 'more change')}.`,
  );
}

/** A new field needs no more words than its path. */
function additionsOf(changes: readonly Change[], writing: Writing): string {
  const tell = (change: Change): string => {
    const [first] = change;
    if (first.path === null) return tellChange(change, writing);
    const others = distinct(change.map(({ path }) => path)).length - 1;
    return sentences(
      linked(code(first.path), first, writing.link),
      others > 0 && `and ${counted(others, 'other place')}`,
    );
  };
  const { listed } = writing.limits;
  const kinds = groupBy(changes.slice(0, listed), (change) => kindsText(change, writing, 12));
  return blocks(
    ...[...kinds].map(([title, own]) => blocks(`#### ${title}`, cappedList(own, listed, tell))),
    changes.length > listed && `… and ${counted(changes.length - listed, 'more change')}.`,
  );
}

function staleExamplesOf({ staleExamples = [], to }: Report, { limits }: Writing): string {
  if (staleExamples.length === 0) return '';
  const list = cappedList(
    staleExamples,
    limits.listed,
    ({ file, line, kind, verdict, message }) =>
      `${code(`${file}:${line}`)} (${escapeMarkdown(kind)}) is ${verdict}: ${proseMarkdown(message)}`,
  );
  return folded(
    `Examples that this upgrade made stale (${staleExamples.length})`,
    blocks(`These samples in the repository no longer match the definitions at ${escapeMarkdown(to)}.`, list),
  );
}

function recordOf({ notices, problems }: Report, { limits }: Writing): string {
  const lines = [
    ...problems.map(({ file, line, message }) => `${code(line ? `${file}:${line}` : file)}: ${message}`),
    ...notices,
  ];
  return lines.length
    ? folded(`About this comparison (${lines.length})`, cappedList(lines, limits.listed, proseMarkdown))
    : '';
}

function compose(report: Report, sections: Sections, writing: Writing): string {
  const { told, listed } = writing.limits;
  const section = (title: string, body: string): string => body && blocks(`### ${title}`, body);
  const fold = (title: string, changes: Change[], body = byKind(changes, listed, writing)): string =>
    body && folded(`${title} (${changes.length})`, body);
  const more = blocks(
    fold('Cautions', sections.cautions),
    fold('Deprecations', sections.deprecations),
    fold('Additions', sections.additions, additionsOf(sections.additions, writing)),
    fold('Other compatible changes', sections.compatible),
    fold('Changes to <code>status</code>, which affect controllers and readers, not manifests', sections.status),
    staleExamplesOf(report, writing),
    recordOf(report, writing),
    sections.docs.length > 0 && `Descriptions were reworded in ${counted(sections.docs.flat().length, 'place')}.`,
  );
  return `${blocks(
    `## Upgrading from ${escapeMarkdown(report.from)} to ${escapeMarkdown(report.to)}`,
    summaryOf(report, sections, writing),
    section('Before you upgrade', stepsOf(sections, writing)),
    section('Breaking changes', byKind(sections.breaking, told, writing)),
    section('Accepted changes', byKind(sections.accepted, told, writing)),
    section('Moving to a new API version', tellMigrations(report.migrations, writing)),
    section('Other changes', more),
  )}\n`;
}

/** Upgrade notes in Markdown, ready for a changelog. */
export function renderNotes(report: Report, { link, short }: NotesOptions = {}): string {
  const sections = sectionsOf(report.findings);
  if (!short) return compose(report, sections, writingFor(report, link, UNLIMITED));
  let notes = '';
  for (const limits of SHORT_LIMITS) {
    notes = compose(report, sections, writingFor(report, link, limits));
    if (notes.length <= COMMENT_LIMIT) return notes;
  }
  return notes.slice(0, COMMENT_LIMIT);
}

/** One finding with its proof, to paste into an issue. `link` is the address of its page. */
export function renderFinding(finding: Finding, link?: string | LinkTo): string {
  const { severity, crd, version, proof } = finding;
  const url = typeof link === 'function' ? link(finding) : link;
  const writing: Writing = { kindOf: () => crd, hasVersions: () => false, showSince: true, limits: UNLIMITED };
  const label = severity.charAt(0).toUpperCase() + severity.slice(1);
  return `${blocks(
    sentences(`**${label}** in ${code(crd)}`, version !== null && code(version)),
    tellChange([finding], writing),
    proof && blocks(`${PROOF_EFFECTS[proof.effect]}:`, fenced(markedProof(proof), 'yaml'), fenced(proof.error, 'text')),
    url && markdownLink('See it in crdlog', url),
  )}\n`;
}
