import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { UserError } from '../../base/error';
import { withoutCredentials } from '../address';

export interface GitOptions {
  /** The repository's folder. */
  cwd: string;
  input?: string;
  /** Passed in the environment, where other users cannot read it as they can a command line. */
  config?: Record<string, string>;
  env?: Record<string, string>;
}

/** Git ran and said no. The message is its own, without credentials. */
export class GitError extends Error {}

export const gitTimeLimitSeconds = (): number => Number(process.env.CRDLOG_GIT_TIMEOUT) || 600;

/** A hook sets these for its own repository. */
const INHERITED =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|NAMESPACE|PREFIX|TRACE\w*|CURL_VERBOSE)$/;

function environment({ cwd, config, env }: GitOptions): NodeJS.ProcessEnv {
  const settings = Object.entries({
    'core.fsmonitor': 'false',
    'gc.auto': '0',
    'maintenance.auto': 'false',
    // `explicit` guards against a bare repository that one has walked into. This one was named, or is our own cache.
    ...(!process.cwd().startsWith(cwd) && { 'safe.bareRepository': 'all' }),
    ...config,
  });
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const result: NodeJS.ProcessEnv = {
    ...process.env,
    ...env,
    GIT_ALLOW_PROTOCOL: 'https:http:ssh:git:file',
    GIT_TERMINAL_PROMPT: '0',
    GIT_ASKPASS: '',
    SSH_ASKPASS_REQUIRE: 'never',
    GCM_INTERACTIVE: 'never',
    LC_ALL: 'C',
    GIT_CONFIG_COUNT: String(first + settings.length),
  };
  for (const name of Object.keys(result)) if (INHERITED.test(name)) delete result[name];
  settings.forEach(([key, value], i) => {
    result[`GIT_CONFIG_KEY_${first + i}`] = key;
    result[`GIT_CONFIG_VALUE_${first + i}`] = value;
  });
  return result;
}

/** In a session of its own: it has no terminal for ssh to prompt on, and its helpers can be ended with it. */
export const spawnGit = (args: string[], options: GitOptions): ChildProcessWithoutNullStreams =>
  spawn('git', ['-C', options.cwd, ...args], { env: environment(options), detached: process.platform !== 'win32' });

export function endGit(child: ChildProcessWithoutNullStreams): void {
  if (!child.pid || child.exitCode !== null) return;
  try {
    process.kill(-child.pid);
  } catch {
    child.kill();
  }
}

export const startFailure = (error: NodeJS.ErrnoException): Error =>
  error.code === 'ENOENT'
    ? new UserError('The git program was not found. Install git 2.31 or later.', 'unavailable')
    : error;

/** Runs git to its end or to the time limit, and gives its output. */
export function git(args: string[], options: GitOptions): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawnGit(args, options);
    const output: Buffer[] = [];
    let errors = '';
    const stop = (reason: unknown): void => {
      endGit(child);
      finish();
      reject(reason);
    };
    const seconds = gitTimeLimitSeconds();
    const late = `git did not finish within ${seconds} seconds (CRDLOG_GIT_TIMEOUT sets the limit)`;
    const timer = setTimeout(() => stop(new GitError(late)), seconds * 1000);
    // The terminal's Ctrl-C does not reach another session. Unless something else handles the signal, it still ends us.
    const onSignal = (signal: NodeJS.Signals): void => {
      endGit(child);
      finish();
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    };
    const finish = (): void => {
      clearTimeout(timer);
      process.off('SIGINT', onSignal).off('SIGTERM', onSignal);
    };
    process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
    child.stdout.on('data', (chunk: Buffer) => output.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => {
      errors = (errors + chunk).slice(-4000);
    });
    child.on('error', (error) => stop(startFailure(error)));
    child.on('close', (status) => {
      finish();
      if (status === 0) resolve(Buffer.concat(output).toString());
      else
        reject(
          new GitError(
            withoutCredentials(errors)
              .replace(/^(?:fatal|error): /gm, '')
              .trim()
              .replace(/\s+/g, ' '),
          ),
        );
    });
    // Git may exit before it has read everything; its status says why.
    child.stdin.on('error', () => {}).end(options.input);
  });
}
