import { digest } from '../base/digest';
import { groupBy } from '../base/group';
import { code } from '../base/prose';
import { parsePath } from '../crd/path';
import { type Finding, SEVERITIES, type Summary, summarise } from '../rules/finding';
import { HARMS, type Harm, IMPACTS, impactOf } from '../rules/harm';
import type { Change } from './types';

type Groupable = Pick<Finding, 'group' | 'severity' | 'accepted'>;

type Rankable = Groupable & Pick<Finding, 'id' | 'message' | 'path' | 'harm' | 'samples'>;

/** The findings of one change. */
export type Group<T = Finding> = [T, ...T[]];

const keyOf = ({ severity, group, accepted = '' }: Groupable): string => `${severity} ${group} ${accepted}`;

/** Gathers the findings that tell the same edit, in the order of first appearance. */
export const groupFindings = <T extends Groupable>(findings: readonly T[]): Group<T>[] => [
  ...groupBy(findings, keyOf).values(),
];

/** The one count that people are shown: the changes among some findings, by severity. */
export const countChanges = (findings: readonly Groupable[]): Summary =>
  summarise(groupFindings(findings).map(([first]) => first));

const HARM_RANKS = new Map(Object.keys(HARMS).map((harm, rank) => [harm, rank]));
const rankOf = (harm: Harm = 'none'): number => HARM_RANKS.get(harm) ?? 0;

/** The finding that speaks for a group: one that hits a sample, else the most harmful. */
const leadOf = (group: Group<Rankable>): Rankable =>
  group.find(({ samples }) => samples) ??
  group.reduce((lead, finding) => (rankOf(finding.harm) < rankOf(lead.harm) ? finding : lead));

function toChange(group: Group<Rankable>, lead: Rankable): Change {
  const { severity, message, harm = 'none', samples: [sample] = [] } = lead;
  return {
    id: digest([keyOf(lead)]).slice(0, 12),
    severity,
    impact: sample ? 'high' : impactOf(harm),
    harm,
    why: sample ? `The project's own earlier sample ${code(sample.file)} is hit.` : HARMS[harm][1],
    message,
    findings: [lead, ...group.filter((finding) => finding !== lead)].map(({ id }) => id),
  };
}

/** What orders changes, most significant first. Fields near the root are the ones that most people set. */
function weightsOf(change: Change, group: Group<Rankable>, lead: Rankable): number[] {
  const isQuiet = lead.harm === undefined;
  return [
    SEVERITIES.indexOf(change.severity),
    IMPACTS.indexOf(change.impact),
    lead.samples ? 0 : 1,
    rankOf(lead.harm),
    isQuiet ? 0 : -group.reduce((count, { samples = [] }) => count + samples.length, 0),
    isQuiet ? 0 : parsePath(lead.path ?? '').length,
  ];
}

/** The changes that some findings tell: by severity, then by impact. */
export function changesOf(findings: readonly Rankable[]): Change[] {
  const weighed = groupFindings(findings).map((group) => {
    const lead = leadOf(group);
    const change = toChange(group, lead);
    return { change, weights: weightsOf(change, group, lead) };
  });
  weighed.sort((a, b) => a.weights.reduce((order, weight, i) => order || weight - (b.weights[i] ?? 0), 0));
  return weighed.map(({ change }) => change);
}

/** A change with its findings at hand. The first is the one whose message the change has. */
export type ResolvedChange = Omit<Change, 'findings'> & { findings: Group };

/** Looks up the findings of each change of a report or a migration. */
export function resolveChanges(holder: { changes: readonly Change[]; findings: readonly Finding[] }): ResolvedChange[] {
  const byId = new Map(holder.findings.map((finding) => [finding.id, finding]));
  return holder.changes.flatMap((change): ResolvedChange[] => {
    const [first, ...others] = change.findings.flatMap((id) => byId.get(id) ?? []);
    return first ? [{ ...change, findings: [first, ...others] }] : [];
  });
}
