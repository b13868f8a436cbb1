import { Command } from 'commander';
import { latestRelease } from '../../history/tags';
import { openServices } from '../../services/context';
import { loadHistory } from '../../services/histories';
import { listProjects } from '../../services/projects';
import { examples, type FormatOptions, formatOption } from '../options';
import { print, printError, printJson, table } from '../output';

async function list({ format }: FormatOptions): Promise<void> {
  const services = await openServices();
  const histories = await Promise.all((await listProjects(services)).map(({ name }) => loadHistory(services, name)));
  const projects = histories.map(({ project, releases }) => ({
    ...project,
    releases: releases.length,
    latest: latestRelease(releases)?.tag ?? null,
  }));
  if (format === 'json') return printJson({ projects });
  if (projects.length === 0) return printError('There are no projects yet. Add one with `crdlog add REPO`.');
  const rows = projects.map(({ name, releases, latest, syncedAt, source }) => [
    name,
    String(releases),
    latest ?? '',
    syncedAt?.slice(0, 16).replace('T', ' ') ?? 'never',
    source,
  ]);
  print(table(rows, ['NAME', 'RELEASES', 'LATEST', 'SYNCED (UTC)', 'SOURCE']));
}

export const command = new Command('list')
  .summary('list the projects')
  .description('Lists the projects in the store, without fetching anything.')
  .addOption(formatOption())
  .addHelpText('after', examples({ 'With their globs': 'crdlog list --format json' }))
  .action(list);
