import { distinct, groupBy } from '../../base/group';
import { code, listOf } from '../../base/prose';
import type { LintReport } from '../../report/lint';
import type { Finding } from '../../rules/finding';
import { lintVerdict } from '../lint-verdict';
import { lines } from '../notes/writing';
import { indent, oneLine, type Terminal } from './terminal';

const MARGIN = 10;

const placeOf = ({ file, line }: Pick<Finding, 'file' | 'line'>): string => `${file}:${line}`;
const labelOf = ({ severity }: Finding): string => (severity === 'breaking' ? 'refused' : 'warning');

/** The findings that read the same, as one fault does in each version of a CRD. */
const alike = ({ findings }: LintReport): [Finding, ...Finding[]][] => [
  ...groupBy(findings, ({ file, crd, path, group }) => `${file} ${crd} ${path} ${group}`).values(),
];

function findingText([first, ...others]: [Finding, ...Finding[]], { style, prose, wrap }: Terminal): string {
  const labelled = (label: string, text: string | undefined): string | undefined =>
    text && wrap(`${style.bold(`${label}:`)} ${prose(text)}`, MARGIN);
  const paint = first.severity === 'breaking' ? style.red : style.yellow;
  const subject = [first.crd, distinct([first, ...others].flatMap(({ version }) => version ?? [])).join(', ')];
  const body = lines(
    wrap(prose(first.message), MARGIN),
    labelled('Also at', listOf(others.map(placeOf))),
    first.error && wrap(`${style.bold('The error:')} ${oneLine(first.error)}`, MARGIN),
    labelled('What to do', first.remedy),
  );
  const facts = style.dim(oneLine(`${subject.join(' ').trim()}, ${first.rule}`));
  return `${paint(labelOf(first).padEnd(MARGIN))}${style.bold(oneLine(placeOf(first)))}  ${facts}\n${indent(body, MARGIN)}`;
}

/** A lint for a terminal, with the verdict last. */
export function lintText(report: LintReport, terminal: Terminal): string {
  const { style, prose } = terminal;
  const doubts = report.results.flatMap((result) =>
    result.doubt
      ? `${style.yellow('unchecked'.padEnd(MARGIN))}${oneLine(`${placeOf(result)}  ${result.name}`)}: ${prose(result.doubt)}`
      : [],
  );
  return [...alike(report).map((group) => findingText(group, terminal)), lines(...doubts), prose(lintVerdict(report))]
    .filter(Boolean)
    .join('\n\n');
}

export function lintMarkdown(report: LintReport): string {
  const items = [
    ...alike(report).map(
      ([first]) =>
        `- **${labelOf(first)}** ${code(first.crd)}, ${code(placeOf(first))}: ${first.message} ${first.remedy}`,
    ),
    ...report.results.flatMap((one) =>
      one.doubt ? `- **unchecked** ${code(one.name)}, ${code(placeOf(one))}: ${one.doubt}` : [],
    ),
    ...report.problems.map((problem) => `- **unreadable** ${code(problem.file)}: ${code(problem.message)}`),
  ];
  return `${['## Will the CRDs install?', lintVerdict(report), items.join('\n')].filter(Boolean).join('\n\n')}\n`;
}
