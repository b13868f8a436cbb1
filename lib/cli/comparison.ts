import { type Command, InvalidArgumentError } from 'commander';
import type { Kubernetes } from '../admission/kubernetes';
import { UserError } from '../base/error';
import type { NotesOptions } from '../formats/notes/markdown';
import { describeProgress } from '../history/job';
import { links, placeOf } from '../history/links';
import { optimiseLightly } from '../optimiser';
import type { Config } from '../report/config/types';
import { type ConfigSource, loadConfig } from '../services/config';
import { type Comparison, diff } from '../services/diff';
import type { VersionChoice } from '../services/diff-choice';
import { type GlobOptions, globsOf, kubernetesOption, parseHttpUrl, repoOption, withGlobOptions } from './options';
import { withProgress } from './progress';

export interface ComparisonOptions extends GlobOptions, ConfigSource {
  crd?: string;
  versions?: VersionChoice;
  baseUrl?: string;
  short?: boolean;
  kubernetes?: Kubernetes;
}

export interface Outcome extends Comparison {
  config: Config;
  notes: NotesOptions;
}

function parseVersions(text: string): VersionChoice {
  const [from, to, extra] = text.split(':');
  if (from && to && extra === undefined) return { from, to };
  throw new InvalidArgumentError('Give two API versions with a colon between them, such as v1beta1:v1.');
}

/** The arguments and options that `diff` and `notes` share. */
export const withComparisonOptions = (command: Command): Command =>
  withGlobOptions(
    command
      .usage(`[options] OLD NEW\n       crdlog ${command.name()} [options] --repo REPO FROM [TO]`)
      .argument('<old>', 'a file, folder, archive, address or - for standard input; with --repo, a git ref or latest')
      .argument('[new]', 'the same; with --repo, the working tree if left out')
      .addOption(repoOption())
      .addOption(kubernetesOption())
      .option('--crd <name>', 'only this definition, by name, kind or plural')
      .option('--versions <old:new>', 'compare two API versions; with one argument, within it', parseVersions)
      .option('--config <file>', 'the configuration (default: .crdlog.yaml)')
      .option('--no-config', 'read no configuration')
      .option('--base-url <url>', 'a dashboard or exported site for Markdown to link to', parseHttpUrl)
      .option('--short', 'cut Markdown to the size of a GitHub comment'),
  );

/** `baseUrl` is a site's root, or a project's page where the site knows the project by another name. */
function linkTo(baseUrl: string, { project, old, next, report }: Comparison, against?: string): NotesOptions['link'] {
  if (!project) return undefined;
  const [, root = '', page] = /^(.*?)(?:\/p\/([\w.-]+))?\/*$/.exec(baseUrl) ?? [];
  return (finding) =>
    root +
    links.compare(page ?? project, old.label, next.label, {
      ...placeOf(finding),
      against,
      kubernetes: report.judgedAs,
    });
}

export async function runComparison(
  [from, to]: [string, string | undefined],
  options: ComparisonOptions,
  proofs: boolean,
): Promise<Outcome> {
  const { repo, crd, versions, short, kubernetes } = options;
  if (options.tags && repo === undefined) throw new UserError('--tags chooses releases, so it needs --repo.');
  optimiseLightly();
  const config = await loadConfig(options);
  const request = { from, to, repo, crd, versions, kubernetes, config, proofs, globs: globsOf(options) };
  const comparison = await withProgress((show) => diff({ ...request, onProgress: (at) => show(describeProgress(at)) }));
  const baseUrl = options.baseUrl ?? config.baseUrl;
  return {
    ...comparison,
    config,
    notes: { short, link: baseUrl ? linkTo(baseUrl, comparison, versions?.to) : undefined },
  };
}
