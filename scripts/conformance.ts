import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { isUserError } from '../lib/base/error';
import { Cluster } from './conformance/cluster';
import { findPrograms, KUBERNETES } from './conformance/programs';

const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

async function run(
  filters: string[],
  options: Record<'objects' | 'crds' | 'kubernetes' | 'seed', string>,
): Promise<void> {
  const programs = findPrograms();
  const version = execFileSync(programs.apiserver, ['--version'], { encoding: 'utf8' }).trim();
  console.error(`Testing against ${version}, with seed ${options.seed}.`);
  if (!version.includes(`v${KUBERNETES}.`)) console.error(`The model follows ${KUBERNETES}, so expect differences.`);

  const cluster = new Cluster(programs);
  process.on('exit', () => cluster.stop());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));
  const env = {
    ...process.env,
    ...(await cluster.start()),
    CONFORMANCE_OBJECTS: options.objects,
    CONFORMANCE_CRDS: options.crds,
    CONFORMANCE_KUBERNETES: options.kubernetes,
    CONFORMANCE_SEED: options.seed,
  };
  const vitest = [fromHere('../node_modules/vitest/vitest.mjs'), 'run', '-c', fromHere('conformance/vitest.config.ts')];
  const [status] = await once(spawn(process.execPath, [...vitest, ...filters], { env, stdio: 'inherit' }), 'exit');
  process.exit(status ?? 1);
}

await new Command('npm run test:conformance --')
  .description('Holds the admission model, the verdicts and the advice to a real API server.')
  .argument('[filter...]', 'run only the test files whose names contain this')
  .option('--objects <count>', 'generated objects for the differential test', '1500')
  .option('--crds <count>', 'generated CRDs for each server that judges CRDs', '500')
  .option('--kubernetes <versions>', 'the servers that judge CRDs', `1.21,1.31,${KUBERNETES}`)
  .option('--seed <number>', 'seed of the generated schemas and objects', '1')
  .action(run)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(isUserError(error) ? error.message : error);
    process.exit(2);
  });
