import { code } from '../crd/prose';
import {
  acceptedText,
  cappedList,
  contextOf,
  kindsText,
  linkedMessage,
  listItem,
  sentences,
  type Writing,
} from './entry';
import { fenced, proseMarkdown } from './escape';
import { type Change, distinct, groupBy, type Sections } from './sections';

/** Stands in the order for the step of updating manifests. */
const MANIFESTS = 'manifests';

/** The cluster comes first, then what would lose objects or block the new CRDs, and applying them comes last. */
const ORDER = [
  'needs-newer-kubernetes',
  'left-helm-templates',
  'stored-version-removed',
  '*',
  MANIFESTS,
  'too-large-for-apply',
];

const position = (rule: string): number => ORDER.indexOf(ORDER.includes(rule) ? rule : '*');

/** All the findings of one hazard rule, with the commands for every definition. */
function hazardStep(changes: [Change, ...Change[]], writing: Writing): string {
  const [[first]] = changes;
  const findings = changes.flat();
  const tell = (change: Change): string =>
    sentences(linkedMessage(change[0], writing.link), contextOf(change, writing), acceptedText(change[0]));
  const commands = distinct(
    findings.slice(0, writing.limits.told).map((finding) => finding.commands?.join('\n') ?? ''),
  );
  return [
    `**${kindsText(findings, writing)}:** ${sentences(...distinct(findings.map(({ remedy }) => remedy && proseMarkdown(remedy))))}`,
    cappedList(changes, writing.limits.told, tell),
    first.error && `\nThe error: ${code(first.error)}`,
    commands.some(Boolean) && fenced(commands.join('\n'), 'sh'),
  ]
    .filter(Boolean)
    .join('\n');
}

export function stepsOf(sections: Sections, writing: Writing): string {
  const steps = [...groupBy(sections.steps, ([{ rule }]) => rule)].map(([rule, changes]) => ({
    rule,
    text: hazardStep(changes, writing),
  }));
  const affected = [...sections.breaking, ...sections.accepted]
    .flat()
    .filter(({ severity }) => severity === 'breaking');
  if (affected.length > 0)
    steps.push({
      rule: MANIFESTS,
      text: `**Update your manifests** for ${kindsText(affected, writing)}, as described below.`,
    });
  return steps
    .sort((a, b) => position(a.rule) - position(b.rule))
    .map(({ text }, index) => listItem(text, `${index + 1}.`))
    .join('\n');
}
