import { code, shorten } from '../base/prose';
import { describeDefault, explanationOf, summarySentences, titleOf } from '../migrate/summary';
import type { CheckReport, CheckResult, FixNote, Issue } from '../migrate/types';
import { fenced, proseMarkdown } from './escape';

export function issueProse(issue: Issue, { from }: CheckReport): string {
  const origin =
    issue.cause && (issue.cause === 'upgrade' ? 'The upgrade brings this.' : `It was so at ${code(from ?? '')}.`);
  return [`${code(shorten(issue.message, 600))}.`, explanationOf(issue), origin].filter(Boolean).join(' ');
}

const bullet = (file: string, line: number | undefined, text: string): string =>
  `- ${code(line ? `${file}:${line}` : file)} ${proseMarkdown(text)}`;

const section = (heading: string, blocks: string[]): string[] =>
  blocks.length ? [`### ${heading}`, blocks.join('\n')] : [];

export function checkMarkdown(report: CheckReport): string {
  const { results, problems, fix } = report;
  const notes = (list: FixNote[] = []): string[] => list.map(({ file, line, message }) => bullet(file, line, message));
  const resultSection = (result: CheckResult): string[] =>
    section(`${code(titleOf(result))}: ${result.verdict}`, [
      ...result.issues.map((issue) => bullet(result.file, issue.line, issueProse(issue, report))),
      ...result.defaults.map((change) => bullet(result.file, change.line, describeDefault(change))),
    ]);
  return [
    `## Manifests against ${code(report.to)}`,
    summarySentences(report).map(proseMarkdown).join(' '),
    ...section('Migrated', notes(fix?.applied)),
    ...(fix?.diff ? [fenced(fix.diff, 'diff')] : []),
    ...section('Needs a person', notes(fix?.manual)),
    ...results.flatMap(resultSection),
    ...section(
      'Not read',
      problems.map(({ file, line, message }) => bullet(file, line, message)),
    ),
  ].join('\n\n');
}
