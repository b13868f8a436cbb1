import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../package';

export const BUILT_CLI = join(PACKAGE_ROOT, 'dist/cli.js');

export interface RunOptions {
  /** Another copy of crdlog than this checkout's build. */
  cli?: string;
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
}

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** The developer's own settings must not reach a test. */
function cleanEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^(CRDLOG_|FORCE_COLOR$|PORT$|NODE_ENV$)/.test(name));
  return Object.fromEntries(kept) as NodeJS.ProcessEnv;
}

/** Runs the built CLI to its end. Give it `CRDLOG_DATA` if it may open the store. */
export function runCrdlog(args: string[], { cli = BUILT_CLI, cwd, env, input = '' }: RunOptions = {}): Outcome {
  const options = { cwd, input, env: { ...cleanEnvironment(), ...env }, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], options);
  return { code: status, stdout, stderr };
}

export interface TestServer {
  /** Without a slash at the end. */
  url: string;
  /** Its store's folder. */
  data: string;
  process: ChildProcess;
  /** Waits until the server has printed something that matches. */
  printed(pattern: RegExp): Promise<string>;
  /** Runs a command on the same store. */
  crdlog(...args: string[]): Outcome;
  /** Answers with the exit code. */
  stop(): Promise<number | null>;
}

/** Starts the built `crdlog serve` on a free loopback port, with a store of its own. */
export async function serveCrdlog(args: string[] = [], options: RunOptions = {}): Promise<TestServer> {
  const { cli = BUILT_CLI, cwd } = options;
  const data = mkdtempSync(join(tmpdir(), 'crdlog-serve-'));
  const env = { ...cleanEnvironment(), CRDLOG_DATA: data, ...options.env };
  const child = spawn(process.execPath, [cli, 'serve', '--port', '0', ...args], { cwd, env });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => {
      output += chunk;
      child.emit('output');
    });

  async function printed(pattern: RegExp): Promise<string> {
    for (;;) {
      const match = pattern.exec(output);
      if (match) return match[0];
      const hasEnded = await Promise.race([once(child, 'output').then(() => false), closed.then(() => true)]);
      if (hasEnded) throw new Error(`crdlog serve ended before it printed ${pattern}:\n${output}`);
    }
  }

  return {
    url: await printed(/http:\/\/127\.0\.0\.1:\d+(?=\s)/),
    data,
    process: child,
    printed,
    crdlog: (...command) => runCrdlog(command, { cli, cwd, env: { CRDLOG_DATA: env.CRDLOG_DATA } }),
    async stop() {
      child.kill('SIGTERM');
      const [code] = await closed;
      await rm(data, { recursive: true, force: true });
      return code;
    },
  };
}
