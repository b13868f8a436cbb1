import { groupBy } from '../../base/group';
import { code } from '../../base/prose';
import type { Report } from '../../report/types';
import type { Finding } from '../../rules/finding';
import { escapeMarkdown, fenced, markdownLink } from '../escape';
import { markedProof, PROOF_EFFECTS } from '../proof';
import { additionsOf } from './additions';
import { effectsOf } from './effects';
import { tellChange } from './entry';
import { otherChanges } from './lists';
import { openingOf } from './opening';
import { type Scope, scopesOf, sourcesText, type VersionMove } from './scopes';
import { procedureText, stepsOf } from './steps';
import { oldToNew } from './table';
import { blocks, kindsText, type LinkTo, sentences, type Writing } from './writing';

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
  UNLIMITED,
  ...[50, 20, 10].map((listed) => ({ told: 200, listed })),
  ...[200, 50, 20, 10, 5, 1].map((told) => ({ told, listed: 3 })),
];

function writingFor(report: Report, link: LinkTo | undefined): Writing {
  const pairs = new Map(
    report.definitions.flatMap((pair) => [[pair.next?.name, pair] as const, [pair.name, pair] as const]),
  );
  return {
    ...UNLIMITED,
    link,
    kindOf: (crd) => pairs.get(crd)?.kind || crd,
    hasKinds: report.definitions.length > 1,
    versionCount: (crd) =>
      report.apiVersions ? 1 : (pairs.get(crd)?.next?.versions.filter(({ served }) => served).length ?? 1),
    showSince: report.findings.some(({ since }) => since && since !== report.to),
  };
}

function titleOf({ from, to, apiVersions }: Report): string {
  const range = `from ${escapeMarkdown(from)} to ${escapeMarkdown(to)}`;
  if (!apiVersions) return `Upgrading ${range}`;
  return `Moving ${from === to ? `from ${escapeMarkdown(apiVersions.from)} to ${escapeMarkdown(apiVersions.to)}` : range}`;
}

function compose(report: Report, scopes: [Scope, ...Scope[]], writing: Writing): string {
  // A move's findings are not the report's own, so its page has nothing to show for them.
  const inMove = ({ migrations }: VersionMove): Writing => {
    const byName = groupBy(migrations, ({ crd }) => crd);
    return {
      ...writing,
      link: undefined,
      hasKinds: byName.size > 1,
      versionCount: (crd) => byName.get(crd)?.length ?? 1,
    };
  };
  const eachScope = (tell: (scope: Scope, writing: Writing) => string): string =>
    blocks(
      ...scopes.slice(0, writing.told + 1).map((scope) => {
        const { move } = scope;
        const body = tell(scope, move ? inMove(move) : writing);
        const kind = move && writing.hasKinds && !inMove(move).hasKinds && kindsText(move.migrations, writing);
        const title = move
          ? `${kind ? `${kind}: from` : 'From'} ${sourcesText(move)} to ${code(move.to)}`
          : 'With the upgrade itself';
        return body && blocks(scopes.length > 1 && `#### ${title}`, body);
      }),
    );
  const section = (title: string, body: string): string => body && blocks(`### ${title}`, body);
  const table = eachScope(oldToNew);
  return `${blocks(
    `## ${titleOf(report)}`,
    openingOf(report, scopes, writing),
    section('Steps', stepsOf(report, scopes, writing)),
    section('Old to new', table),
    section(`What ${table && 'else '}may affect you`, eachScope(effectsOf)),
    section('What is new', eachScope(additionsOf)),
    section('Other changes', otherChanges(report, scopes[0], writing)),
  )}\n`;
}

/** Upgrade notes in Markdown, ready for a changelog. */
export function renderNotes(report: Report, { link, short }: NotesOptions = {}): string {
  const scopes = scopesOf(report);
  const writing = writingFor(report, link);
  if (!short) return compose(report, scopes, writing);
  let notes = '';
  for (const limits of SHORT_LIMITS) {
    notes = compose(report, scopes, { ...writing, ...limits });
    if (notes.length <= COMMENT_LIMIT) return notes;
  }
  return notes.slice(0, COMMENT_LIMIT);
}

/** One finding with its proof, to paste into an issue. `link` is the address of its page. */
export function renderFinding(finding: Finding, link?: string | LinkTo): string {
  const { severity, crd, version, proof, procedures = [] } = finding;
  const url = typeof link === 'function' ? link(finding) : link;
  const writing: Writing = { ...UNLIMITED, kindOf: String, hasKinds: false, versionCount: () => 1, showSince: true };
  const label = severity.charAt(0).toUpperCase() + severity.slice(1);
  return `${blocks(
    sentences(`**${label}** in ${code(crd)}`, version !== null && code(version)),
    tellChange([finding], writing, { open: true }),
    ...procedures.map(procedureText),
    proof && blocks(`${PROOF_EFFECTS[proof.effect]}:`, fenced(markedProof(proof), 'yaml'), fenced(proof.error, 'text')),
    url && markdownLink('See it in crdlog', url),
  )}\n`;
}
