import { Command } from 'commander';
import { counted } from '../../base/prose';
import { latestRelease } from '../../history/tags';
import { openServices } from '../../services/context';
import { loadHistory } from '../../services/histories';
import { addProject } from '../../services/projects';
import { withIngestProgress } from '../ingest-progress';
import { examples, type FormatOptions, formatOption, type GlobOptions, globsOf, withGlobOptions } from '../options';
import { print, printJson, style } from '../output';

async function add(repo: string, options: FormatOptions & GlobOptions & { name?: string }): Promise<void> {
  const services = await openServices();
  const project = await withIngestProgress((onProgress) =>
    addProject(services, repo, { name: options.name, globs: globsOf(options), onProgress }),
  );
  const { releases } = await loadHistory(services, project.name);
  if (options.format === 'json') return printJson({ project, releases: releases.length });
  const latest = latestRelease(releases);
  const definitions = counted(latest?.definitions.length ?? 0, 'definition');
  print(
    `Added ${style.bold(project.name)}: ${counted(releases.length, 'release')}, with ${definitions} at ${latest?.tag}.`,
  );
  print(style.dim(`Next: crdlog releases --repo ${project.name}, or crdlog serve`));
}

export const command = withGlobOptions(
  new Command('add')
    .summary('add a repository as a project')
    .description(
      'Reads every release of a repository and lists it as a project. Other globs make a second project, or change the one that you name.',
    )
    .argument('<repo>', 'a git URL, path or bundle, helm+https://HOST/PATH/CHART or oci://HOST/PATH')
    .option('--name <name>', "the project's name (default: the repository's)")
    .addOption(formatOption()),
)
  .addHelpText(
    'after',
    examples({
      'Add a repository': 'crdlog add https://github.com/acme/queue-operator',
      'Add a chart': 'crdlog add helm+https://charts.example.com/queue-operator',
      'Add a chart, package or bundle from a registry': 'crdlog add oci://ghcr.io/acme/charts/queue-operator',
      'Read the file that each release publishes':
        "crdlog add github.com/acme/queue --asset 'https://github.com/acme/queue/releases/download/{tag}/install.yaml'",
      'Follow another channel as a project of its own':
        "crdlog add queue-operator --name queue-next --include 'config/crd/experimental/**'",
    }),
  )
  .action(add);
