import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { toYaml } from '../../../crd/yaml';

/** Paths to text or bytes, or to a manifest or a list of them, which are written as YAML. */
export type Files = Record<string, string | Uint8Array | object>;

/** Among files, a symbolic link. */
export class Link {
  constructor(readonly target: string) {}
}

const folders: string[] = [];
const removeFolders = () => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
};
process.once('exit', removeFolders);

/** A new folder that is removed when the process ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'crdlog-test-'));
  folders.push(folder);
  return folder;
}

export function writeFiles(folder: string, files: Files): string {
  for (const [file, content] of Object.entries(files)) {
    const raw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    if (content instanceof Link) symlinkSync(content.target, join(folder, file));
    else writeFileSync(join(folder, file), raw ? content : [content].flat().map(toYaml).join('---\n'));
  }
  return folder;
}

export interface TestRepository {
  path: string;
  git(...args: string[]): string;
  /** Makes `files` the whole working tree, commits it a day after the last release, and tags it. */
  release(tag: string, files: Files): void;
}

/** A real git repository in a folder called `name`, with one commit for each tag in `releases`. */
export function createRepository(releases: Record<string, Files> = {}, name = 'widgets'): TestRepository {
  const path = join(temporaryFolder(), name);
  let day = 0;
  const git = (...args: string[]) => {
    const date = new Date(Date.UTC(2024, 0, day)).toISOString();
    const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgSign=false', 'tag.gpgSign=false'];
    const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const options = settings.flatMap((setting) => ['-c', setting]);
    return execFileSync('git', [...options, ...args], { cwd: path, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  };
  const release = (tag: string, files: Files) => {
    day++;
    for (const entry of readdirSync(path)) if (entry !== '.git') rmSync(join(path, entry), { recursive: true });
    writeFiles(path, files);
    git('add', '-A');
    git('commit', '--allow-empty', '-qm', `Release ${tag}`);
    git('tag', '-f', tag);
  };
  mkdirSync(path);
  git('init', '-q', '-b', 'main');
  for (const [tag, files] of Object.entries(releases)) release(tag, files);
  return { path, git, release };
}
