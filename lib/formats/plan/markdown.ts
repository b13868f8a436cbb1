import { code, listOf } from '../../base/prose';
import { type HitGroup, hitGroups } from '../../migrate/plan/hits';
import type { Plan, PlanStep } from '../../migrate/plan/types';
import {
  describeMatch,
  objectSentences,
  routeSentence,
  startSentences,
  wayBackSentence,
} from '../../migrate/plan/wording';
import { fenced, proseMarkdown } from '../escape';

const MOST_GROUPS = 50;

const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');
const sentences = (prose: readonly string[]): string => proseMarkdown(prose.join(' '));
const bullets = (prose: readonly string[], indent = ''): string =>
  prose.map((line) => `${indent}- ${proseMarkdown(line)}`).join('\n');
const section = (title: string, body: string): string => body && `## ${title}\n\n${body}`;
const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

const groupText = ({ verdict, objects, lines }: HitGroup): string =>
  `- **${verdict}:** ${listOf(objects.map(code), 20)}\n${bullets(lines, '  ')}`;

/** The block that undoes a step is no `sh` block, so that a tool that runs those in order never takes it. */
const stepText = ({ title, detail, script, undo }: PlanStep, number: number, plan: Plan): string =>
  paragraphs(
    `### ${number}. ${proseMarkdown(title.replace(/\.$/, ''))}`,
    plan.wayBackCloses?.step === number && '**The way back closes here.**',
    detail && proseMarkdown(detail),
    script && fenced(script, 'sh'),
    undo && folded('To put the old CRD and its objects back', fenced(undo, 'text')),
    '- [ ] Done',
  );

/** A runbook for a change ticket. */
export function planMarkdown(plan: Plan): string {
  const { from, to, context, position, unseen, blockers, steps } = plan;
  const groups = hitGroups(plan.results);
  const rest = groups.slice(MOST_GROUPS).reduce((sum, { objects }) => sum + objects.length, 0);
  const matches = position && bullets(position.definitions.map(describeMatch));
  const wayBack = wayBackSentence(plan);
  return paragraphs(
    `# Upgrade ${context ? `${code(context)} ` : ''}${from ? `from ${code(from)} ` : ''}to ${code(to)}`,
    sentences([routeSentence(plan), ...objectSentences(plan)]),
    section('What stands in the way', bullets(blockers.map(({ message }) => message))),
    section('What could not be seen', bullets(unseen.map(({ message }) => message))),
    section(
      'Starting point',
      paragraphs(sentences(startSentences(plan)), matches && (position.mixed ? matches : folded('Each CRD', matches))),
    ),
    section(
      'Objects',
      paragraphs(
        groups.slice(0, MOST_GROUPS).map(groupText).join('\n'),
        rest > 0 && `\`--format json\` lists ${rest} more.`,
      ),
    ),
    section('The way back', wayBack ? proseMarkdown(wayBack) : ''),
    steps.length > 0 &&
      section(
        'Steps',
        paragraphs(
          'Take them in order, in one folder, and go no further after one that fails.',
          ...steps.map((step, index) => stepText(step, index + 1, plan)),
        ),
      ),
  );
}
