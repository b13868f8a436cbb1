import { LINT_RULES, type LintReport, type LintResult } from '../../report/lint';
import type { Finding } from '../../rules/finding';
import { lintVerdict } from '../lint-verdict';
import { type Annotation, unreadable } from './annotation';
import type { CiRun } from './render';

function findingAnnotation(finding: Finding, strict: boolean): Annotation {
  const { id, rule, severity, crd, version, path, message, remedy, file, line, group } = finding;
  return {
    level: strict || severity === 'breaking' ? 'error' : 'warning',
    rule,
    subject: crd,
    place: [version, path].filter(Boolean).join(' '),
    message: `${message} ${remedy}`,
    file,
    line,
    fingerprint: id,
    change: group,
  };
}

function resultAnnotations({ name: subject, file, line, verdict, doubt }: LintResult): Annotation[] {
  if (doubt) return [{ level: 'notice', rule: 'crd-unchecked', subject, file, line, message: doubt }];
  return verdict === 'ok' ? [{ level: 'pass', rule: 'crd-ok', subject, file, line, message: 'It installs.' }] : [];
}

/** A lint as CI systems are told of it. With `strict`, a caution is an error too. */
export const lintRun = (report: LintReport, strict: boolean): CiRun => ({
  tool: 'crdlog lint',
  annotations: [
    ...report.findings.map((finding) => findingAnnotation(finding, strict)),
    ...report.problems.map((problem) => unreadable(problem, 'error')),
    ...report.results.flatMap(resultAnnotations),
  ],
  summary: lintVerdict(report),
  helpOf: (rule) => LINT_RULES.find(({ id }) => id === rule),
});
