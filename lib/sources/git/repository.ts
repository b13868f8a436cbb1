import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../base/error';
import { LIMITS } from '../../base/limits';
import type { Tag } from '../../snapshot/series';
import type { Address } from '../address';
import { cloneFolder } from '../caches';
import type { SourceOptions } from '../source';
import { GitError, type GitOptions, git, gitTimeLimitSeconds } from './run';

/** The top of the working tree that a folder lies in, or the folder of a bare repository. */
export async function repositoryRoot(folder: string): Promise<{ root: string; bare: boolean }> {
  try {
    const [bare, gitDir = '', up = ''] = (
      await git(['rev-parse', '--is-inside-work-tree', '--absolute-git-dir', '--show-cdup'], { cwd: folder })
    ).split('\n');
    return bare === 'true'
      ? { root: join(folder, up).replace(/(?<=.)[/\\]$/, ''), bare: false }
      : { root: gitDir, bare: true };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (!/not a git repository/.test(error.message))
      throw new UserError(`Cannot read ${folder}: ${error.message}`, 'unavailable');
    throw new UserError(`${folder} is not a git repository. To compare two folders, use \`crdlog diff OLD NEW\`.`);
  }
}

/** A local repository read where it is, or a bare cache of a remote or a bundle. */
export class Repository {
  readonly folder: string;
  readonly isBlobless: boolean;

  constructor(
    readonly address: Address,
    private readonly options: SourceOptions,
  ) {
    this.folder = address.kind === 'folder' ? address.location : cloneFolder(options.folder, address.source);
    this.isBlobless = address.kind === 'remote';
  }

  async run(args: string[], options: Partial<GitOptions> = {}): Promise<string> {
    try {
      return await git(args, { cwd: this.folder, ...options });
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      if (error.message.includes('unadvertised object'))
        throw new UserError(
          `${this.address.source} leaves files out of a clone, and then will not send them. Set \`uploadpack.allowAnySHA1InWant\` on its server, or add a clone of it.`,
          'unavailable',
        );
      const advice =
        this.address.kind === 'remote'
          ? 'Check the address and your network. A private repository needs credentials that git can use without asking. A chart is named as helm+https://HOST/PATH/CHART.'
          : 'Check that it is there, and is a git repository or a bundle.';
      const reason = error.message.replace(/\.$/, '');
      throw new UserError(`Cannot reach ${this.address.source}: ${reason}. ${advice}`, 'unavailable');
    }
  }

  /** The remote is configured for one command only: its URL is never written down, and reading never fetches. */
  private get remote(): Record<string, string> {
    return {
      'remote.origin.url': this.address.location,
      ...(this.isBlobless && { 'remote.origin.promisor': 'true', 'remote.origin.partialclonefilter': 'blob:none' }),
      // One pack arrives whole or not at all, which loose objects do not.
      'fetch.unpackLimit': '1',
      // On a hosted server, a redirect could lead away from the allowed hosts.
      'http.followRedirects': this.options.allowedHosts ? 'false' : 'initial',
      // Ends a transfer that hangs even if this process is no longer there to.
      'http.lowSpeedLimit': '1',
      'http.lowSpeedTime': String(Math.min(120, Math.ceil(gitTimeLimitSeconds()) + 1)),
    };
  }

  private fetch(args: string[], { input, config }: Partial<GitOptions> = {}): Promise<string> {
    const flags = ['--quiet', '--no-tags', '--no-write-fetch-head', '--recurse-submodules=no'];
    const filter = this.isBlobless ? ['--filter=blob:none'] : [];
    // From a plain file server, git would start a fetch for the first object that it lacks, which starts one too, without end.
    const env = { GIT_NO_LAZY_FETCH: '1' };
    return this.run(['fetch', ...flags, ...filter, ...args], { input, env, config: { ...this.remote, ...config } });
  }

  private async create(): Promise<void> {
    const cwd = `${this.folder}.new`;
    await rm(cwd, { recursive: true, force: true });
    await mkdir(cwd, { recursive: true });
    try {
      // Git fetches only between repositories that use the same hash, which the length of an id shows.
      const refs = await this.run(['ls-remote', '--tags', '--heads', 'origin'], { cwd, config: this.remote });
      const format = /^\w{64}\s/.test(refs) ? 'sha256' : 'sha1';
      await git(['init', '--quiet', '--bare', '--template=', `--object-format=${format}`], { cwd });
      await rename(cwd, this.folder);
    } finally {
      await rm(cwd, { recursive: true, force: true });
    }
  }

  /** Brings the cache up to date. Only the holder of the repository's lease may call it. */
  async update(branches = false): Promise<void> {
    if (this.address.kind === 'folder') return;
    if (!existsSync(this.folder)) await this.create();
    // Left by a git that was killed.
    for (const file of await readdir(this.folder, { recursive: true }))
      if (file.endsWith('.lock')) await rm(join(this.folder, file), { force: true });
    const refs = ['+refs/tags/*:refs/tags/*', ...(branches ? ['+refs/heads/*:refs/heads/*'] : [])];
    await this.fetch(['--prune', 'origin', ...refs]);
    if (branches && this.address.kind === 'remote')
      await this.fetch(['origin', '+HEAD:refs/remotes/origin/HEAD']).catch(() => {});
  }

  async missingAmong(ids: string[]): Promise<string[]> {
    const answers = await this.run(['cat-file', '--batch-check', '--buffer'], { input: `${ids.join('\n')}\n` });
    return answers.match(/^\w+(?= missing$)/gm) ?? [];
  }

  /** Fetches, in one request, those of the blobs that a blobless clone lacks. */
  async fetchBlobs(ids: string[]): Promise<void> {
    const missing = this.isBlobless && ids.length > 0 ? await this.missingAmong(ids) : [];
    const config = { 'fetch.negotiationAlgorithm': 'noop' };
    if (missing.length > 0) await this.fetch(['--stdin', 'origin'], { input: `${missing.join('\n')}\n`, config });
  }

  async tags(): Promise<Tag[]> {
    const fields = '%(refname:strip=2) %(creatordate:unix) %(objecttype) %(objectname) %(*objecttype) %(*objectname)';
    const listed = await this.run(['for-each-ref', `--count=${LIMITS.tags + 1}`, `--format=${fields}`, 'refs/tags']);
    const lines = listed.split('\n').filter(Boolean);
    if (lines.length > LIMITS.tags)
      throw new UserError(`${this.address.source} has more tags than the limit of ${LIMITS.tags}.`);
    return lines.flatMap((line) => {
      const [tag = '', seconds, type, id = '', targetType, target] = line.split(' ');
      const date = new Date(Math.min(Number(seconds) || 0, 2 ** 37) * 1000).toISOString();
      return /^(?:commit|tag)$/.test(targetType || type || '') ? [{ tag, date, id: target || id }] : [];
    });
  }

  async isShallow(): Promise<boolean> {
    return (await this.run(['rev-parse', '--is-shallow-repository'])).trim() === 'true';
  }

  /** The commit that a ref names. It goes to git as input, where it cannot be an option. */
  async resolve(ref: string): Promise<string | undefined> {
    if (/\p{Cc}/u.test(ref)) return undefined;
    const name = this.address.kind === 'remote' ? ref.replace(/^HEAD/, 'origin/HEAD') : ref;
    const answer = await this.run(['cat-file', '--batch-check'], { input: `${name}^{commit}\n` }).catch(() => '');
    return /^([\da-f]+) commit \d+$/m.exec(answer)?.[1];
  }
}
