import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { decodeText } from '../base/decode';
import { UserError } from '../base/error';
import type { ReadOptions } from '../history/types';
import type { Config } from '../report/config/types';
import { overlay } from '../snapshot/globs';

const CONFIG_NAMES = ['.crdlog.yaml', '.crdlog.yml'];

export interface ConfigSource {
  /** A file to read, or false to read none. */
  config?: string | false;
  repo?: string;
}

/** A folder and those above it, as far as the top of its working tree. Outside of one, the folder alone. */
function foldersToTop(folder: string): string[] {
  const folders = [folder];
  for (let here = folder; !existsSync(join(here, '.git')); folders.push(here)) {
    if (!existsSync(here) || resolve(here) === resolve(here, '..')) return [folder];
    here = join(here, '..');
  }
  return folders;
}

/** The named file, else the nearest one in the repository or, without a repository, from this folder up. */
export async function loadConfig({ config, repo = '.' }: ConfigSource): Promise<Config> {
  const file =
    config ??
    foldersToTop(repo)
      .flatMap((folder) => CONFIG_NAMES.map((name) => join(folder, name)))
      .find((path) => existsSync(path));
  if (!file) return {};
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    throw new UserError(`Cannot read the configuration ${file} (${error.code}). Check the path, or pass --no-config.`);
  });
  const { parseConfig } = await import('../report/config/parse');
  return parseConfig(file, decodeText(bytes));
}

/** Each kind of glob from the flags, else from the configuration. */
export const effectiveGlobs = ({ include, exclude, tags }: Config, flags?: Partial<ReadOptions>): ReadOptions =>
  overlay({ include, exclude, tags }, flags);
