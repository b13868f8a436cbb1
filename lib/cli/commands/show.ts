import { Command } from 'commander';
import { UserError } from '../../base/error';
import { code, counted } from '../../base/prose';
import { toDefinition } from '../../crd/definition';
import type { Snapshot, SnapshotDefinition } from '../../crd/snapshot';
import { openSide } from '../../services/sides';
import { withIngestProgress } from '../ingest-progress';
import { examples, formatOption, type GlobOptions, globsOf, repoOption, withGlobOptions } from '../options';
import { indent, print, printJson, prose, style, table } from '../output';

interface ShowOptions extends GlobOptions {
  repo: string;
  crd?: string[];
  format: 'text' | 'json' | 'kubectl';
}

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

function narrowed(snapshot: Snapshot, names: string[] | undefined, tag: string): Snapshot {
  const missing = names?.find((name) => !snapshot.definitions.some((definition) => definition.name === name));
  if (missing)
    throw new UserError(`${code(tag)} has no ${code(missing)}. Leave out --crd to see what it has.`, 'not-found');
  return { ...snapshot, definitions: snapshot.definitions.filter(({ name }) => names?.includes(name) ?? true) };
}

async function show(tag: string, options: ShowOptions): Promise<void> {
  const { label, snapshot: whole } = await withIngestProgress((onProgress) =>
    openSide(tag, { repo: options.repo, globs: globsOf(options), onProgress }),
  );
  const snapshot = narrowed(whole, options.crd, label);
  const items = snapshot.definitions.map(({ manifest }) => manifest);
  if (options.format === 'kubectl') printJson({ apiVersion: 'v1', kind: 'List', items });
  else if (options.format === 'json') printJson({ tag: label, ...snapshot });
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
    .option('--crd <name>', 'show only this definition (repeatable)', (name, names: string[] = []) => [...names, name])
    .addOption(formatOption(['text', 'json', 'kubectl'])),
)
  .addHelpText(
    'after',
    examples({
      'See which copies count': 'crdlog show --repo . latest',
      'Get the manifests themselves': 'crdlog show --repo . v1.2.0 --format json',
      'Install them': 'crdlog show --repo . v1.2.0 --format kubectl | kubectl apply --server-side -f -',
    }),
  )
  .action(show);
