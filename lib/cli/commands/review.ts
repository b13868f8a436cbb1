import { Command } from 'commander';
import type { Kubernetes } from '../../admission/kubernetes';
import { toJson } from '../../base/json';
import { reviewMarkdown, reviewText } from '../../formats/review';
import type { Review } from '../../gitops/types';
import { type ConfigSource, loadConfig } from '../../services/config';
import { review } from '../../services/review';
import { examples, formatOption, kubernetesOption } from '../options';
import { EXIT, print, terminal } from '../output';
import { withProgress } from '../progress';

export interface ReviewOptions extends ConfigSource {
  kubernetes?: Kubernetes;
  format?: 'text' | 'json' | 'markdown';
}

const EXIT_CODES = { safe: EXIT.fine, breaks: EXIT.breaks, unknown: EXIT.failed };

/** Also sets the exit code. */
export async function runReview(base: string, head: string | undefined, options: ReviewOptions): Promise<Review> {
  const { repo: folder = '.', kubernetes, format } = options;
  const request = { folder, base, head, kubernetes, config: await loadConfig(options), proofs: format === 'json' };
  const result = await withProgress((show) => review({ ...request, onPin: (name) => show(`Reading ${name}`) }));
  process.exitCode = EXIT_CODES[result.verdict];
  return result;
}

async function run(base: string, head: string | undefined, options: ReviewOptions): Promise<void> {
  const result = await runReview(base, head, options);
  if (options.format === 'json') print(toJson(result, 2));
  else print(options.format === 'markdown' ? reviewMarkdown(result) : reviewText(result, terminal));
}

export const command = new Command('review')
  .argument('<base>', 'the git ref that the change is to be merged into')
  .argument('[head]', 'the git ref of the change (default: the working tree)')
  .option('--repo <folder>', 'a checkout of the GitOps repository (default: the current folder)')
  .addOption(kubernetesOption())
  .option('--config <file>', 'the configuration (default: .crdlog.yaml)')
  .option('--no-config', 'read no configuration')
  .addOption(formatOption(['text', 'json', 'markdown']))
  .summary('review the version bumps in a change to a GitOps repository')
  .description(
    "Finds each pin of Flux, Argo CD, Helm, helmfile or kustomize that moved, compares its two releases, and checks the repository's own manifests. Exits 0 when it is safe to merge, 1 when something breaks, 2 when a pin could not be reviewed or on an error.",
  )
  .addHelpText(
    'after',
    examples({
      'This branch, with its uncommitted edits': 'crdlog review origin/main',
      "A bot's branch, as a comment": 'crdlog review origin/main origin/renovate/cert-manager --format markdown',
    }),
  )
  .action(run);
