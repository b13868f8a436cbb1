import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import type { Kubernetes } from '../../admission/kubernetes';
import { toJson } from '../../base/json';
import { counted } from '../../base/prose';
import { planMarkdown } from '../../formats/plan/markdown';
import { planText } from '../../formats/plan/text';
import { describeProgress } from '../../history/job';
import type { Plan } from '../../migrate/plan/types';
import { type ConfigSource, effectiveGlobs, loadConfig } from '../../services/config';
import { plan } from '../../services/plan';
import {
  examples,
  formatOption,
  type GlobOptions,
  globsOf,
  kubernetesOption,
  repoOption,
  withGlobOptions,
} from '../options';
import { EXIT, print, printError, terminal } from '../output';
import { withProgress } from '../progress';

interface PlanCommandOptions extends GlobOptions, ConfigSource {
  repo: string;
  to: string;
  from?: string;
  context?: string;
  kubernetes?: Kubernetes;
  format: 'text' | 'json' | 'markdown';
}

const EXIT_CODES = { clear: EXIT.fine, breaks: EXIT.breaks, partial: EXIT.failed };

const RESULTS_AT_ONCE = 500;

/** One result a line, and a few at a time, since one text of them all would be most of the memory that a plan takes. */
async function printPlan({ results, ...rest }: Plan): Promise<void> {
  print(`${toJson(rest, 2).slice(0, -2)},\n  "results": [`);
  for (let start = 0; start < results.length; start += RESULTS_AT_ONCE) {
    const lines = results.slice(start, start + RESULTS_AT_ONCE).map((result) => `    ${toJson(result)}`);
    print(lines.join(',\n') + (start + RESULTS_AT_ONCE < results.length ? ',' : ''));
    await new Promise((flushed) => process.stdout.write('', flushed));
  }
  print('  ]\n}');
}

async function run(options: PlanCommandOptions): Promise<void> {
  const { repo, to, from, context, kubernetes, format, values = [] } = options;
  const config = await loadConfig(options);
  const result = await withProgress((show) =>
    plan({
      repo,
      to,
      from,
      context,
      kubernetes,
      globs: effectiveGlobs(config, globsOf(options)),
      renames: config.renames,
      extraWords: values.map((file) => `--values=${resolve(file)}`),
      keepAll: format === 'json',
      onProgress: (at) => show(describeProgress(at)),
      onCount: (objects) => show(`Checked ${counted(objects, 'object')}`),
    }),
  );
  if (format === 'json') await printPlan(result);
  else print(format === 'markdown' ? planMarkdown(result) : planText(result, terminal));
  if (format !== 'text') for (const { message } of result.unseen) printError(message);
  process.exitCode = EXIT_CODES[result.outcome];
}

export const command = withGlobOptions(
  new Command('plan')
    .addOption(repoOption().makeOptionMandatory())
    .requiredOption('--to <tag>', 'the release to reach, or latest')
    .option('--context <name>', "the cluster to read (default: kubectl's current context)")
    .addOption(new Option('--from <tag>', 'read no cluster, and start at this release').conflicts('context'))
    .addOption(kubernetesOption())
    .option('--config <file>', 'the configuration (default: .crdlog.yaml)')
    .option('--no-config', 'read no configuration')
    .addOption(formatOption(['text', 'json', 'markdown'])),
)
  .summary('plan the upgrade of a cluster, step by step')
  .description(
    'Reads a cluster through kubectl, and never writes to it. Says which release its CRDs come from, which objects the upgrade hits, and in what steps to get there. Exits 0 when nothing breaks, 1 when something does, 2 on an error or when part of the cluster could not be read.',
  )
  .addHelpText(
    'after',
    examples({
      'From the current cluster to the latest release':
        'crdlog plan --repo https://github.com/org/operator --to latest',
      'A runbook for a change ticket': 'crdlog plan --repo operator --to v2.0.0 --context prod --format markdown',
      'Without a cluster': 'crdlog plan --repo operator --from v1.4.0 --to v2.0.0',
    }),
  )
  .action(run);
