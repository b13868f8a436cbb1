import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../base/error';
import { LIMITS } from '../../base/limits';
import type { Tag } from '../../snapshot/series';
import type { Address } from './address';
import { GitError, git, gitTimeLimitSeconds } from './run';

export interface FetchOptions {
  /** False on a hosted server, where a redirect could lead away from the allowed hosts. */
  followRedirects?: boolean;
}

export const cacheFolder = (dataFolder: string, source: string): string =>
  join(dataFolder, 'git', `${createHash('sha256').update(source).digest('hex').slice(0, 24)}.git`);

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

  constructor(
    readonly address: Address,
    dataFolder: string,
    private readonly options: FetchOptions = {},
  ) {
    this.folder = address.kind === 'folder' ? address.location : cacheFolder(dataFolder, address.source);
  }

  private async run(args: string[], input?: string, config?: Record<string, string>): Promise<string> {
    try {
      return await git(args, { cwd: this.folder, input, config });
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const advice =
        this.address.kind === 'remote'
          ? 'Check the address and your network. A private repository needs credentials that git can use without asking.'
          : 'Check that it is there, and is a git repository or a bundle.';
      const reason = error.message.replace(/\.$/, '');
      throw new UserError(`Cannot reach ${this.address.source}: ${reason}. ${advice}`, 'unavailable');
    }
  }

  /** The remote is configured for one command only: its URL is never written down, and reading never fetches. */
  private fetch(args: string[], input?: string, config?: Record<string, string>): Promise<string> {
    const partial = this.address.kind === 'remote';
    const flags = ['--quiet', '--no-tags', '--no-write-fetch-head', '--recurse-submodules=no'];
    return this.run(['fetch', ...flags, ...(partial ? ['--filter=blob:none'] : []), ...args], input, {
      'remote.origin.url': this.address.location,
      ...(partial && { 'remote.origin.promisor': 'true', 'remote.origin.partialclonefilter': 'blob:none' }),
      // One pack arrives whole or not at all, which loose objects do not.
      'fetch.unpackLimit': '1',
      'http.followRedirects': this.options.followRedirects === false ? 'false' : 'initial',
      // Ends a transfer that hangs even if this process is no longer there to.
      'http.lowSpeedLimit': '1',
      'http.lowSpeedTime': String(Math.min(120, Math.ceil(gitTimeLimitSeconds()) + 1)),
      ...config,
    });
  }

  /** Brings the cache up to date. Only the holder of the repository's lease may call it. */
  async update(branches = false): Promise<void> {
    if (this.address.kind === 'folder') return;
    if (!existsSync(this.folder)) {
      const draft = `${this.folder}.new`;
      await rm(draft, { recursive: true, force: true });
      await mkdir(draft, { recursive: true });
      await git(['init', '--quiet', '--bare', '--template='], { cwd: draft });
      await rename(draft, this.folder);
    }
    // Left by a git that was killed.
    for (const file of await readdir(this.folder, { recursive: true }))
      if (file.endsWith('.lock')) await rm(join(this.folder, file), { force: true });
    const refs = ['+refs/tags/*:refs/tags/*', ...(branches ? ['+refs/heads/*:refs/heads/*'] : [])];
    await this.fetch(['--prune', 'origin', ...refs]);
    if (branches && this.address.kind === 'remote')
      await this.fetch(['origin', '+HEAD:refs/remotes/origin/HEAD']).catch(() => {});
  }

  /** Fetches, in one request, those of the blobs that a blobless clone lacks. */
  async fetchBlobs(ids: string[]): Promise<void> {
    if (this.address.kind !== 'remote' || ids.length === 0) return;
    const answers = await this.run(['cat-file', '--batch-check', '--buffer'], `${ids.join('\n')}\n`);
    const missing = answers.match(/^\w+(?= missing$)/gm);
    if (missing)
      await this.fetch(['--stdin', 'origin'], `${missing.join('\n')}\n`, { 'fetch.negotiationAlgorithm': 'noop' });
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
      return /^(?:commit|tag)$/.test(targetType || type || '') ? [{ tag, date, commit: target || id }] : [];
    });
  }

  async isShallow(): Promise<boolean> {
    return (await this.run(['rev-parse', '--is-shallow-repository'])).trim() === 'true';
  }

  /** The commit that a ref names. It goes to git as input, where it cannot be an option. */
  async resolve(ref: string): Promise<string | undefined> {
    if (/\p{Cc}/u.test(ref)) return undefined;
    const name = this.address.kind === 'remote' ? ref.replace(/^HEAD/, 'origin/HEAD') : ref;
    const answer = await this.run(['cat-file', '--batch-check'], `${name}^{commit}\n`).catch(() => '');
    return /^([\da-f]+) commit \d+$/m.exec(answer)?.[1];
  }

  /** The files of the working tree that are tracked or not ignored. */
  async workingFiles(): Promise<string[]> {
    const listed = await this.run(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
    return [...new Set(listed.split('\0').filter(Boolean))].sort();
  }

  /** The tracked files that may differ between a ref and the working tree. */
  async changedSince(ref: string): Promise<Set<string>> {
    const commit = await this.resolve(ref);
    return new Set(commit ? (await this.run(['diff-index', '-z', '--name-only', commit, '--'])).split('\0') : []);
  }
}
