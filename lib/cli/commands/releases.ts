import { Command } from 'commander';
import { counted, listOf } from '../../base/prose';
import { absenceOf } from '../../history/tags';
import type { Alternative, Release } from '../../history/types';
import { openServices } from '../../services/context';
import { openRepository } from '../../services/histories';
import { withIngestProgress } from '../ingest-progress';
import {
  examples,
  type FormatOptions,
  formatOption,
  type GlobOptions,
  globsOf,
  repoOption,
  withGlobOptions,
} from '../options';
import { print, printJson, style, summaryText, table } from '../output';

function row({ tag, date, prerelease, deleted, leftSeries, gap, baseline, headline, definitions }: Release): string[] {
  const { migration } = headline;
  const move =
    migration?.changes && `moving to ${listOf(migration.to, 3)} takes ${counted(migration.changes, 'change')}`;
  const marks = [move, prerelease && 'pre-release', absenceOf({ deleted, leftSeries })].filter(Boolean).join(', ');
  const changes = gap ? style.yellow('a gap in the record') : baseline ? summaryText(headline.counts) : '';
  return [
    tag,
    date.slice(0, 10),
    String(definitions.length),
    baseline ?? '',
    `${changes}${marks && style.dim(` (${marks})`)}`.trim(),
  ];
}

function flagsOf({ globs }: Alternative): string {
  const quoted = (glob: string): string => `'${glob.replaceAll("'", String.raw`'\''`)}'`;
  return (['include', 'exclude', 'tags'] as const)
    .flatMap((kind) => globs[kind].map((glob) => `--${kind} ${quoted(glob)}`))
    .join(' ');
}

async function releases(options: FormatOptions & GlobOptions & { repo: string }): Promise<void> {
  const services = await openServices();
  const history = await withIngestProgress((onProgress) =>
    openRepository(services, options.repo, globsOf(options), onProgress),
  );
  const { alternatives } = history.project;
  if (options.format === 'json')
    return printJson({
      releases: history.releases.map(({ snapshot: _, definitions: __, ...release }) => release),
      alternatives,
    });
  print(table(history.releases.map(row), ['TAG', 'DATE', 'CRDS', 'AGAINST', 'CHANGES']));
  const others = alternatives.map(flagsOf).filter(Boolean);
  if (others.length)
    print(style.dim(`\nOther channels and tag series:\n${others.map((flags) => `  ${flags}`).join('\n')}`));
}

export const command = withGlobOptions(
  new Command('releases')
    .summary("list a repository's releases and what each changed")
    .description('Lists the releases, lowest first, each with its changes against the full release before it.')
    .addOption(repoOption().makeOptionMandatory())
    .addOption(formatOption()),
)
  .addHelpText(
    'after',
    examples({
      'The main series': 'crdlog releases --repo https://github.com/acme/queue-operator',
      "The chart's own tags": "crdlog releases --repo . --tags 'helm-chart-*'",
    }),
  )
  .action(releases);
