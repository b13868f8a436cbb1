import { existsSync, realpathSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { UserError } from '../base/error';
import { type Address, isListed, notASource, remoteAddress } from '../base/remote';

export { type Address, withoutCredentials } from '../base/remote';

/** A path becomes absolute and a URL must have a known scheme, so that neither can be a git option or pick a transport. */
export function parseAddress(typed: string): Address {
  const repo = typed.trim();
  const path = /^file:\/\/\//.test(repo) ? fileURLToPath(repo) : repo;
  if (existsSync(path)) {
    const source = realpathSync(path);
    return { kind: statSync(source).isDirectory() ? 'folder' : 'bundle', source, location: source };
  }
  const remote = remoteAddress(repo);
  if (!remote) throw notASource(repo);
  return remote;
}

/** The address of a repository that a request to a hosted server names. */
export function allowedAddress(repo: string, allowedHosts: readonly string[]): Address {
  const address = remoteAddress(repo.trim());
  if (address?.host && isListed(address.host, allowedHosts)) return address;
  throw new UserError(
    `This server reads repositories only from ${allowedHosts.join(', ') || 'its command line'}. Ask its operator to add this one.`,
    'forbidden',
  );
}
