import { UserError } from './error';

/** Where a source is. */
export interface Address {
  kind: 'folder' | 'bundle' | 'remote' | 'helm' | 'oci';
  /** The URL or absolute path to show, without credentials. */
  source: string;
  /** What is fetched. It may hold credentials. */
  location: string;
  /** For a remote: its host, with the port if one is given. */
  host?: string;
  /** The release that was named with it, as in `oci://HOST/PATH:1.2.0`. */
  ref?: string;
}

/** For each scheme, the kind of source and the protocol that it is reached by. */
const SCHEMES = new Map<string, [Address['kind'], string]>([
  ['https', ['remote', 'https']],
  ['http', ['remote', 'http']],
  ['ssh', ['remote', 'ssh']],
  ['git', ['remote', 'git']],
  ['helm+https', ['helm', 'https']],
  ['helm+http', ['helm', 'http']],
  ['oci', ['oci', 'https']],
  ['oci+http', ['oci', 'http']],
]);
const SCP_LIKE =
  /^(?:[\w][\w.-]*@)?([a-z\d][a-z\d.-]+):(?![:/-])[\w~][^\s]*$|^[\w][\w.-]*@([a-z\d][a-z\d.-]*):\/[^\s/]\S*$/i;
const BARE_HOST = /^[a-z\d][a-z\d-]*(?:\.[a-z\d-]+)*\.[a-z]{2,}\/[^\s/]+\/\S+$/i;
/** People paste the page that they are looking at. */
const FORGE_PAGE = /(?<=^\/[^/]+\/[^/]+)\/(?:(?:tree|blob|releases)\/.*|releases|tags)$|\/-\/.*|\/+$/;
const PACKAGE_PATH = /^(.*\/[\w.-]+)(?:(?::[\w.+-]+)?@(sha\d+:[\da-f]+)|[:@]([\w.+-]+))?\/*$/;

/** Takes user names and passwords out of any URL in a text. */
export const withoutCredentials = (text: string): string => text.replace(/(\b[a-z][a-z+]*:\/\/)\S*@/gi, '$1');

export const notASource = (typed: string): UserError =>
  new UserError(
    `${JSON.stringify(withoutCredentials(typed).slice(0, 200))} is not a project's name, a folder, a git bundle, a git URL, helm+https://HOST/PATH/CHART or oci://HOST/PATH. Check its spelling.`,
    'not-found',
    '`crdlog list` shows the projects.',
  );

const schemeOf = (text: string): string | undefined => /^([a-z][a-z+]*):\/\//i.exec(text)?.[1]?.toLowerCase();

/** The URL that an address is reached by: that of `oci://HOST/PATH` is `https://HOST/PATH`. */
export function urlOf(location: string): URL | undefined {
  const scheme = schemeOf(location) ?? '';
  const text = `${SCHEMES.get(scheme)?.[1]}${location.slice(scheme.length)}`;
  return SCHEMES.has(scheme) && URL.canParse(text) ? new URL(text) : undefined;
}

function urlAddress(typed: string): Address {
  const scheme = schemeOf(typed) ?? '';
  const [url, kind] = [urlOf(typed), SCHEMES.get(scheme)?.[0]];
  // Git and this parser must agree on the host, so anything that they could read differently is refused.
  if (!url || !kind || /[\s\\\p{Cc}]/u.test(typed)) throw notASource(typed);
  if (!/^[\w[][\w.:\]-]*$/.test(url.host) || /^(?:-|%2d)/i.test(url.username)) throw notASource(typed);
  if (url.protocol === 'ssh:' && url.username.includes('%')) throw notASource(typed);
  const [, name, digest, tag] = PACKAGE_PATH.exec(url.pathname) ?? [];
  const path = kind === 'remote' ? url.pathname.replace(FORGE_PAGE, '') : name;
  if (path === undefined) throw notASource(typed);
  Object.assign(url, { pathname: path, search: '', hash: '' });
  const user = url.protocol === 'ssh:' && url.username ? `${url.username}@` : '';
  const ref = kind === 'remote' ? undefined : (digest ?? tag);
  return {
    kind,
    source: `${scheme}://${user}${url.host}${url.pathname}`,
    location: url.href.replace(/^\w+/, scheme),
    host: url.host.toLowerCase(),
    ...(ref && { ref }),
  };
}

/** Reads a URL without touching the disk or the network. Undefined for anything else. */
export function remoteAddress(typed: string): Address | undefined {
  if ((schemeOf(typed) ?? 'file') !== 'file') return urlAddress(typed);
  if (BARE_HOST.test(typed)) return urlAddress(`https://${typed}`);
  const [, host, other] = SCP_LIKE.exec(typed) ?? [];
  return host || other
    ? { kind: 'remote', source: typed, location: typed, host: (host ?? other)?.toLowerCase() }
    : undefined;
}

/** As `remoteAddress`, for text that nobody typed as a source: what is malformed is no remote. */
export function knownRemote(text: string): Address | undefined {
  try {
    return remoteAddress(text);
  } catch {
    return undefined;
  }
}

export const isPackageSource = (source: string): boolean => (knownRemote(source)?.kind ?? 'remote') !== 'remote';

/** A remote's path on its host, without `.git`. With its host name, this is the same under each of its transports. */
export const pathOf = ({ source }: Address): string =>
  (urlOf(source)?.pathname ?? source.slice(source.indexOf(':') + 1)).replace(/^\/+|(?:\.git)?\/*$/g, '');

/** Whether a host, with its port if it has one, is on a list. `*.example.com` stands for all hosts under that name. */
export const isListed = (host: string, list: readonly string[]): boolean =>
  list.some((entry) =>
    entry.startsWith('*.') ? host.endsWith(entry.slice(1).toLowerCase()) : host === entry.toLowerCase(),
  );
