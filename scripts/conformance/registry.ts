import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import which from 'which';
import { UserError } from '../../lib/base/error';
import { freePort } from './postgres';
import { cacheFolder } from './programs';

const START_MS = 30_000;

/** The password `hunter2` of the user `user`, hashed with bcrypt. */
const HTPASSWD = 'user:$2b$04$crdlogcrdlogcrdlogcrdeYOUDTnf/evb/bzdFKjxNolD/G2hTEKO';

/** From PATH, or else from Debian's package. That is only unpacked, as installing it would start a service. */
function findRegistry(): string {
  const folder = cacheFolder('crdlog-tools/docker-registry');
  const program = which.sync('docker-registry', { nothrow: true }) ?? join(folder, 'usr/bin/docker-registry');
  if (existsSync(program)) return program;
  if (!which.sync('apt-get', { nothrow: true }))
    throw new UserError('These tests need the registry of the CNCF Distribution project, as docker-registry on PATH.');
  const run = (name: string, ...args: string[]): unknown => execFileSync(name, args, { cwd: folder, stdio: 'inherit' });
  mkdirSync(folder, { recursive: true });
  if (process.getuid?.() === 0) run('apt-get', 'update');
  run('apt-get', 'download', 'docker-registry');
  for (const file of readdirSync(folder)) if (file.endsWith('.deb')) run('dpkg-deb', '--extract', file, '.');
  return program;
}

/** A throwaway registry on loopback, which asks for the user `user` and the password `hunter2`. */
export async function startRegistry(): Promise<{ host: string; stop(): void }> {
  const [folder, host] = [mkdtempSync(join(tmpdir(), 'crdlog-registry-')), `127.0.0.1:${await freePort()}`];
  const config = {
    version: '0.1',
    storage: { filesystem: { rootdirectory: join(folder, 'data') } },
    http: { addr: host },
    auth: { htpasswd: { realm: 'test', path: join(folder, 'htpasswd') } },
  };
  writeFileSync(join(folder, 'htpasswd'), HTPASSWD);
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  const server = spawn(findRegistry(), ['serve', join(folder, 'config.json')], { stdio: 'ignore' });
  const stop = (): void => {
    server.kill();
    rmSync(folder, { recursive: true, force: true });
  };
  for (const end = Date.now() + START_MS; Date.now() < end && server.exitCode === null; await setTimeout(100))
    if (await fetch(`http://${host}/v2/`).catch(() => undefined)) return { host, stop };
  stop();
  throw new Error('The registry did not start.');
}
