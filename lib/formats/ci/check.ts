import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { describeDefault, summarySentences, titleOf } from '../../migrate/summary';
import type { CheckReport, CheckResult } from '../../migrate/types';
import { issueProse } from '../check-markdown';
import { type Annotation, unreadable } from './annotation';
import type { CiRun } from './render';
import type { RuleHelp } from './sarif';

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

/** A check of manifests as CI systems are told of it. */
export const checkRun = (report: CheckReport): CiRun => ({
  tool: 'crdlog check',
  annotations: [
    ...report.results.flatMap((result) => annotationsOf(result, report)),
    ...report.problems.map((problem) => unreadable(problem, 'error')),
  ],
  summary: summarySentences(report)[0] ?? '',
  helpOf: (rule) => HELP[rule],
});
