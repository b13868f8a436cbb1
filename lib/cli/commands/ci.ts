import { appendFileSync, writeFileSync } from 'node:fs';
import { Argument, Command, Option } from 'commander';
import { fullMessage, isUserError, UserError } from '../../base/error';
import { reportRun } from '../../formats/ci/report';
import { proseMarkdown } from '../../formats/escape';
import { renderNotes } from '../../formats/notes/markdown';
import { reviewMarkdown, reviewText } from '../../formats/review';
import { reportText } from '../../formats/text/report';
import { FAIL_ON, failsGate } from '../../report/config/gate';
import type { FailOn } from '../../report/config/types';
import { forCi } from '../ci';
import { runComparison } from '../comparison';
import { type Job, keepComment } from '../forges/forge';
import { githubJob } from '../forges/github';
import { gitlabJob } from '../forges/gitlab';
import { examples, kubernetesOption } from '../options';
import { EXIT, print, printError, terminal } from '../output';
import { type ReviewOptions, runReview } from './review';

interface CiOptions extends Omit<ReviewOptions, 'format'> {
  repo: string;
  base?: string;
  failOn?: FailOn;
}

interface Result {
  markdown: string;
  /** Whether it is worth a comment where there is none yet. */
  isNews: boolean;
}

async function gate({ annotations }: Job, options: CiOptions): Promise<Result> {
  const outcome = await runComparison([options.base ?? 'latest', undefined], { ...options, short: true }, false);
  const { report } = outcome;
  const config = { ...outcome.config, failOn: options.failOn ?? outcome.config.failOn };
  if (report.findings.some((finding) => failsGate(finding, config))) process.exitCode = EXIT.breaks;
  print(reportText(report, config, {}, terminal));
  const annotated = await forCi(annotations.format, await reportRun({ ...outcome, config }));
  if (annotations.file) writeFileSync(annotations.file, annotated);
  else print(annotated);
  return { markdown: renderNotes(report, outcome.notes), isNews: report.headline.tone !== 'unchanged' };
}

async function reviewed(job: Job, options: CiOptions): Promise<Result> {
  const base = options.base ?? job.base;
  if (!base)
    throw new UserError('This job belongs to no pull request or push. Name the commit to compare with as `base`.');
  const result = await runReview(base, 'HEAD', options);
  print(reviewText(result, terminal));
  return { markdown: reviewMarkdown(result), isNews: result.upgrades.length + result.unresolved.length > 0 };
}

/** An earlier comment must not go on saying that all is well. */
function failure(error: unknown): Result {
  if (!isUserError(error)) throw error;
  const message = fullMessage(error);
  printError(`error: ${message}`);
  process.exitCode = EXIT.failed;
  return { markdown: proseMarkdown(`crdlog could not do its job. ${message}`), isNews: false };
}

async function run(mode: 'gate' | 'review', options: CiOptions): Promise<void> {
  const job = githubJob(process.env) ?? gitlabJob(process.env);
  if (!job)
    throw new UserError('This runs in GitHub Actions and GitLab CI. Elsewhere, use `crdlog diff` or `crdlog review`.');
  const { markdown, isNews } = await (mode === 'gate' ? gate : reviewed)(job, options).catch(failure);
  if (job.summaryFile) appendFileSync(job.summaryFile, `${markdown}\n`);
  if (!job.thread) return;
  // The verdict stands whether or not the forge takes the comment.
  await keepComment(job.thread, `${mode} ${options.repo}`, markdown, isNews).catch((error: unknown) => {
    if (!isUserError(error)) throw error;
    printError(`warning: The comment was not written. ${error.message}`);
  });
}

export const command = new Command('ci')
  .addArgument(
    new Argument('<mode>', 'gate for a repository of CRDs, review for a GitOps repository').choices(['gate', 'review']),
  )
  .option('--repo <folder>', 'the checkout', '.')
  .option('--base <ref>', "what to compare with (default: latest for the gate, the pull request's base for a review)")
  .addOption(new Option('--fail-on <severity>', 'for the gate, the mildest severity that exits 1').choices(FAIL_ON))
  .addOption(kubernetesOption())
  .option('--config <file>', 'the configuration (default: .crdlog.yaml)')
  .summary('run the gate or the review in a CI job, and comment on the pull request')
  .description(
    "What the GitHub Action and the GitLab job run. It writes the job's summary and, with a token in CRDLOG_TOKEN, keeps one comment up to date. It exits as diff or review does.",
  )
  .addHelpText('after', examples({ "In a GitOps repository's job": 'crdlog ci review' }))
  .action(run);
