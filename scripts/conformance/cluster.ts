import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { NEWEST_MINOR } from '../../lib/admission/kubernetes';
import { UserError } from '../../lib/base/error';
import { PACKAGE_ROOT } from '../../lib/package';
import type { Programs } from './programs';

const START_LIMIT_MS = 120_000;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A throwaway etcd and kube-apiserver on loopback. */
export class Cluster {
  readonly #folder = mkdtempSync(join(tmpdir(), 'crdlog-conformance-'));
  readonly #processes: ChildProcess[] = [];
  readonly #token = randomUUID();
  readonly #log = join(this.#folder, 'log');

  constructor(
    readonly programs: Programs,
    readonly minor = NEWEST_MINOR,
  ) {}

  /** Answers with the environment through which the tests reach the server. */
  async start(): Promise<Record<string, string>> {
    const port = await freePort();
    const etcd = await this.#startEtcd();
    this.#startApiserver(etcd, port);
    const server = `https://127.0.0.1:${port}`;
    const certificate = join(this.#folder, 'apiserver.crt');
    const kubeconfig = this.#write(
      'kubeconfig',
      JSON.stringify({
        'current-context': 'test',
        clusters: [{ name: 'test', cluster: { server, 'certificate-authority': certificate } }],
        users: [{ name: 'test', user: { token: this.#token } }],
        contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
      }),
    );
    await this.#ready(kubeconfig);
    return {
      CONFORMANCE_SERVER: server,
      CONFORMANCE_TOKEN: this.#token,
      CONFORMANCE_KUBECTL: this.programs.kubectl,
      CONFORMANCE_KUBECONFIG: kubeconfig,
      CONFORMANCE_ETCD: etcd,
      CONFORMANCE_FOLDER: this.#folder,
      CONFORMANCE_PATH: this.#linkPrograms(),
      NODE_EXTRA_CA_CERTS: certificate,
    };
  }

  stop(): void {
    for (const child of this.#processes) child.kill('SIGKILL');
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  /** A folder with the programs that printed commands call. */
  #linkPrograms(): string {
    const folder = join(this.#folder, 'bin');
    mkdirSync(folder);
    for (const [name, program] of Object.entries(this.programs)) symlinkSync(program, join(folder, name));
    const crdlog = `#!/bin/sh\nexec "${process.execPath}" "${join(PACKAGE_ROOT, 'dist/cli.js')}" "$@"\n`;
    writeFileSync(join(folder, 'crdlog'), crdlog, { mode: 0o755 });
    return folder;
  }

  #write(name: string, text: string): string {
    const file = join(this.#folder, name);
    writeFileSync(file, text);
    return file;
  }

  #run(program: string, flags: Record<string, string | number | boolean>): void {
    const log = openSync(this.#log, 'a');
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    this.#processes.push(spawn(program, args, { stdio: ['ignore', log, log] }));
  }

  async #startEtcd(): Promise<string> {
    const clients = `http://127.0.0.1:${await freePort()}`;
    const peers = `http://127.0.0.1:${await freePort()}`;
    this.#run(this.programs.etcd, {
      'data-dir': join(this.#folder, 'etcd'),
      'unsafe-no-fsync': true,
      'log-level': 'error',
      'listen-client-urls': clients,
      'advertise-client-urls': clients,
      'listen-peer-urls': peers,
      'initial-advertise-peer-urls': peers,
      'initial-cluster': `default=${peers}`,
    });
    return clients;
  }

  #startApiserver(etcd: string, port: number): void {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const key = this.#write('accounts.key', privateKey.export({ type: 'pkcs1', format: 'pem' }).toString());
    this.#run(this.programs.apiserver, {
      'etcd-servers': etcd,
      'cert-dir': this.#folder,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': port,
      'endpoint-reconciler-type': 'none',
      'service-cluster-ip-range': '10.0.0.0/24',
      'token-auth-file': this.#write('tokens.csv', `${this.#token},test,1,system:masters\n`),
      'authorization-mode': 'RBAC',
      ...(this.minor >= 18 && { 'enable-priority-and-fairness': false }),
      ...(this.minor < 20 && { 'insecure-port': 0 }),
      'service-account-key-file': key,
      'service-account-signing-key-file': key,
      'service-account-issuer': 'https://127.0.0.1',
    });
  }

  async #ready(kubeconfig: string): Promise<void> {
    const deadline = Date.now() + START_LIMIT_MS;
    const probe = ['--kubeconfig', kubeconfig, 'get', '--raw', '/api/v1/namespaces/default'];
    while (Date.now() < deadline && this.#processes.every(({ exitCode }) => exitCode === null)) {
      if (await promisify(execFile)(this.programs.kubectl, probe).then(Boolean, () => false)) return;
      await sleep(500);
    }
    const lastLines = readFileSync(this.#log, 'utf8').split('\n').slice(-20).join('\n');
    throw new UserError(`The API server did not start. Its log ends:\n${lastLines}`, 'unavailable');
  }
}
