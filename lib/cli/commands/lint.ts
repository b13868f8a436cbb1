import { Command } from 'commander';
import type { Kubernetes } from '../../admission/kubernetes';
import { UserError } from '../../base/error';
import { toJson } from '../../base/json';
import { lintMarkdown, lintText } from '../../formats/text/lint';
import { describeProgress } from '../../history/job';
import type { LintReport } from '../../report/lint';
import { lint } from '../../services/lint';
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
import { EXIT, print, printError, terminal } from '../output';
import { withProgress } from '../progress';

interface LintOptions extends GlobOptions {
  repo?: string;
  kubernetes?: Kubernetes;
  strict?: boolean;
  format: ReportFormat;
}

function placesOf(typed: string[], { repo }: LintOptions): string[] {
  if (typed.length) return typed;
  if (repo !== undefined) return ['latest'];
  if (process.stdin.isTTY) throw new UserError('Name the files or folders of CRDs, or pipe them in.');
  return ['-'];
}

async function render(report: LintReport, { format, strict = false }: LintOptions): Promise<string> {
  if (format === 'json') return toJson(report, 2);
  if (format === 'text') return lintText(report, terminal);
  if (format === 'markdown') return lintMarkdown(report);
  const [{ forCi }, { lintRun }] = await Promise.all([import('../ci'), import('../../formats/ci/lint')]);
  return forCi(format, lintRun(report, strict));
}

async function run(typed: string[], options: LintOptions): Promise<void> {
  const { repo, kubernetes, strict } = options;
  const request = { places: placesOf(typed, options), repo, kubernetes, globs: globsOf(options) };
  const report = await withProgress((show) => lint({ ...request, onProgress: (at) => show(describeProgress(at)) }));
  print(await render(report, options));
  for (const { file, line, message } of report.problems) printError(`${file}${line ? `:${line}` : ''}: ${message}`);
  if (report.summary.rejected > 0 || (strict && report.findings.length > 0)) process.exitCode = EXIT.breaks;
  else if (report.problems.length > 0) process.exitCode = EXIT.failed;
}

export const command = withGlobOptions(
  new Command('lint')
    .argument('[file...]', 'files, folders, archives, addresses, or - for standard input; with --repo, a git ref')
    .addOption(repoOption())
    .addOption(kubernetesOption())
    .option('--strict', 'exit 1 on a warning too')
    .addOption(formatOption(REPORT_FORMATS)),
)
  .summary('say whether the API server would take these CRDs')
  .description(
    'Validates CRDs as the API server does, CEL types and costs included. Exits 0 when it takes them all, 1 when it refuses one, 2 on an error.',
  )
  .addHelpText(
    'after',
    examples({
      'Generated CRDs, in a pull request': 'crdlog lint config/crd --format github',
      'On the oldest Kubernetes that you support': 'crdlog lint config/crd --kubernetes 1.29',
      'What a kustomization builds': 'kubectl kustomize config/default | crdlog lint',
      'A release': 'crdlog lint --repo https://github.com/org/operator v1.4.0',
    }),
  )
  .action(run);
