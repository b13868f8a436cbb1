import { digest } from '../base/digest';
import { code, firstSentence } from '../base/prose';
import type { Definition } from '../crd/definition';
import { fieldName, isWithin, parsePath } from '../crd/path';
import type { AlignedNode } from '../diff/align';
import { RULES } from '../rules/catalogue';
import { type Finding, isLoud, SEVERITIES } from '../rules/finding';
import { scriptsOf } from '../rules/procedures/script';
import { type Action, wordAction } from '../rules/remedies';
import type { Rule, Ruling, Rulings } from '../rules/rule';
import { definitionEdit, fieldEdit, storageShift } from './edit';
import { harmOf } from './harm';

/** What the rules are being asked about. */
export interface Question {
  crd: string;
  version?: string;
  /** The field, where it is one. */
  node?: AlignedNode;
  /** Otherwise the definition on each side that has it. */
  sides?: readonly Definition[];
}

const STATUS_NOTE = 'This affects controllers and readers of the status, not manifests.';

const idOf = (...parts: (string | undefined)[]): string => digest(parts).slice(0, 12);

/** The last field of a path, with the steps into its items or values. */
function lastField(path: string): string {
  let end = path.length;
  while (path.endsWith('[]', end) || path.endsWith('.*', end)) end -= 2;
  return path.slice(path.lastIndexOf('.', end - 1) + 1);
}

function subjectOf(crd: string, version: string | undefined, path: string | undefined): string {
  if (path !== undefined) return path ? code(path) : 'The object';
  return version ? `Version ${code(version)}` : code(crd);
}

/** Equal for findings that tell the same edit. A rule whose edits cannot be compared gives each place its own. */
function groupOf(rule: string, ruling: Ruling, { crd, node, sides = [] }: Question, where: Partial<Where>): string {
  const { detail, movedTo, successors } = ruling;
  // The same fault of a CRD, as in each version or each copy of a shared type, has the same keys and field name.
  if (ruling.at) return idOf(rule, detail, where.path && lastField(where.path));
  const inStatus = where.inStatus ? 'status' : undefined;
  const shift = rule === 'versions-diverge' ? storageShift(sides) : undefined;
  if (shift) return idOf(rule, where.version, where.path && 'fields', shift, inStatus);
  const name = where.path === undefined ? where.version : lastField(where.path);
  const edit = node ? fieldEdit(rule, node, detail ?? name) : definitionEdit(rule, sides, where.version);
  const destination = movedTo ?? successors?.[0]?.to;
  return idOf(rule, name, detail, edit ?? `${crd} ${where.path}`, destination && lastField(destination), inStatus);
}

type Where = { version: string; path: string; inStatus: boolean };

function adviceOf(remedy: Action | string, given: Ruling['procedures'] = [], path = ''): Partial<Finding> {
  const procedures = given.filter((procedure) => procedure !== undefined);
  return {
    ...(typeof remedy === 'string'
      ? { remedy }
      : { remedy: wordAction(remedy, code(fieldName(parsePath(path)) ?? path)), action: remedy }),
    ...(procedures.length > 0 && { procedures, commands: procedures.flatMap(scriptsOf) }),
  };
}

/** The keys of a ruling that do not go into its finding as they are. */
const REWORKED = new Set<keyof Ruling>([
  'severity',
  'change',
  'consequence',
  'detail',
  'path',
  'version',
  'remedy',
  'procedures',
]);

function toFinding(rule: Rule, ruling: Ruling, question: Question): Finding {
  const { crd, node } = question;
  const { severity = rule.severity, change, consequence, detail, path = node?.id, version = question.version } = ruling;
  const loud = isLoud({ severity });
  const inStatus = path !== undefined && !ruling.at && isWithin(path, 'status');
  // A break's consequence is about manifests, which have no status.
  const effect = inStatus && severity === 'breaking' ? undefined : consequence;
  const note = inStatus && loud ? ` ${STATUS_NOTE}` : '';
  const finding: Finding = {
    id: idOf(rule.id, crd, version, path, detail),
    rule: rule.id,
    severity,
    message: `${subjectOf(crd, version, path)} ${change}.${effect ? ` ${effect}` : ''}${note}`,
    predicate: change,
    crd,
    version: version ?? null,
    path: path || null,
    affects: inStatus ? 'status' : (rule.affects ?? 'manifests'),
    group: groupOf(rule.id, ruling, question, { version, path, inStatus }),
  };
  if (version?.includes('alpha')) finding.alpha = true;
  if (effect) finding.consequence = effect;
  if (node && !node.old && node.next?.description) finding.description = firstSentence(node.next.description);
  if (loud) {
    finding.harm = harmOf(finding, node, detail);
    if (inStatus) finding.remedy = 'Update the controllers and tools that write or read it.';
    else Object.assign(finding, adviceOf(ruling.remedy ?? rule.remedy, ruling.procedures, path));
  }
  let key: keyof Ruling;
  for (key in ruling)
    if (!REWORKED.has(key) && ruling[key] !== undefined) Object.assign(finding, { [key]: ruling[key] });
  return finding;
}

/** Puts one question to every rule. */
export function ask(question: Question, put: (rule: Rule) => Rulings, rules: readonly Rule[] = RULES): Finding[] {
  const findings: Finding[] = [];
  rules.forEach((rule) => {
    const rulings = put(rule);
    if (Array.isArray(rulings)) for (const ruling of rulings) findings.push(toFinding(rule, ruling, question));
    else if (rulings) findings.push(toFinding(rule, rulings, question));
  });
  return findings;
}

const compareText = (a: string | null, b: string | null): number => (a === b ? 0 : (a ?? '') < (b ?? '') ? -1 : 1);

/** Worst first, then by definition, version and path. */
export const inReportOrder = (findings: readonly Finding[]): Finding[] =>
  findings.toSorted(
    (a, b) =>
      (a.severity === b.severity ? 0 : SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)) ||
      compareText(a.crd, b.crd) ||
      compareText(a.version, b.version) ||
      compareText(a.path, b.path),
  );
