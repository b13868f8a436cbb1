import { toJson } from '../../base/json';
import { type DistinctAnnotation, isOpen } from './annotation';

const SEVERITIES = { error: 'critical', warning: 'minor', notice: 'info', pass: 'info' };

function qualityIssue({ level, rule, subject, message, file, line, fingerprint }: DistinctAnnotation): object {
  return {
    description: `${subject}: ${message}`,
    check_name: rule,
    fingerprint,
    severity: SEVERITIES[level],
    location: { path: (file ?? subject).replace(/^\.\//, ''), lines: { begin: line ?? 1 } },
  };
}

/** A Code Quality report, which GitLab shows on a merge request. */
export const renderGitlab = (annotations: readonly DistinctAnnotation[]): string =>
  toJson(annotations.filter(isOpen).map(qualityIssue), 2);
