import { code, counted, shorten } from '../base/prose';
import { describeDefault, explanationOf, summarySentences, titleOf } from '../migrate/summary';
import type { CheckReport, CheckResult, FixNote, Issue, Verdict } from '../migrate/types';
import { indent, prose, style } from './output';

/** Past this many manifests, those with nothing to report are only counted. */
const MOST_LISTED = 30;

const VERDICT_LABEL: Record<Verdict, () => string> = {
  rejected: () => style.bold(style.red('REJECTED ')),
  pruned: () => style.bold(style.red('PRUNED   ')),
  unchecked: () => style.yellow('unchecked'),
  ok: () => style.green('ok       '),
};

function issueText(file: string, issue: Issue, { from }: CheckReport): string {
  const { line, message, cause, finding } = issue;
  const origin = cause && (cause === 'upgrade' ? style.red('[upgrade] ') : style.dim(`[already at ${from}] `));
  const details = [prose(explanationOf(issue)), finding && style.dim(`${finding.rule} ${finding.id}`)].filter(Boolean);
  return [`${file}:${line}  ${origin ?? ''}${shorten(message, 600)}`, ...details.map((detail) => `  ${detail}`)].join(
    '\n',
  );
}

function resultText(result: CheckResult, report: CheckReport): string {
  const { file, line, verdict, issues, defaults } = result;
  const details = [
    ...issues.map((issue) => issueText(file, issue, report)),
    ...defaults.map(
      (change) => `${file}:${change.line}  ${style.yellow('[default]')} ${prose(describeDefault(change))}`,
    ),
  ];
  const heading = `${VERDICT_LABEL[verdict]()}  ${style.bold(titleOf(result))}  ${style.dim(`${file}:${line}`)}`;
  return details.length ? `${heading}\n${indent(details.join('\n'), 2)}\n` : heading;
}

function diffText(diff: string): string {
  const styles: Record<string, (text: string) => string> = { '+': style.green, '-': style.red, '@': style.cyan };
  return diff.replace(/^[-+@].*/gm, (line) => styles[line.charAt(0)]?.(line) ?? line);
}

function notesText(title: string, notes: readonly FixNote[]): string {
  const lines = notes.map((note) => `  ${note.file}:${note.line}  ${titleOf(note)}: ${prose(note.message)}`);
  return notes.length ? [style.bold(title), ...lines].join('\n') : '';
}

function fixSections({ applied, manual, diff, written }: NonNullable<CheckReport['fix']>): string[] {
  const saved = written.length
    ? `Wrote ${counted(written.length, 'file')}.`
    : 'Nothing was written. Add --write to save this.';
  return [
    written.length ? '' : diffText(diff),
    notesText('Migrated', applied),
    notesText('Needs a person', manual),
    applied.length ? saved : 'There is nothing mechanical to migrate.',
  ];
}

function migrationTips({ results }: CheckReport): string[] {
  const versions = new Set(results.flatMap(({ replacement }) => replacement?.replace(/.*\//, '') ?? []));
  return [...versions].map((version) => `To migrate now, add ${code(`--fix --api-version ${version}`)}.`);
}

export function checkText(report: CheckReport): string {
  const { results, fix } = report;
  // After a migration, what still fails is listed as needing a person.
  const listed = results.filter(({ verdict, defaults }) =>
    fix
      ? verdict === 'unchecked' || (verdict === 'ok' && defaults.length)
      : verdict !== 'ok' || defaults.length || results.length <= MOST_LISTED,
  );
  return [
    ...(fix ? fixSections(fix) : []),
    listed.map((result) => resultText(result, report)).join('\n'),
    [...summarySentences(report), ...migrationTips(report)].map(prose).join('\n'),
  ]
    .filter(Boolean)
    .map((section) => section.replace(/\n$/, ''))
    .join('\n\n');
}
