import { execFileSync, spawnSync } from 'node:child_process';
import { PACKAGE_ROOT } from '../../lib/package';

export interface Run {
  seconds: number;
  /** Of the Node process with all its threads, and without git. */
  peakMib: number;
}

const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>process.stderr.write('peak '+process.resourceUsage().maxRSS))`;

/** Times a whole Node process. Exit code 1 only says that something breaks. */
export function runNode(args: string[], data = ''): Run {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], {
    cwd: PACKAGE_ROOT,
    env: { ...process.env, CRDLOG_DATA: data },
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0 && !(status === 1 && args[1] === 'diff')) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  return { seconds, peakMib: Number(/peak (\d+)$/.exec(stderr)?.[1]) / 1024 };
}

export const git = (folder: string, args: string[], input?: string): Buffer =>
  execFileSync('git', ['-C', folder, ...args], { input, maxBuffer: 2 ** 31 - 1, stdio: 'pipe' });

/** The middle of an odd number of rounds, by `figure`. */
export function medianRound<T>(round: (index: number) => T, figure: (result: T) => number, rounds = 3): T {
  const results = Array.from({ length: rounds }, (_, index) => round(index));
  return results.sort((a, b) => figure(a) - figure(b))[(rounds - 1) / 2] as T;
}
