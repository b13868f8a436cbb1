import { code, counted, listOf } from '../../base/prose';
import { groupFindings } from '../../report/groups';
import type { Report } from '../../report/types';
import type { Finding } from '../../rules/finding';
import { escapeMarkdown, fenced, markdownLink, proseMarkdown } from '../escape';
import { markedProof, PROOF_EFFECTS } from '../proof';
import { changesOf } from './changes';
import { tellChange } from './entry';
import { asPaths, byKind, recordOf, staleExamplesOf } from './lists';
import { tellMigrations } from './migrations';
import { type Sections, sectionsOf } from './sections';
import { stepsOf } from './steps';
import { incompleteSentence, kubernetesSentence, surpriseSentence } from './summary';
import { blocks, folded, kindsText, type LinkTo, sentences, type Writing } from './writing';

/** The most characters that GitHub takes in a comment. */
export const COMMENT_LIMIT = 65_536;

export interface NotesOptions {
  /** The address of a finding's page. */
  link?: LinkTo;
  /** Cuts long lists, the folded ones first, so that the notes fit a GitHub comment. */
  short?: boolean;
}

type Limits = Pick<Writing, 'told' | 'listed'>;

const UNLIMITED: Limits = { told: Number.POSITIVE_INFINITY, listed: Number.POSITIVE_INFINITY };

/** Tried in turn for the short form. */
const SHORT_LIMITS: Limits[] = [
  ...[20, 10].map((listed) => ({ told: 200, listed })),
  ...[200, 100, 50, 20, 10, 5, 1].map((told) => ({ told, listed: 3 })),
];

/** Notes with up to this many breaking changes have room to show their lists of fields. */
const FEW_CHANGES = 15;
const OPEN_LINES = 12;

function writingFor(report: Report, { breaking }: Sections, link: LinkTo | undefined): Writing {
  const pairs = new Map(report.definitions.map((pair) => [pair.name, pair]));
  return {
    ...UNLIMITED,
    link,
    kindOf: (crd) => pairs.get(crd)?.kind || crd,
    hasVersions: (crd) => (pairs.get(crd)?.next?.versions.length ?? 0) > 1,
    showSince: report.findings.some(({ since }) => since && since !== report.to),
    named: [],
    open: changesOf(breaking).length <= FEW_CHANGES ? OPEN_LINES : 0,
  };
}

const countOf = (findings: readonly Finding[]): number => groupFindings(findings).length;

const countedIfAny = (findings: readonly Finding[], noun: string, plural?: string): string[] =>
  findings.length > 0 ? [counted(countOf(findings), noun, plural)] : [];

function summaryOf(report: Report, sections: Sections, writing: Writing): string {
  if (report.findings.length === 0) return sentences('**The definitions are unchanged.**', kubernetesSentence(report));
  const loud = [...sections.steps, ...sections.breaking, ...sections.accepted, ...sections.cautions];
  const breaking = loud.filter(({ severity }) => severity === 'breaking');
  const inStatus = sections.status.filter(({ severity }) => severity === 'breaking');
  const others = [
    ...countedIfAny(inStatus, 'breaking change to `status`', 'breaking changes to `status`'),
    ...countedIfAny(
      loud.filter(({ severity }) => severity === 'caution'),
      'caution',
    ),
    ...countedIfAny(sections.deprecations, 'deprecation'),
    ...countedIfAny(sections.additions, 'addition'),
  ];
  return sentences(
    breaking.length > 0
      ? `**${counted(countOf(breaking), 'breaking change')}**, to ${kindsText(breaking, writing)}.`
      : `**No breaking changes${inStatus.length > 0 ? ' to manifests' : ''}.**`,
    proseMarkdown(surpriseSentence(report) ?? ''),
    others.length > 0 && `The upgrade ${breaking.length ? 'also ' : ''}brings ${listOf(others)}.`,
    kubernetesSentence(report),
  );
}

function otherChanges(report: Report, sections: Sections, writing: Writing): string {
  const inFold = { ...writing, open: OPEN_LINES };
  const fold = (title: string, findings: Finding[], items?: typeof asPaths): string =>
    findings.length ? folded(`${title} (${countOf(findings)})`, byKind(findings, writing.listed, inFold, items)) : '';
  return blocks(
    fold('Cautions', sections.cautions),
    fold('Deprecations', sections.deprecations),
    fold('Additions', sections.additions, asPaths),
    fold('Other compatible changes', sections.compatible),
    fold('Changes to <code>status</code>, for controllers and readers', sections.status),
    staleExamplesOf(report, writing),
    recordOf(report, writing),
    sections.docs.length > 0 && `Documentation changed in ${counted(sections.docs.length, 'place')}.`,
  );
}

function compose(report: Report, sections: Sections, writing: Writing): string {
  const section = (title: string, body: string): string => body && blocks(`### ${title}`, body);
  return `${blocks(
    `## Upgrading from ${escapeMarkdown(report.from)} to ${escapeMarkdown(report.to)}`,
    sentences(summaryOf(report, sections, writing), incompleteSentence(report)),
    section('Before you upgrade', stepsOf(sections, writing)),
    section('Breaking changes', byKind(sections.breaking, writing.told, writing)),
    section('Accepted changes', byKind(sections.accepted, writing.told, writing)),
    section('Moving to a new API version', tellMigrations(report.migrations, writing)),
    section('Other changes', otherChanges(report, sections, writing)),
  )}\n`;
}

/** Upgrade notes in Markdown, ready for a changelog. */
export function renderNotes(report: Report, { link, short }: NotesOptions = {}): string {
  const sections = sectionsOf(report);
  const writing = writingFor(report, sections, link);
  if (!short) return compose(report, sections, writing);
  let notes = '';
  for (const limits of SHORT_LIMITS) {
    notes = compose(report, sections, { ...writing, ...limits });
    if (notes.length <= COMMENT_LIMIT) return notes;
  }
  return notes.slice(0, COMMENT_LIMIT);
}

/** One finding with its proof, to paste into an issue. `link` is the address of its page. */
export function renderFinding(finding: Finding, link?: string | LinkTo): string {
  const { severity, crd, version, proof } = finding;
  const url = typeof link === 'function' ? link(finding) : link;
  const writing: Writing = {
    ...UNLIMITED,
    kindOf: String,
    hasVersions: () => false,
    showSince: true,
    named: [crd],
    open: OPEN_LINES,
  };
  const label = severity.charAt(0).toUpperCase() + severity.slice(1);
  return `${blocks(
    sentences(`**${label}** in ${code(crd)}`, version !== null && code(version)),
    tellChange([finding], writing),
    proof && blocks(`${PROOF_EFFECTS[proof.effect]}:`, fenced(markedProof(proof), 'yaml'), fenced(proof.error, 'text')),
    url && markdownLink('See it in crdlog', url),
  )}\n`;
}
