import { knownRemote, pathOf, urlOf } from '../base/remote';
import { encodeTag } from './links';
import type { Project } from './types';

/** The web page of a repository on GitHub or GitLab, whatever transport its source names. */
export function repositoryPage(source: string): string | undefined {
  const address = knownRemote(source);
  if (address?.kind !== 'remote' || !/^(?:github|gitlab)\./.test(address.host ?? '')) return undefined;
  const url = urlOf(address.source);
  const host = url?.protocol === 'https:' ? url.host : address.host?.replace(/:\d+$/, '');
  return `https://${host}/${pathOf(address)}`;
}

/** The web page of a file at a tag. A file from a release asset has none. */
export function filePage(
  { source, globs }: Pick<Project, 'source' | 'globs'>,
  tag: string,
  file: string,
  line = 1,
): string | undefined {
  const page = globs.assets ? undefined : repositoryPage(source);
  const blob = page?.startsWith('https://gitlab.') ? '-/blob' : 'blob';
  return page && `${page}/${blob}/${encodeTag(tag)}/${encodeTag(file)}${line > 1 ? `#L${line}` : ''}`;
}
