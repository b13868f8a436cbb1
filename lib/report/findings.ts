import { digest } from '../base/digest';
import { code } from '../base/prose';
import { isWithin } from '../crd/path';
import { RULES } from '../rules/catalogue';
import { type Finding, SEVERITIES } from '../rules/finding';
import type { Rule, Ruling, Rulings } from '../rules/rule';

/** What the rules are being asked about. */
export interface Place {
  crd: string;
  version?: string;
  /** '' is the root of the object. */
  path?: string;
  /** Tells apart fields of one name, so that only true repeats are told as one. */
  identity?: string;
}

const STATUS_NOTE = 'This affects controllers and readers of the status, not manifests.';

/** Rules whose wording says so little that fields of one name are the same field only if described alike. */
const TERSE_RULES = new Set(['field-added', 'field-removed', 'field-undeclared', 'description-changed']);

const idOf = (...parts: (string | undefined)[]): string => digest(parts).slice(0, 12);

/** The last field of a path, with the steps into its items or values. */
const lastField = (path: string): string => path.slice(path.replace(/(\.\*|\[\])+$/, '').lastIndexOf('.') + 1);

function subjectOf(crd: string, version: string | undefined, path: string | undefined): string {
  if (path !== undefined) return path ? code(path) : 'The object';
  return version ? `Version ${code(version)}` : code(crd);
}

function toFinding(rule: Rule, verdict: Ruling, place: Place): Finding {
  const {
    severity = rule.severity,
    change,
    consequence,
    detail,
    path = place.path,
    version = place.version,
    remedy,
    ...rest
  } = verdict;
  const loud = severity === 'breaking' || severity === 'caution';
  const inStatus = path !== undefined && isWithin(path, 'status');
  const effect = inStatus
    ? consequence?.replace(/\bManifests\b/, 'Status updates').replace(/\bmanifests?\b/, 'status')
    : consequence;
  const note = inStatus && loud ? ` ${STATUS_NOTE}` : '';
  const identity = TERSE_RULES.has(rule.id) ? place.identity : undefined;
  const finding: Finding = {
    id: idOf(rule.id, place.crd, version, path, detail),
    rule: rule.id,
    severity,
    message: `${subjectOf(place.crd, version, path)} ${change}.${effect ? ` ${effect}` : ''}${note}`,
    crd: place.crd,
    version: version ?? null,
    path: path || null,
    affects: inStatus ? 'status' : (rule.affects ?? 'manifests'),
    group: idOf(
      rule.id,
      path === undefined ? version : lastField(path),
      change,
      identity,
      inStatus ? 'status' : undefined,
    ),
  };
  if (version?.includes('alpha')) finding.alpha = true;
  if (loud)
    finding.remedy = inStatus ? 'Update the controllers and tools that write or read it.' : (remedy ?? rule.remedy);
  let key: keyof typeof rest;
  for (key in rest) if (rest[key] !== undefined) Object.assign(finding, { [key]: rest[key] });
  return finding;
}

/** Puts one question to every rule. */
export function ask(place: Place, question: (rule: Rule) => Rulings, rules: readonly Rule[] = RULES): Finding[] {
  const findings: Finding[] = [];
  for (const rule of rules) {
    const verdicts = question(rule);
    if (verdicts)
      for (const verdict of Array.isArray(verdicts) ? verdicts : [verdicts])
        findings.push(toFinding(rule, verdict, place));
  }
  return findings;
}

const compareText = (a: string | null, b: string | null): number => (a === b ? 0 : (a ?? '') < (b ?? '') ? -1 : 1);

/** Worst first, then by definition, version and path. */
export const inReportOrder = (findings: readonly Finding[]): Finding[] =>
  findings.toSorted(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      compareText(a.crd, b.crd) ||
      compareText(a.version, b.version) ||
      compareText(a.path, b.path),
  );
