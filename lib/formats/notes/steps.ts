import { code } from '../../base/prose';
import { type Change, distinct, groupBy, mergeAlike } from './changes';
import { adviceOf, commandsOf, describeChange } from './entry';
import { type Sections, STEP_TITLES } from './sections';
import { blocks, cappedList, kindsText, lines, listItem, sentences, type Writing } from './writing';

/** It comes last, since it is the upgrade itself. */
const APPLY = 'too-large-for-apply';

/** The findings of one hazard that share a remedy, with the commands for every definition. */
function hazardStep(findings: Change, writing: Writing): string {
  const changes = mergeAlike(findings);
  const describe = (change: Change): string => describeChange(change, writing);
  return lines(
    sentences(
      `**${STEP_TITLES[findings[0].rule]}**`,
      changes.length === 1 && sentences(describe(findings), adviceOf(findings)),
    ),
    changes.length > 1 && blocks(cappedList(changes, writing.told, describe), adviceOf(findings)),
    commandsOf(findings, writing),
  );
}

function manifestStep({ breaking, accepted }: Sections, writing: Writing): string[] {
  const affected = [...breaking, ...accepted].filter(
    ({ severity, affects }) => severity === 'breaking' && affects === 'manifests',
  );
  if (affected.length === 0) return [];
  const kinds = distinct(affected.map(({ crd }) => crd)).length > 3 ? '' : ` for ${kindsText(affected, writing)}`;
  return [
    `**Update your manifests**${kinds}, as described below. ${code('crdlog check')} finds those that are affected.`,
  ];
}

/** What to do before upgrading, as a numbered list. */
export function stepsOf(sections: Sections, writing: Writing): string {
  const stepsFor = (rule: string): string[] =>
    [
      ...groupBy(
        sections.steps.filter((finding) => finding.rule === rule),
        ({ remedy }) => remedy ?? '',
      ).values(),
    ]
      .slice(0, writing.told)
      .map((findings) => hazardStep(findings, writing));
  const preparations = Object.keys(STEP_TITLES).filter((rule) => rule !== APPLY);
  return [...preparations.flatMap(stepsFor), ...manifestStep(sections, writing), ...stepsFor(APPLY)]
    .map((step, index) => listItem(step, `${index + 1}.`))
    .join('\n');
}
