import { Command } from 'commander';
import { version } from '../../package.json';
import { examples } from './options';

/** In the order of the help page. */
const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  serve: () => import('./commands/serve'),
  add: () => import('./commands/add'),
  sync: () => import('./commands/sync'),
  list: () => import('./commands/list'),
  remove: () => import('./commands/remove'),
  prune: () => import('./commands/prune'),
  releases: () => import('./commands/releases'),
  show: () => import('./commands/show'),
  diff: () => import('./commands/diff'),
  notes: () => import('./commands/notes'),
  blame: () => import('./commands/blame'),
  check: () => import('./commands/check'),
  lint: () => import('./commands/lint'),
  plan: () => import('./commands/plan'),
  review: () => import('./commands/review'),
  ci: () => import('./commands/ci'),
  export: () => import('./commands/export'),
  worker: () => import('./commands/worker'),
  copy: () => import('./commands/copy'),
  explain: () => import('./commands/explain'),
};

const EXAMPLES = {
  'Open the dashboard, with the built-in example': 'crdlog serve --example',
  'What breaks between two releases?': 'crdlog diff --repo https://github.com/org/operator v1.4.0 latest',
  'Do my manifests survive?': 'crdlog check --repo https://github.com/org/operator --to latest manifests/',
  'In what steps do I upgrade my cluster?': 'crdlog plan --repo https://github.com/org/operator --to latest',
  'Will these CRDs install?': 'crdlog lint config/crd --kubernetes 1.31',
  'Is this version bump safe to merge?': 'crdlog review origin/main',
  'Does this pull request break anyone?': 'crdlog diff --repo . latest',
};

/** Loads only the command that is asked for, so that `diff` pays for neither the store nor the dashboard. */
export async function createProgram(requested = ''): Promise<Command> {
  const program = new Command('crdlog')
    .description('The changelog for Kubernetes CRDs: what changed between two releases, what breaks, and the proof.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for usage and examples.')
    .addHelpText('after', examples(EXAMPLES));
  const isKnown = Object.hasOwn(COMMANDS, requested);
  for (const [name, load] of Object.entries(COMMANDS))
    if (name === requested || !isKnown) program.addCommand((await load()).command.copyInheritedSettings(program));
  return program;
}
