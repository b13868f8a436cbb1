import { isWithin } from '../../crd/path';
import { type Finding, SEVERITIES, type Severity } from '../../rules/finding';
import { conclude } from '../conclude';
import type { Report } from '../types';
import type { Acceptance, Config } from './types';

export const FAIL_ON = [...SEVERITIES, 'never'] as const;

const rank = (severity: Severity): number => SEVERITIES.indexOf(severity);

const covers = ({ id, rule, crd, version, path }: Acceptance, finding: Finding, kind?: string): boolean =>
  (id === undefined || id === finding.id) &&
  (rule === undefined || rule === finding.rule) &&
  (crd === undefined || crd === finding.crd || crd === kind) &&
  (version === undefined || version === finding.version) &&
  (path === undefined || (finding.path !== null && isWithin(finding.path, path)));

/** The report with a maintainer's severities, and with their reasons on the findings that they accept. */
export function applyConfig(report: Report, { severities = {}, accepted = [] }: Config): Report {
  if (Object.keys(severities).length + accepted.length === 0) return report;
  const kinds = new Map(report.definitions.map(({ name, kind }) => [name, kind]));
  const findings = report.findings
    .map((finding): Finding => {
      const reason = accepted.find((entry) => covers(entry, finding, kinds.get(finding.crd)))?.reason;
      return {
        ...finding,
        severity: severities[finding.rule] ?? finding.severity,
        ...(reason && { accepted: reason }),
      };
    })
    .sort((a, b) => rank(a.severity) - rank(b.severity));
  return conclude({ ...report, findings });
}

export function failsGate(finding: Finding, { failOn = 'breaking', failOnAlpha = true }: Config = {}): boolean {
  if (failOn === 'never' || finding.accepted || (finding.alpha && !failOnAlpha)) return false;
  return rank(finding.severity) <= rank(failOn);
}
