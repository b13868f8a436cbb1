import { Command, Option } from 'commander';
import type { Kubernetes } from '../../admission/kubernetes';
import { UserError } from '../../base/error';
import { toJson } from '../../base/json';
import { describeProgress } from '../../history/job';
import type { CheckReport } from '../../migrate/types';
import { type CheckRequest, check } from '../../services/check';
import { type ConfigSource, loadConfig } from '../../services/config';
import { checkText } from '../check-text';
import {
  examples,
  formatOption,
  type GlobOptions,
  globsOf,
  kubernetesOption,
  REPORT_FORMATS,
  type ReportFormat,
  repoOption,
  withGlobOptions,
} from '../options';
import { EXIT, print, printError } from '../output';
import { withProgress } from '../progress';

interface CheckCommandOptions extends GlobOptions, ConfigSource {
  crds?: string;
  from?: string;
  to?: string;
  fix?: boolean;
  write?: boolean;
  apiVersion?: string;
  kubernetes?: Kubernetes;
  format: ReportFormat;
}

function targetOf({ repo, to, crds }: CheckCommandOptions): CheckRequest['target'] {
  if (crds !== undefined) return { crds };
  if (repo === undefined) throw new UserError('Say what to check against: --repo REPO --to TAG, or --crds PATH.');
  if (to === undefined) throw new UserError('Name the release with --to TAG, or --to latest.');
  return { repo, to };
}

function pathsOf(files: string[], { crds, from, fix, write }: CheckCommandOptions): string[] {
  if (files.length === 0 && process.stdin.isTTY)
    throw new UserError('Name the files or folders to check, or pipe manifests in.');
  const paths = files.length ? files : ['-'];
  if (write && !fix) throw new UserError('--write saves what --fix changes. Give both.');
  if (write && paths.includes('-')) throw new UserError('--write needs files. Save standard input to one first.');
  if ([paths.includes('-'), crds === '-', from === '-'].filter(Boolean).length > 1)
    throw new UserError('Standard input can hold the manifests or the definitions, but not both.');
  return paths;
}

async function render(report: CheckReport, format: ReportFormat): Promise<string> {
  if (format === 'json') return toJson(report, 2);
  if (format === 'text') return checkText(report);
  return (await import('../check-formats')).checkAs(format, report);
}

async function run(files: string[], options: CheckCommandOptions): Promise<void> {
  const { from, fix, write, apiVersion, format } = options;
  const request = {
    target: targetOf(options),
    paths: pathsOf(files, options),
    from,
    fix,
    write,
    apiVersion,
    kubernetes: options.kubernetes,
    globs: globsOf(options),
  };
  const config = await loadConfig(options);
  const report = await withProgress((show) =>
    check({ ...request, config, onProgress: (at) => show(describeProgress(at)) }),
  );
  print(await render(report, format));
  for (const { file, line, message } of [...report.warnings, ...report.problems])
    printError(`${file}${line ? `:${line}` : ''}: ${message}`);
  if (report.summary.rejected + report.summary.pruned > 0) process.exitCode = EXIT.breaks;
  else if (report.problems.length > 0) process.exitCode = EXIT.failed;
}

export const command = withGlobOptions(
  new Command('check')
    .argument('[file...]', 'files, folders, or - for standard input (the default)')
    .addOption(repoOption())
    .option('--to <tag>', 'the release to check against: a git ref, or latest')
    .addOption(
      new Option('--crds <path>', 'a file, folder, archive or address of CRDs to check against').conflicts([
        'repo',
        'to',
      ]),
    )
    .option('--from <tag>', 'the release in use today; with --crds, its file, folder or address')
    .addOption(kubernetesOption())
    .option('--fix', 'migrate what is mechanical, and print the diff')
    .addOption(
      new Option(
        '--api-version <version>',
        'migrate to this API version, even where the old one is still served',
      ).implies({ fix: true }),
    )
    .option('--write', 'save what --fix changes')
    .option('--config <file>', 'the configuration (default: .crdlog.yaml)')
    .option('--no-config', 'read no configuration')
    .addOption(formatOption(REPORT_FORMATS)),
)
  .summary('check manifests against a release, and migrate them')
  .description(
    'Says what the API server would do with each custom resource. Exits 0 when all survive, 1 when one is rejected or loses a field, 2 on an error.',
  )
  .addHelpText(
    'after',
    examples({
      'A folder against the next release':
        'crdlog check --repo https://github.com/org/operator --from v1.4.0 --to latest deploy/',
      'What a cluster holds': 'kubectl get widgets -A -o yaml | crdlog check --repo operator --to v2.0.0',
      'A chart against CRD files': 'helm template ./chart | crdlog check --crds crds/',
      'Migrate, and save the result': 'crdlog check --repo operator --to v2.0.0 deploy/ --fix --write',
      'Move to a new API version': 'crdlog check --repo operator --to v2.0.0 deploy/ --fix --api-version v1',
    }),
  )
  .action(run);
