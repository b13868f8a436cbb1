import { listOf } from '../../base/prose';
import { type HitGroup, hitGroups } from '../../migrate/plan/hits';
import type { Plan, PlanStep } from '../../migrate/plan/types';
import {
  describeMatch,
  objectSentences,
  routeSentence,
  startSentences,
  wayBackSentence,
} from '../../migrate/plan/wording';
import { indent, oneLine, type Terminal } from '../text/terminal';

const MOST_GROUPS = 30;
const VERDICT_COLOURS = { rejected: 'red', pruned: 'red', unchecked: 'yellow', ok: 'green' } as const;

export function planText(plan: Plan, { style, prose, wrap }: Terminal): string {
  const { from, to, stops, position, unseen, blockers, steps, wayBackCloses } = plan;
  const said = (text: string, margin = 2): string => indent(wrap(prose(text), margin), margin);
  const section = (title: string, lines: readonly string[]): string =>
    lines.length ? [title, ...lines].join('\n') : '';
  const groupText = ({ verdict, objects, lines }: HitGroup): string[] => [
    `  ${style[VERDICT_COLOURS[verdict]](verdict)}  ${oneLine(listOf(objects, 6))}`,
    ...lines.map((line) => said(line, 4)),
  ];
  // A block ends at an `EOF` in the first column, so it is never indented.
  const stepText = ({ title, detail, script, undo }: PlanStep, index: number): string =>
    [
      `${style.bold(`${index + 1}.`)} ${prose(title)}${wayBackCloses?.step === index + 1 ? ` ${style.yellow('The way back closes here.')}` : ''}`,
      detail && said(detail, 3),
      script && style.dim(script),
      undo && said('`--format markdown` also has the commands that undo this step.', 3),
    ]
      .filter(Boolean)
      .join('\n');

  const groups = hitGroups(plan.results);
  const rest = groups.slice(MOST_GROUPS).reduce((sum, { objects }) => sum + objects.length, 0);
  const mixed = position?.mixed ? position.definitions.map((match) => said(describeMatch(match), 4)) : [];
  const [first = [], ...others] = startSentences(plan).map((sentence) => [said(sentence)]);
  return [
    style.bold(oneLine([from ?? '?', ...(stops.length ? stops : [to])].join(' → '))),
    section(style.bold('Starting point'), [...first, ...mixed, ...others.flat()]),
    section(
      style.yellow('Could not be seen'),
      unseen.map(({ message }) => said(message)),
    ),
    section(style.bold('Objects'), [
      ...groups.slice(0, MOST_GROUPS).flatMap(groupText),
      ...(rest ? [`  --format json lists ${rest} more.`] : []),
    ]),
    section(
      style.red('In the way'),
      blockers.map(({ message }) => said(message)),
    ),
    ...steps.map(stepText),
    [routeSentence(plan), wayBackSentence(plan) ?? [], ...objectSentences(plan)]
      .flat()
      .map((line) => said(line, 0))
      .join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
