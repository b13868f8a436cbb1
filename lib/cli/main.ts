import { CommanderError } from 'commander';
import { fullMessage, isUserError } from '../base/error';
import { EXIT, printError, style } from './output';
import { createProgram } from './program';

function reportFailure(error: unknown): void {
  // Commander has printed its message, its help or the version by now.
  if (error instanceof CommanderError && error.exitCode === 0) return;
  process.exitCode = EXIT.failed;
  if (error instanceof CommanderError) return;
  const isSystemError = error instanceof Error && 'syscall' in error;
  const detail =
    isUserError(error) || isSystemError ? fullMessage(error) : error instanceof Error ? error.stack : error;
  printError(`${style.red('error:')} ${detail}`);
}

/** The process ends by itself and never through process.exit, which would cut off output that a pipe has yet to take. */
export async function main(args: string[]): Promise<void> {
  // Node's own code for a crash is 1, which would read as "something breaks".
  process.on('uncaughtException', (error) => {
    // Under `serve`, Next listens too: it logs what a request threw, and the server goes on.
    if (process.listenerCount('uncaughtException') > 1) return;
    reportFailure(error);
    process.exit();
  });

  // Node's own listener adds a process id, and advice on tracing.
  process
    .removeAllListeners('warning')
    .on('warning', ({ message }) => printError(`${style.yellow('warning:')} ${message}`));

  // A reader such as `head` may leave early. The exit code still tells the verdict.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

  try {
    const program = await createProgram(args[0]);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    reportFailure(error);
  }
}
