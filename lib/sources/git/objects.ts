import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { UserError } from '../../base/error';
import { LIMITS } from '../../base/limits';
import { endGit, gitTimeLimitSeconds, spawnGit, startFailure } from './run';

export type GitObject = Buffer | 'missing' | 'too-large';

/** Reads objects through one `git cat-file`, which answers in the order asked. */
export class ObjectReader {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly waiting: { take(object: GitObject): void; reject(error: Error): void }[] = [];
  private readonly watchdog: NodeJS.Timeout;
  private header = '';
  /** Holds each object in turn. A buffer for each would have V8 collect the whole heap many times a second. */
  private room = Buffer.alloc(0);
  /** The object that is arriving. `left` counts its closing line end too. */
  private body?: { bytes?: Buffer; left: number };
  private failure?: Error;
  /** Settles once git has ended. */
  readonly ended: Promise<void>;

  constructor(cwd: string) {
    this.child = spawnGit(['cat-file', '--batch'], { cwd });
    const stopped = new UserError('Git stopped while reading the repository. Check it with `git fsck`.', 'unavailable');
    this.watchdog = setTimeout(() => this.waiting.length && this.fail(stopped), gitTimeLimitSeconds() * 1000).unref();
    this.child.stdout.on('data', (chunk: Buffer) => this.receive(chunk));
    this.child.stderr.resume();
    this.child.stdin.on('error', () => this.fail(stopped));
    this.child.on('error', (error) => this.fail(startFailure(error)));
    this.child.on('close', () => this.fail(stopped));
    this.ended = new Promise((resolve) => this.child.on('close', () => resolve()));
  }

  /** `id` is a hexadecimal object id, optionally followed by `^{tree}`. */
  read(id: string): Promise<GitObject> {
    return this.borrow(id, (object) => (typeof object === 'string' ? object : Buffer.from(object)));
  }

  /** As `read`, but the bytes last only until `use` returns. */
  borrow<T>(id: string, use: (object: GitObject) => T): Promise<T> {
    if (this.failure) return Promise.reject(this.failure);
    this.watchdog.refresh();
    const { stdin } = this.child;
    // Those asked for together go in one write, since each wakes git.
    stdin.cork();
    stdin.write(`${id}\n`);
    process.nextTick(() => stdin.uncork());
    return new Promise((resolve, reject) => {
      const used = async (object: GitObject): Promise<T> => use(object);
      this.waiting.push({ take: (object) => resolve(used(object)), reject });
    });
  }

  close(): void {
    this.fail(new Error('The repository was closed.'));
  }

  private fail(error: Error): void {
    this.failure ??= error;
    clearTimeout(this.watchdog);
    endGit(this.child);
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
  }

  private receive(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; )
      at = this.body ? this.receiveBody(this.body, chunk, at) : this.receiveHeader(chunk, at);
  }

  private receiveHeader(chunk: Buffer, at: number): number {
    const end = chunk.indexOf(10, at);
    this.header += chunk.toString('latin1', at, end === -1 ? undefined : end);
    if (end === -1) return chunk.length;
    const size = Number(this.header.split(' ')[2]);
    this.header = '';
    if (Number.isNaN(size)) this.waiting.shift()?.take('missing');
    else this.body = { bytes: size > LIMITS.fileBytes ? undefined : this.roomFor(size), left: size + 1 };
    return end + 1;
  }

  private roomFor(size: number): Buffer {
    if (size > this.room.length) this.room = Buffer.allocUnsafe(2 * size);
    return this.room.subarray(0, size);
  }

  private receiveBody(body: NonNullable<ObjectReader['body']>, chunk: Buffer, at: number): number {
    const end = Math.min(chunk.length, at + body.left);
    if (body.bytes) chunk.copy(body.bytes, body.bytes.length + 1 - body.left, at, end);
    body.left -= end - at;
    if (body.left === 0) {
      this.body = undefined;
      this.waiting.shift()?.take(body.bytes ?? 'too-large');
      this.watchdog.refresh();
    }
    return end;
  }
}
