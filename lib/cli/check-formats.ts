import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { code, shorten } from '../base/prose';
import type { Annotation } from '../formats/ci/annotation';
import { renderGithub } from '../formats/ci/github';
import { renderJunit } from '../formats/ci/junit';
import { type RuleHelp, renderSarif } from '../formats/ci/sarif';
import { fenced, proseMarkdown } from '../formats/escape';
import { describeDefault, explanationOf, summarySentences, titleOf } from '../migrate/summary';
import type { CheckReport, CheckResult, FixNote, Issue } from '../migrate/types';

const HELP: Record<string, RuleHelp> = {
  'manifest-rejected': {
    title: 'The manifest is rejected',
    explanation: 'The API server refuses to create this object under these definitions.',
    remedy: 'Change the value as the message says. crdlog check --fix does what is mechanical.',
  },
  'manifest-pruned': {
    title: 'The manifest loses a field',
    explanation: 'The schema does not know this field, so the API server drops it.',
    remedy: 'Rename, move or delete the field. crdlog check --fix does what is mechanical.',
  },
  'manifest-unchecked': {
    title: 'The manifest could not be checked in full',
    explanation: 'A rule could not be evaluated, or part of the schema is unknown.',
    remedy: 'Try it with kubectl apply --dry-run=server.',
  },
};

function issueProse(issue: Issue, { from }: CheckReport): string {
  const origin =
    issue.cause && (issue.cause === 'upgrade' ? 'The upgrade brings this.' : `It was so at ${code(from ?? '')}.`);
  return [`${code(shorten(issue.message, 600))}.`, explanationOf(issue), origin].filter(Boolean).join(' ');
}

function annotationsOf(result: CheckResult, report: CheckReport): Annotation[] {
  const { file, line, verdict, issues, defaults } = result;
  const subject = titleOf(result);
  const at = (rule: string, place: { path: string; line: number }): Omit<Annotation, 'level' | 'message'> => {
    const fingerprint = bytesToHex(sha256(JSON.stringify([rule, file, subject, place.path]))).slice(0, 12);
    return { rule, subject, file, line: place.line, place: place.path, fingerprint };
  };
  const passed: Annotation = {
    level: 'pass',
    rule: 'manifest-ok',
    subject,
    file,
    line,
    message: 'It is accepted whole.',
  };
  return [
    ...(verdict === 'ok' ? [passed] : []),
    ...issues.map(
      (issue): Annotation => ({
        ...at(`manifest-${issue.effect}`, issue),
        level: issue.effect === 'unchecked' ? 'warning' : 'error',
        message: issueProse(issue, report),
      }),
    ),
    ...defaults.map(
      (change): Annotation => ({
        ...at('default-changed', change),
        level: 'warning',
        message: describeDefault(change),
      }),
    ),
  ];
}

const bullet = (file: string, line: number | undefined, text: string): string =>
  `- ${code(line ? `${file}:${line}` : file)} ${proseMarkdown(text)}`;

const section = (heading: string, blocks: string[]): string[] =>
  blocks.length ? [`### ${heading}`, blocks.join('\n')] : [];

function markdown(report: CheckReport): string {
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

export function checkAs(format: 'markdown' | 'github' | 'sarif' | 'junit', report: CheckReport): string {
  if (format === 'markdown') return markdown(report);
  const annotations = [
    ...report.results.flatMap((result) => annotationsOf(result, report)),
    ...report.problems.map(
      (problem): Annotation => ({ level: 'error', rule: 'unreadable-file', subject: problem.file, ...problem }),
    ),
  ];
  if (format === 'sarif') return renderSarif(annotations, (rule) => HELP[rule]);
  if (format === 'junit') return renderJunit(annotations, 'crdlog check');
  return `${renderGithub(annotations)}crdlog: ${summarySentences(report)[0]}`;
}
