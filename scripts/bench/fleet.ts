import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';

const RESTART_MS = 200;

/** A crdlog process that is started again whenever it ends, as a container would be. */
export class Supervised {
  private child?: ChildProcess;
  private isWanted = true;
  private hasStarted = false;
  private readonly supervising: Promise<void>;
  /** What it wrote to standard error each time that it ended by itself after it had started. */
  readonly crashes: string[] = [];

  constructor(args: string[], env: Record<string, string>) {
    this.supervising = this.supervise(args, env);
    process.on('exit', () => this.child?.kill('SIGKILL'));
  }

  /** Whether it has said that it is running. */
  get isUp(): boolean {
    return this.hasStarted;
  }

  async kill(): Promise<void> {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
  }

  stop(): Promise<void> {
    this.isWanted = false;
    this.child?.kill('SIGTERM');
    return this.supervising;
  }

  private async supervise(args: string[], env: Record<string, string>): Promise<void> {
    for (; this.isWanted; await setTimeout(RESTART_MS)) {
      const child = spawn(process.execPath, args, { env: { ...process.env, ...env } });
      let errors = '';
      this.child = child;
      child.stderr.on('data', (chunk) => {
        errors += chunk;
      });
      child.stdout.on('data', () => {
        this.hasStarted = true;
      });
      const [, signal] = await once(child, 'exit');
      if (this.hasStarted && this.isWanted && signal !== 'SIGKILL') this.crashes.push(errors);
      this.hasStarted = false;
    }
  }
}
