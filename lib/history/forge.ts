import { encodeTag } from './links';

const REMOTE =
  /^(?:(https?|ssh|git):\/\/)?(?:[^@/]+@)?([a-z0-9-]+(?:\.[a-z0-9-]+)+)(:\d+(?=\/))?[:/]+(.+?)(?:\.git)?\/*$/i;

/** The web page of a repository on GitHub or GitLab, whatever transport its source names. */
export function repositoryPage(source: string): string | undefined {
  const [, scheme, host = '', port = '', path = ''] = REMOTE.exec(source) ?? [];
  if (!/^(github|gitlab)\./i.test(host)) return undefined;
  return `https://${host.toLowerCase()}${scheme === 'https' ? port : ''}/${path}`;
}

/** The web page of a file at a tag. */
export function filePage(source: string, tag: string, file: string, line = 1): string | undefined {
  const page = repositoryPage(source);
  const blob = page?.startsWith('https://gitlab.') ? '-/blob' : 'blob';
  return page && `${page}/${blob}/${encodeTag(tag)}/${encodeTag(file)}${line > 1 ? `#L${line}` : ''}`;
}
