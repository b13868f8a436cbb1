import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { glob } from 'tinyglobby';
import { UserError } from '../base/error';
import { toJson } from '../base/json';
import { memoiseObject } from '../base/memo';
import { code } from '../base/prose';
import { knownRemote } from '../base/remote';
import { type DataWriter, PACKED, PROJECTS_FILE, writeHistory } from '../client/exported';
import type { IndexedHistory } from '../history/fields';
import { links } from '../history/links';
import { summariseProject } from '../history/project-summary';
import { PACKAGE_ROOT } from '../package';
import { renderBadge } from './badge';
import type { Services } from './context';
import { renderFeed } from './feed';
import { storeArchive } from './queries';

export interface ExportOptions {
  folder: string;
  /** Every project when empty. */
  names?: string[];
  /** Where the site will be served. Only feeds need it, since their links should be absolute. */
  baseUrl?: string;
  onProgress?: (line: string) => void;
}

export interface ExportResult {
  projects: string[];
  files: number;
  bytes: number;
}

/** Marks a folder as one whose `OWN_FOLDERS` an export may clear. */
const MARKER = 'crdlog-export.txt';
const OWN_FOLDERS = ['app', 'assets', 'data', 'p'];
/** A feed's ids must be absolute even where the site's address is unknown. Its links are then made relative. */
const UNKNOWN_ROOT = 'https://crdlog.invalid/';
const BUILT_FOLDERS = ['dist/site', 'public'];

class SiteWriter implements DataWriter {
  readonly sizes = new Map<string, number>();

  constructor(private readonly folder: string) {}

  readonly save = async (file: string, content: string | Buffer): Promise<void> => {
    if (this.sizes.has(file)) return;
    this.sizes.set(file, Buffer.byteLength(content));
    await mkdir(dirname(join(this.folder, file)), { recursive: true });
    await writeFile(join(this.folder, file), content);
  };

  private async saveJson(file: string, text: string): Promise<void> {
    if (!this.sizes.has(file)) await this.save(file, file.endsWith(PACKED) ? gzipSync(text) : text);
  }

  readonly write = (file: string, value: object): Promise<void> => this.saveJson(file, toJson(value));

  readonly put = memoiseObject(async (value: object): Promise<string> => {
    const text = toJson(value);
    const file = `data/objects/${createHash('sha256').update(text).digest('hex').slice(0, 24)}${PACKED}`;
    await this.saveJson(file, text);
    return file;
  });

  async removeLeftovers(): Promise<void> {
    const files = await glob(
      OWN_FOLDERS.map((name) => `${name}/**`),
      { cwd: this.folder, followSymbolicLinks: false },
    );
    for (const file of files) if (!this.sizes.has(file)) await rm(join(this.folder, file));
  }
}

async function builtFiles(): Promise<{ file: string; source: string }[]> {
  if (!existsSync(join(PACKAGE_ROOT, 'dist/site/index.html')))
    throw new UserError(`The site's pages are not built. Run ${code('npm run build')} first.`, 'unavailable');
  const lists = BUILT_FOLDERS.map(async (name) => {
    const cwd = join(PACKAGE_ROOT, name);
    return (await glob('**', { cwd, dot: true })).map((file) => ({ file, source: join(cwd, file) }));
  });
  return (await Promise.all(lists)).flat();
}

function checkFolder(folder: string, files: string[]): void {
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new UserError(`${code(folder)} is a file. Name a folder for the site.`);
  const taken = [...OWN_FOLDERS, ...files].find((name) => !name.startsWith('.') && existsSync(join(folder, name)));
  if (taken && !existsSync(join(folder, MARKER)))
    throw new UserError(
      `${code(join(folder, taken))} is not from an earlier export and would be overwritten. Choose another folder.`,
    );
}

function siteRoot(baseUrl: string | undefined): string {
  if (baseUrl === undefined) return UNKNOWN_ROOT;
  const url = URL.parse(baseUrl.replace(/\/*$/, '/'));
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname;
  throw new UserError(`${code(baseUrl)} is no base URL. Give a whole one, such as https://example.github.io/widgets/.`);
}

/** A path on the exporting machine means nothing to readers and is none of their business. */
function withoutLocalPath(history: IndexedHistory): IndexedHistory {
  const isRemote = knownRemote(history.project.source) !== undefined;
  return isRemote ? history : { ...history, project: { ...history.project, source: '', alternatives: [] } };
}

/** Writes a static site that works from any base path. An earlier export in the folder is brought up to date. */
export async function exportSite(
  services: Services,
  { folder, names = [], baseUrl, onProgress }: ExportOptions,
): Promise<ExportResult> {
  const root = siteRoot(baseUrl);
  const archive = storeArchive(services);
  const projects = names.length ? [...new Set(names)] : (await archive.projects()).map(({ name }) => name);
  if (!projects.length) throw new UserError(`There is no project to export. Run ${code('crdlog add REPO')} first.`);
  const histories = (await Promise.all(projects.map((name) => archive.history(name)))).map(withoutLocalPath);
  const built = await builtFiles();
  checkFolder(
    folder,
    built.map(({ file }) => file),
  );

  const site = new SiteWriter(folder);
  await site.save(MARKER, `Written by crdlog export, which replaces everything in: ${OWN_FOLDERS.join(', ')}.\n`);
  for (const history of histories) {
    const { name } = history.project;
    await writeHistory(history, site, (tag) => onProgress?.(`Writing ${name} ${tag}`));
    const addresses = { self: root + links.feed(name).slice(1), page: (href: string) => `${root}#${href}` };
    const feed = await renderFeed(history, addresses);
    await site.save(`p/${name}/feed.xml`, feed.replaceAll(`href="${UNKNOWN_ROOT}`, 'href="../../'));
    await site.save(`p/${name}/badge.svg`, renderBadge(history.releases));
  }
  await site.write(PROJECTS_FILE, histories.map(summariseProject));
  for (const { file, source } of built) await site.save(file, await readFile(source));
  await site.removeLeftovers();
  return { projects, files: site.sizes.size, bytes: [...site.sizes.values()].reduce((sum, size) => sum + size, 0) };
}
