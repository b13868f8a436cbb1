import { existsSync, realpathSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { UserError } from '../base/error';

/** Where a source is. */
export interface Address {
  kind: 'folder' | 'bundle' | 'remote' | 'helm' | 'oci';
  /** The URL or absolute path to show, without credentials. */
  source: string;
  /** What git is given. It may hold credentials. */
  location: string;
  /** For a remote: its host, with the port if one is given. */
  host?: string;
}

const URL_SCHEMES = new Set(['https:', 'http:', 'ssh:', 'git:']);
const SCP_LIKE =
  /^(?:[\w][\w.-]*@)?([a-z\d][a-z\d.-]+):(?![:/-])[\w~][^\s]*$|^[\w][\w.-]*@([a-z\d][a-z\d.-]*):\/[^\s/]\S*$/i;
const BARE_HOST = /^[a-z\d][a-z\d-]*(?:\.[a-z\d-]+)*\.[a-z]{2,}\/[^\s/]+\/\S+$/i;

/** Takes user names and passwords out of any URL in a text. */
export const withoutCredentials = (text: string): string => text.replace(/(\b[a-z][a-z+]*:\/\/)\S*@/gi, '$1');

const notARepository = (repo: string): UserError =>
  new UserError(
    `${JSON.stringify(withoutCredentials(repo).slice(0, 200))} is not a project's name, a folder, a git bundle, or an https or ssh URL. Check its spelling.`,
    'not-found',
    '`crdlog list` shows the projects.',
  );

function urlAddress(repo: string): Address {
  const url = URL.canParse(repo) ? new URL(repo) : undefined;
  // Git and this parser must agree on the host, so anything that they could read differently is refused.
  if (!url || !URL_SCHEMES.has(url.protocol) || /[\s\\\p{Cc}]/u.test(repo)) throw notARepository(repo);
  if (!/^[\w[][\w.:\]-]*$/.test(url.host) || /^(?:-|%2d)/i.test(url.username)) throw notARepository(repo);
  if (url.protocol === 'ssh:' && url.username.includes('%')) throw notARepository(repo);
  // People paste the page that they are looking at.
  url.pathname = url.pathname.replace(
    /(?<=^\/[^/]+\/[^/]+)\/(?:(?:tree|blob|releases)\/.*|releases|tags)$|\/-\/.*|\/+$/,
    '',
  );
  url.search = '';
  url.hash = '';
  const user = url.protocol === 'ssh:' && url.username ? `${url.username}@` : '';
  const source = `${url.protocol}//${user}${url.host}${url.pathname}`;
  return { kind: 'remote', source, location: url.href, host: url.host.toLowerCase() };
}

/** Reads a URL without touching the disk or the network. Undefined for anything else. */
export function remoteAddress(repo: string): Address | undefined {
  if (/^(?!file:)[a-z][a-z+]*:\/\//i.test(repo)) return urlAddress(repo);
  if (BARE_HOST.test(repo)) return urlAddress(`https://${repo}`);
  const [, host, other] = SCP_LIKE.exec(repo) ?? [];
  return host || other
    ? { kind: 'remote', source: repo, location: repo, host: (host ?? other)?.toLowerCase() }
    : undefined;
}

/** A path becomes absolute and a URL must have a known scheme, so that neither can be a git option or pick a transport. */
export function parseAddress(typed: string): Address {
  const repo = typed.trim();
  const path = /^file:\/\/\//.test(repo) ? fileURLToPath(repo) : repo;
  if (existsSync(path)) {
    const source = realpathSync(path);
    return { kind: statSync(source).isDirectory() ? 'folder' : 'bundle', source, location: source };
  }
  const remote = remoteAddress(repo);
  if (!remote) throw notARepository(repo);
  return remote;
}

/** The address of a repository that a request to a hosted server names. */
export function allowedAddress(repo: string, allowedHosts: readonly string[]): Address {
  const address = remoteAddress(repo.trim());
  if (address && allowedHosts.some((host) => host.toLowerCase() === address.host)) return address;
  throw new UserError(
    `This server reads repositories only from ${allowedHosts.join(', ') || 'its command line'}. Ask its operator to add this one.`,
    'forbidden',
  );
}
