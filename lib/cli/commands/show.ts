import { Command } from 'commander';
import { counted } from '../../base/prose';
import { toDefinition } from '../../crd/definition';
import type { Snapshot, SnapshotDefinition } from '../../crd/snapshot';
import { openSide } from '../../services/sides';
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
import { indent, print, printJson, prose, style, table } from '../output';

const FILES_PER_REASON = 5;

function row({ name, file, manifest }: SnapshotDefinition): string[] {
  const { kind, versions } = toDefinition(manifest);
  const labels = versions.map((version) => {
    const marks = [
      version.storage && 'storage',
      !version.served && 'not served',
      version.deprecated && 'deprecated',
    ].filter(Boolean);
    return marks.length ? `${version.name} (${marks.join(', ')})` : version.name;
  });
  return [name, kind, labels.join(', '), file];
}

function printSkipped({ skipped }: Snapshot): void {
  if (skipped.length) print(style.bold(`\nPassed over: ${counted(skipped.length, 'file')}`));
  for (const reason of new Set(skipped.map((entry) => entry.reason))) {
    const files = skipped.filter((entry) => entry.reason === reason).map(({ file }) => file);
    const more = files.length > FILES_PER_REASON ? [`and ${files.length - FILES_PER_REASON} more`] : [];
    print(`  ${prose(reason)}\n${style.dim(indent([...files.slice(0, FILES_PER_REASON), ...more].join('\n'), 4))}`);
  }
}

function printText(snapshot: Snapshot): void {
  const { definitions, problems, gap } = snapshot;
  print(table(definitions.map(row), ['NAME', 'KIND', 'VERSIONS', 'FILE']));
  if (gap) print(`\n${style.yellow('A gap in the record:')} ${prose(gap)}`);
  for (const { name, hidden = [] } of definitions)
    for (const { version, path } of hidden)
      print(`A template action hides part of ${name} ${version} at ${path || 'its root'}.`);
  if (problems.length) print(style.bold('\nProblems'));
  for (const { file, line, message } of problems) print(`  ${file}${line ? `:${line}` : ''}: ${prose(message)}`);
  printSkipped(snapshot);
}

async function show(tag: string, options: FormatOptions & GlobOptions & { repo: string }): Promise<void> {
  const { label, snapshot } = await withIngestProgress((onProgress) =>
    openSide(tag, { repo: options.repo, globs: globsOf(options), onProgress }),
  );
  if (options.format === 'json') printJson({ tag: label, ...snapshot });
  else printText(snapshot);
}

export const command = withGlobOptions(
  new Command('show')
    .summary("list a release's definitions and where they were read from")
    .description(
      'Lists the definitions at a tag, the file that each was read from, and the files passed over, with the reasons.',
    )
    .argument('<tag>', 'a tag, any other git ref, or `latest`')
    .addOption(repoOption().makeOptionMandatory())
    .addOption(formatOption()),
)
  .addHelpText(
    'after',
    examples({
      'See which copies count': 'crdlog show --repo . latest',
      'Get the manifests themselves': 'crdlog show --repo . v1.2.0 --format json',
    }),
  )
  .action(show);
