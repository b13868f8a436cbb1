export interface RequestUri {
  scheme: string;
  /** With its port, if it has one. */
  host: string;
  path: string;
  query: string;
}

const PARTS = /^(?:(?<scheme>[a-z][a-z\d+.-]*):(?:\/\/(?<authority>[^/?]*))?)?(?<path>[^?]*)(?:\?(?<query>.*))?$/is;
const BAD_ESCAPE = /%(?![\da-f]{2})/i;
const USER = /^[\w\-.:~!$&'()*+,;=%@]*$/;
const HOST = /^([\w\-.~!$&'()*+,;=:[\]<>"\P{ASCII}]|%25|%[89a-fA-F][\da-fA-F])*$/u;

function hasValidPort(host: string): boolean {
  if (host.startsWith('[')) return /\](:\d*)?$/.test(host);
  return !host.includes(':') || /:\d*$/.test(host);
}

/**
 * An absolute URL or an absolute path, as Go's `url.ParseRequestURI` reads it. The WHATWG parser is no stand-in:
 * it repairs and normalises what Go refuses or keeps.
 */
export function parseRequestUri(text: string): RequestUri | undefined {
  if (/(?=\p{ASCII})\p{Cc}/u.test(text)) return undefined;
  const { scheme = '', authority, path = '', query = '' } = PARTS.exec(text)?.groups ?? {};
  const uri = { scheme: scheme.toLowerCase(), host: '', path, query };
  if (text === '*') return uri;
  if (authority === undefined && !path.startsWith('/')) return scheme ? { ...uri, path: '' } : undefined;
  const userEnd = authority?.lastIndexOf('@') ?? -1;
  const user = authority?.slice(0, userEnd + 1) ?? '';
  const host = authority?.slice(userEnd + 1) ?? '';
  const valid = USER.test(user) && HOST.test(host) && hasValidPort(host) && !BAD_ESCAPE.test(user + path);
  return valid ? { ...uri, host } : undefined;
}
