import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import { globSync } from 'tinyglobby';
import which from 'which';
import { UserError } from '../../lib/base/error';

/** PostgreSQL refuses to run as root, so there it runs as nobody, who cannot read root's home. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
const START_MS = 60_000;

/** The folder of PostgreSQL's programs: from PATH, then Debian's package, then conda-forge. */
function findPostgres(): string {
  const cache = NOBODY ? tmpdir() : (process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'));
  const prefix = join(cache, 'crdlog-postgresql');
  const debian = globSync('*/bin/initdb', { cwd: '/usr/lib/postgresql', absolute: true });
  const initdb = which.sync('initdb', { nothrow: true }) ?? debian.sort().at(-1);
  if (initdb) return dirname(initdb);
  if (!existsSync(join(prefix, 'bin/initdb'))) {
    if (!which.sync('micromamba', { nothrow: true }))
      throw new UserError(
        'These tests need PostgreSQL. Install it, or micromamba to have it fetched from conda-forge.',
      );
    execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'postgresql'], {
      stdio: 'inherit',
    });
  }
  return join(prefix, 'bin');
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** A throwaway PostgreSQL server on loopback. */
export class Postgres {
  private server?: ChildProcess;
  private databases = 0;

  private constructor(
    private readonly programs: string,
    private readonly folder: string,
    private readonly port: number,
  ) {}

  static async create(): Promise<Postgres> {
    const [programs, folder] = [findPostgres(), mkdtempSync(join(tmpdir(), 'crdlog-postgres-'))];
    if (NOBODY) chownSync(folder, NOBODY.uid, NOBODY.gid);
    const options = ['-D', folder, '-U', 'crdlog', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
    execFileSync(join(programs, 'initdb'), options, { ...NOBODY, cwd: folder });
    const postgres = new Postgres(programs, folder, await freePort());
    process.on('exit', () => postgres.server?.kill('SIGQUIT'));
    await postgres.start();
    return postgres;
  }

  /** Waits until it answers. After a crash it will not start until the old server's processes are gone. */
  async start(): Promise<void> {
    const { folder, port } = this;
    // Without fsync a commit still survives the end of any process, though not that of the machine.
    const options = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F'];
    for (const deadline = Date.now() + START_MS; ; await setTimeout(50)) {
      if (!this.isRunning())
        this.server = spawn(join(this.programs, 'postgres'), options, { ...NOBODY, cwd: folder, stdio: 'ignore' });
      try {
        return await this.run('SELECT 1');
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  }

  /** Gives the URL of a new, empty database. */
  async newDatabase(): Promise<string> {
    const name = `store${++this.databases}`;
    await this.run(`CREATE DATABASE ${name}`);
    return this.urlOf(name);
  }

  async kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    if (this.server && this.isRunning() && this.server.kill(signal)) await once(this.server, 'exit');
  }

  async remove(): Promise<void> {
    await this.kill('SIGQUIT');
    rmSync(this.folder, { recursive: true, force: true });
  }

  private isRunning(): boolean {
    return this.server?.exitCode === null && this.server.signalCode === null;
  }

  private urlOf(database: string): string {
    return `postgres://crdlog@127.0.0.1:${this.port}/${database}`;
  }

  private async run(statement: string): Promise<void> {
    const client = new pg.Client(this.urlOf('postgres')).on('error', () => {});
    try {
      await client.connect();
      await client.query(statement);
    } finally {
      await client.end();
    }
  }
}
