import { Command, Option } from 'commander';
import { toJson } from '../../base/json';
import { reportText, type TextOptions } from '../../formats/text/report';
import { FAIL_ON, failsGate } from '../../report/config/gate';
import type { FailOn } from '../../report/config/types';
import { type ComparisonOptions, type Outcome, runComparison, withComparisonOptions } from '../comparison';
import { examples, formatOption, REPORT_FORMATS, type ReportFormat } from '../options';
import { EXIT, print, terminal } from '../output';

interface DiffOptions extends ComparisonOptions, TextOptions {
  format: ReportFormat;
  failOn?: FailOn;
}

async function render(outcome: Outcome, options: DiffOptions): Promise<string> {
  const { format } = options;
  if (format === 'json') return toJson(outcome.report, 2);
  if (format === 'text') return reportText(outcome.report, outcome.config, options, terminal);
  if (format === 'markdown')
    return (await import('../../formats/notes/markdown')).renderNotes(outcome.report, outcome.notes);
  const [{ forCi }, { reportRun }] = await Promise.all([import('../ci'), import('../../formats/ci/report')]);
  return forCi(format, await reportRun(outcome));
}

async function run(from: string, to: string | undefined, options: DiffOptions): Promise<void> {
  const outcome = await runComparison([from, to], options, options.proofs || options.format === 'json');
  const config = { ...outcome.config, failOn: options.failOn ?? outcome.config.failOn };
  if (outcome.report.findings.some((finding) => failsGate(finding, config))) process.exitCode = EXIT.breaks;
  print(await render({ ...outcome, config }, options));
}

export const command = withComparisonOptions(new Command('diff'))
  .summary('compare two releases, files or folders, and fail on a break')
  .description('Compares two sets of CRDs or XRDs. Exits 0 when nothing breaks, 1 when something does, 2 on an error.')
  .addOption(formatOption(REPORT_FORMATS))
  .addOption(
    new Option('--fail-on <severity>', 'the mildest severity that exits 1 (default: breaking)').choices(FAIL_ON),
  )
  .option('--proofs', 'print, for each break, a manifest that shows it')
  .option('--all', 'list every safe and docs change, and every place of a repeated one')
  .addHelpText(
    'after',
    examples({
      'Two releases': 'crdlog diff --repo https://github.com/org/operator v1.4.0 latest',
      'The working tree against the last release, for a pull request': 'crdlog diff --repo . latest --format github',
      "A cluster's CRDs against a folder": 'kubectl get crd widgets.example.com -o yaml | crdlog diff - crds/ --proofs',
      'Two API versions in one file': 'crdlog diff widgets.yaml --versions v1beta1:v1',
    }),
  )
  .action(run);
