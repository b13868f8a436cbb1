import { code, codeValue, counted, listOf } from '../base/prose';
import type { CheckOutcome, CheckReport, CheckResult, DefaultChange, Issue, Verdict } from './types';

export const titleOf = ({ kind, namespace, name }: Pick<CheckResult, 'kind' | 'namespace' | 'name'>): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`.trim();

/** Prose: what follows the server's own words. */
export function explanationOf({ effect, clue, hint, finding }: Issue): string {
  const loss = effect === 'pruned' ? 'The server drops this value.' : undefined;
  const dated = clue && 'since' in clue && clue.since !== undefined;
  const since = finding?.since && !dated ? `Since ${code(finding.since)}.` : undefined;
  return [loss, hint ?? finding?.message, since].filter(Boolean).join(' ');
}

/** Prose. */
export function describeDefault({ path, from, to }: DefaultChange): string {
  const shown = (value: DefaultChange['from']): string => (value === undefined ? 'unset' : codeValue(value));
  return `${code(path)} is left to its default, which changes from ${shown(from)} to ${shown(to)}.`;
}

export const WORST_FIRST: Verdict[] = ['rejected', 'pruned', 'unchecked', 'ok'];

/** "2 of 3 documents ok, 1 could not be read": what could not be read is part of the whole. */
export function tallyOf({ summary, results, problems }: CheckOutcome): string {
  const whole = counted(results.length + problems.length, problems.length ? 'document' : 'manifest');
  return `${summary.ok} of ${whole} ok${problems.length ? `, ${problems.length} could not be read` : ''}`;
}

/** Prose: one sentence for each API version in use that is deprecated or has a newer one. */
export function versionNotes({ results }: CheckOutcome): string[] {
  const counts = new Map<string, number>();
  for (const { apiVersion, deprecated, replacement } of results) {
    if (!deprecated && !replacement) continue;
    const heir = replacement && `${code(replacement)} ${deprecated ? 'replaces it' : 'is newer'}`;
    const note = `${code(apiVersion)} ${deprecated ? 'is deprecated' : 'still works'}${heir ? `, and ${heir}` : ''}`;
    counts.set(note, (counts.get(note) ?? 0) + 1);
  }
  return [...counts].map(([note, count]) => `${note} (${counted(count, 'manifest')}).`);
}

/** Prose: nothing where there is no history to ask. */
export function highestNotes(tag: CheckReport['highestRelease']): string[] {
  if (tag === null) return ['No release takes them all as they are.'];
  return tag ? [`The highest release that takes them all as they are is ${code(tag)}.`] : [];
}

/** Prose: the counts, then what else a reader wants to know about the whole run. */
export function summarySentences(report: CheckReport): string[] {
  const { summary, results, passedOver, from, to, highestRelease, fix } = report;
  const counts = WORST_FIRST.filter((verdict) => summary[verdict]).map((verdict) => `${summary[verdict]} ${verdict}`);
  const subject = `${counted(results.length, 'custom resource')} against ${code(to)}`;
  const sentences = [
    `Checked ${subject}${fix?.applied.length ? ', as migrated' : ''}${counts.length ? ': ' : ''}${counts.join(', ')}.`,
  ];
  const failing = results.filter(({ verdict }) => verdict === 'rejected' || verdict === 'pruned');
  if (from !== null && failing.length && !fix?.applied.length) {
    const withCause = (wanted: Issue['cause']): number =>
      failing.filter(({ issues }) => issues.some(({ cause }) => cause === wanted)).length;
    const [broken, wrong] = [withCause('upgrade'), withCause('existing')];
    if (broken + wrong > 0)
      sentences.push(`Broken by the upgrade: ${broken}. Already wrong at ${code(from)}: ${wrong}.`);
  }
  sentences.push(...versionNotes(report), ...highestNotes(highestRelease));
  const others = passedOver.reduce((sum, { count }) => sum + count, 0);
  const kinds = [...new Set(passedOver.map(({ kind }) => code(kind)))];
  if (others) sentences.push(`Passed over ${counted(others, 'object')} of other kinds: ${listOf(kinds)}.`);
  if (report.problems.length) sentences.push(`${counted(report.problems.length, 'document')} could not be read.`);
  return sentences;
}
