import { Command } from 'commander';
import { code, listOf } from '../../base/prose';
import type { FieldEvent, FieldHistory } from '../../history/backend';
import { fieldHistory } from '../../history/blame';
import { describeProgress } from '../../history/job';
import { openServices } from '../../services/context';
import { openRepository } from '../../services/histories';
import {
  examples,
  type FormatOptions,
  formatOption,
  type GlobOptions,
  globsOf,
  repoOption,
  withGlobOptions,
} from '../options';
import { indent, print, printJson, prose, SEVERITY_STYLE, style, wrap } from '../output';
import { withProgress } from '../progress';

interface BlameOptions extends FormatOptions, GlobOptions {
  repo: string;
}

const MARGIN = 12;

function eventText({ severity, message, versions }: FieldEvent): string {
  const text = wrap(
    `${prose(message)} ${style.dim(versions.length ? `(${versions.join(', ')})` : '')}`.trimEnd(),
    MARGIN,
  );
  return `  ${SEVERITY_STYLE[severity](severity.padEnd(MARGIN - 2))}${indent(text, MARGIN).trimStart()}`;
}

function historyText({ kind, path, aliases, lastSeen, exists, releases }: FieldHistory): string {
  const heading = [
    `${style.bold(`${kind} ${path}`)} ${exists ? 'is in' : 'is gone. It was last in'} ${lastSeen.tag} (${lastSeen.versions.join(', ')}).`,
    aliases.length > 0 && prose(`It has also been ${listOf(aliases.map(code))}.`),
    releases.length === 0 && 'No release has changed it.',
  ];
  const entries = releases.map(({ tag, date, events }) =>
    [`${style.bold(tag)}  ${style.dim(date.slice(0, 10))}`, ...events.map(eventText)].join('\n'),
  );
  return [heading.filter(Boolean).join(' '), ...entries].join('\n\n');
}

async function run(crd: string, path: string, options: BlameOptions): Promise<void> {
  const services = await openServices();
  const history = await withProgress((show) =>
    openRepository(services, options.repo, globsOf(options), (progress) => show(describeProgress(progress))),
  );
  const field = await fieldHistory(history, crd, path);
  if (options.format === 'json') printJson(field);
  else print(historyText(field));
}

export const command = withGlobOptions(new Command('blame'))
  .summary('list the releases that changed a field')
  .description('Lists every change to a field, across releases and moves. The field need not exist any more.')
  .argument('<crd>', "a definition's name, kind or plural")
  .argument('<path>', 'a field path, such as spec.rules[].backend')
  .addOption(repoOption().makeOptionMandatory())
  .addOption(formatOption())
  .addHelpText('after', examples({ 'When did this field change?': 'crdlog blame --repo . Widget spec.size' }))
  .action(run);
