import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { BUILT_CLI as cli } from '../../lib/cli/testing/processes';
import { openServices } from '../../lib/services/context';
import { loadHistory } from '../../lib/services/histories';
import { generateHistory } from './generate';
import { type BenchContext, formatRow, HEADER, holds, type Row } from './row';
import { git, runNode } from './run';

const PARTS: Record<string, () => Promise<{ measure(context: BenchContext): Promise<Row[]> }>> = {
  ingest: () => import('./ingest'),
  diff: () => import('./diff'),
  check: () => import('./check'),
  page: () => import('./page'),
  scale: () => import('./scale'),
  load: () => import('./load'),
  faults: () => import('./faults'),
};

/** These fill stores of their own. */
const WITH_OWN_STORES = ['scale', 'load', 'faults'];

/** How many full releases apart the compared two are, unless they are given. */
const DEFAULT_DISTANCE = 20;

interface Options {
  from?: string;
  to?: string;
  only: string[];
  projects: number;
  kills: number;
}

async function prepare(repo: string | undefined, options: Options, scratch: string): Promise<BenchContext> {
  const [repository, data, project] = [join(scratch, 'history.git'), join(scratch, 'data'), 'history'];
  if (repo) git(process.env.INIT_CWD ?? '.', ['clone', '--bare', '--', repo, repository]);
  else await generateHistory(repository, { tags: 150, crds: 8, sections: 16 });
  const context = { repository, data, project, scratch, cli, from: '', to: '', ...options };
  if (options.only.every((part) => WITH_OWN_STORES.includes(part))) return context;
  runNode([cli, 'add', repository], data);
  const { releases } = await loadHistory(await openServices(data), project);
  const full = releases
    .filter(({ prerelease, definitions }) => !prerelease && definitions.length)
    .map(({ tag }) => tag);
  const { from = full.at(-DEFAULT_DISTANCE) ?? full[0] ?? '', to = full.at(-1) ?? '' } = options;
  return { ...context, from, to };
}

async function bench(repo: string | undefined, options: Options): Promise<void> {
  if (!existsSync(cli)) throw new Error('Run `npm run build` first.');
  const scratch = mkdtempSync(join(tmpdir(), 'crdlog-bench-'));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  const context = await prepare(repo, options, scratch);
  console.log(
    `${repo ?? 'A generated history'}; Node ${process.version}; ${cpus().length} × ${cpus()[0]?.model}\n\n${HEADER}`,
  );
  for (const [name, load] of Object.entries(PARTS)) {
    if (!options.only.includes(name)) continue;
    const rows = await (await load()).measure(context);
    console.log(rows.map(formatRow).join('\n'));
    if (!rows.every(holds)) process.exitCode = 1;
  }
}

await new Command('npm run bench --')
  .description('Measures each figure beside its baseline, and exits 1 if one is past its limit.')
  .argument('[repo]', 'a git URL, path or bundle (default: a generated history)')
  .option('--from <tag>', 'the older release to compare')
  .option('--to <tag>', 'the newer one (default: the latest)')
  .addOption(new Option('--only <parts...>', 'what to measure').choices(Object.keys(PARTS)).default(Object.keys(PARTS)))
  .option('--projects <count>', 'the projects in the crowded store of load', Number, 5000)
  .option('--kills <count>', 'how often faults kills a process', Number, 200)
  .action(bench)
  .parseAsync();
