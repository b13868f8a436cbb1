import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { git } from '../git/run';
import { type ExampleRelease, exampleReleases } from './releases';

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;

/** A commit and its tag in the language of `git fast-import`. */
export function importedCommit({ tag, date, files }: ExampleRelease, mark: number): string {
  const committer = `committer crdlog <crdlog@example.com> ${Date.parse(date) / 1000} +0000`;
  const tree = Object.entries(files).map(([file, text]) => `M 100644 inline ${file}\n${data(text)}`);
  return `commit refs/heads/main\nmark :${mark}\n${committer}\n${data(`Release ${tag}`)}deleteall\n${tree.join('')}reset refs/tags/${tag}\nfrom :${mark}\n`;
}

/** Writes the example's history as a bare repository, unless it is there already. */
export async function createExampleRepository(folder: string): Promise<void> {
  if (existsSync(folder)) return;
  await mkdir(dirname(folder), { recursive: true });
  const draft = await mkdtemp(`${folder}.`);
  try {
    await git(['init', '--quiet', '--bare', '--template=', '--initial-branch=main'], { cwd: draft });
    await git(['fast-import', '--quiet'], {
      cwd: draft,
      input: exampleReleases()
        .map((release, i) => importedCommit(release, i + 1))
        .join(''),
    });
    await rename(draft, folder);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    // Another process made it meanwhile.
    if (!existsSync(folder)) throw error;
  }
}
