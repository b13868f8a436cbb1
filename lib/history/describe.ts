import { counted, listOf, proseParts, shorten } from '../base/prose';
import { resolveChanges } from '../report/changes';
import { headlineOfCounts, headlineText } from '../report/headline';
import type { Headline, Report } from '../report/types';
import type { Finding } from '../rules/finding';
import type { CompareParams, PageSelection } from './links';
import { isCurrent, latestRelease } from './tags';
import type { Release } from './types';

export const PREVIEW_SIZE = { width: 1200, height: 630 };

/** What a link shows, for its title, its description and its preview image. All plain text. */
export interface Card {
  title: string;
  description: string;
  /** Where it is: the project, and the release or range. */
  context: string;
  headline: string;
  /** Set for a report. */
  outcome?: Pick<Headline, 'tone' | 'counts'>;
  /** A few details, each with the severity that it has, if any. */
  lines: { text: string; severity?: Finding['severity'] }[];
}

export const plainText = (prose: string): string =>
  proseParts(prose)
    .map(({ text }) => text)
    .join('');

const headlineOf = (counts: Headline['counts']): string => headlineText(headlineOfCounts(counts));

const kindsOf = (release: Release | undefined): string =>
  listOf([...new Set(release?.definitions.map(({ kind }) => kind))], 5);

export function projectCard(project: string, releases: readonly Release[]): Card {
  const latest = latestRelease(releases);
  const breaking = releases.filter((release) => isCurrent(release) && release.summary.breaking);
  const headline = `${counted(releases.length, 'release')}, ${breaking.length || 'none'} with breaking changes`;
  return {
    title: `${project}: CRD history`,
    description: `${headline}. Every change to ${kindsOf(latest) || 'its CRDs'}, release by release.`,
    context: `${project} · CRD history`,
    headline,
    lines: breaking
      .slice(-3)
      .reverse()
      .map((release) => ({ text: `${release.tag}: ${headlineText(release.headline)}`, severity: 'breaking' })),
  };
}

export function releaseCard(project: string, release: Release, { crd, version, path }: PageSelection): Card {
  const context = `${project} ${release.tag}`;
  const outline = release.definitions.find(({ name }) => name === crd);
  const change = release.baseline
    ? `Since ${release.baseline}: ${outline ? headlineOf(outline.changeCounts) : headlineText(release.headline)}.`
    : 'The first release.';
  const kind = outline && [outline.kind, version].filter(Boolean).join(' ');
  const headline = kind ? (path ?? kind) : counted(release.definitions.length, 'definition');
  const about = kind
    ? `${path ? 'The schema and history of this field of' : 'The schema of'} ${kind}.`
    : `The schemas of ${kindsOf(release) || 'this release'}.`;
  return {
    title: kind ? `${path ? `${path} in ` : ''}${kind} · ${context}` : `${context}: ${headline}`,
    description: `${about} ${change}`,
    context,
    headline,
    lines: [{ text: about }, { text: change }],
  };
}

/** What the first changes say. Where nothing breaks yet, those of a move to a new API version come first. */
function leadingFindings(report: Report): Finding[] {
  const holders = report.headline.counts.breaking ? [report] : [...report.migrations, report];
  return holders
    .flatMap(({ changes, findings }) => resolveChanges({ changes: changes.slice(0, 3), findings }))
    .slice(0, 3)
    .map(({ findings: [first] }) => first);
}

export function reportCard(project: string, report: Report, params: CompareParams): Card {
  const range = report.from === report.to ? report.to : `${report.from} → ${report.to}`;
  const versions = params.version && params.against ? `, ${params.version} → ${params.against}` : '';
  const context = `${project} ${range}${versions}`;
  const isChosen = ({ id, crd, version, path }: Finding): boolean =>
    params.finding
      ? id === params.finding
      : crd === params.crd && path === params.path && version === (params.version ?? version);
  const chosen = report.findings.find(isChosen);
  const headline = headlineText(report.headline);
  const kindOf = (finding: Finding): string =>
    report.definitions.find(({ name }) => name === finding.crd)?.kind ?? finding.crd;
  const told = chosen ? [chosen] : leadingFindings(report);
  const lines = told.map((finding) => ({
    text: `${kindOf(finding)}: ${plainText(finding.message)}`,
    severity: finding.severity,
  }));
  return {
    title: `${chosen?.path ? `${chosen.path}: ${chosen.severity} change · ` : ''}${headline} · ${context}`,
    description: shorten(lines.map(({ text }) => text).join(' ') || 'The definitions are the same on both sides.', 280),
    context,
    headline,
    outcome: report.headline,
    lines,
  };
}
