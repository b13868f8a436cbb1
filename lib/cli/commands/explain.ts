import { Command } from 'commander';
import { structuredPatch } from 'diff';
import { closest } from 'fastest-levenshtein';
import { UserError } from '../../base/error';
import type { JsonObject } from '../../base/json';
import { code, shorten } from '../../base/prose';
import { toYaml } from '../../crd/yaml';
import { proofText } from '../../formats/text/report';
import { exampleReport } from '../../report/example';
import { RULES, ruleById } from '../../rules/catalogue';
import type { Finding } from '../../rules/finding';
import type { Rule, RuleExample } from '../../rules/rule';
import { examples, type FormatOptions, formatOption } from '../options';
import { indent, print, printJson, prose, SEVERITY_STYLE, style, table, terminal, wrap } from '../output';

const describe = ({ id, title, severity, explanation, remedy, reference }: Rule): object => ({
  id,
  title,
  severity,
  explanation,
  remedy,
  reference,
});

const findingOf = (rule: Rule, example: RuleExample): Finding | undefined =>
  exampleReport(example).findings.find((finding) => finding.rule === rule.id);

function editText({ old, next }: RuleExample): string {
  const yaml = (manifests: JsonObject[]): string => manifests.map(toYaml).join('---\n');
  const paint = (line: string): string =>
    (line[0] === '-' ? style.red : line[0] === '+' ? style.green : style.dim)(shorten(line, 110));
  const { hunks } = structuredPatch('', '', yaml(old), yaml(next));
  return hunks.map((hunk) => hunk.lines.map(paint).join('\n')).join('\n …\n');
}

function exampleText(rule: Rule, example: RuleExample): string {
  const finding = findingOf(rule, example);
  const parts = [
    editText(example),
    finding && wrap(prose(finding.message), 2),
    finding?.proof && proofText(finding.proof, terminal),
  ];
  const title = `${style.bold('Example:')} ${prose(example.title)} (${SEVERITY_STYLE[example.severity](example.severity)})`;
  return `${title}\n\n${indent(parts.filter(Boolean).join('\n\n'), 2)}`;
}

const ruleText = (rule: Rule): string =>
  [
    `${style.bold(rule.id)}: ${prose(rule.title)} (${SEVERITY_STYLE[rule.severity](rule.severity)})`,
    wrap(prose(rule.explanation)),
    wrap(`${style.bold('What to do:')} ${prose(rule.remedy)}`),
    ...rule.examples.map((example) => exampleText(rule, example)),
    `${style.bold('Reference:')} ${rule.reference}`,
  ].join('\n\n');

function listRules({ format }: FormatOptions): void {
  const rows = RULES.map(({ id, severity, title }) => [id, SEVERITY_STYLE[severity](severity), prose(title)]);
  if (format === 'json') printJson({ rules: RULES.map(describe) });
  else print(table(rows, ['RULE', 'SEVERITY', 'MEANING']));
}

function explainRule(id: string, { format }: FormatOptions): void {
  const rule = ruleById(id);
  if (!rule) {
    const nearest = closest(
      id,
      RULES.map((known) => known.id),
    );
    throw new UserError(
      `No rule is named ${code(id)}. Did you mean ${nearest}? ${code('crdlog explain')} lists them all.`,
      'not-found',
    );
  }
  if (format === 'text') print(ruleText(rule));
  else
    printJson({
      ...describe(rule),
      examples: rule.examples.map((example) => ({ ...example, finding: findingOf(rule, example) })),
    });
}

export const command = new Command('explain')
  .summary('explain a rule, or list them all')
  .description("Gives a rule's reason, its remedy and examples. Without a rule, lists them all.")
  .argument('[rule]', "a rule's id, as a finding names it")
  .addOption(formatOption())
  .addHelpText(
    'after',
    examples({ 'All rules': 'crdlog explain', 'One rule': 'crdlog explain stored-version-removed' }),
  )
  .action((id: string | undefined, options: FormatOptions) => (id ? explainRule(id, options) : listRules(options)));
