import { basename } from 'pathe';
import { isManifestFile } from '../../snapshot/places';
import { type Allowance, type Entries, unpack, withoutWrapper } from '../archive/unpack';
import { DeliveryError } from '../source';
import { type Downloads, isWebPage } from './downloads';
import { repositoryLogin } from './logins';
import { authorizationIn, shown, type Web } from './web';

/** A name for what lies at an address, with an ending under which it is read as YAML. */
export function fileNameOf(address: string): string {
  const name = basename(address.replace(/[?#].*/, ''))
    .replace(/\.gz$/, '')
    .replace(/^\./, 'manifests.');
  return isManifestFile(name) ? name : `${name}.yaml`;
}

/** The file or archive at an address. See `Downloads.byAddress` for `edition`. */
export async function downloadAddress(web: Web, downloads: Downloads, url: URL, edition?: string): Promise<Buffer> {
  const authorization = authorizationIn(url) ?? (await repositoryLogin(url));
  const bytes = await downloads.byAddress(web, url, { authorization, edition });
  if (!isWebPage(bytes)) return bytes;
  throw new DeliveryError(`${shown(url)} is a web page. Give the address of the raw file.`, 'damaged');
}

/** The files of an archive, or the bytes as one file of that name. */
export async function filesIn(name: string, bytes: Uint8Array, allowance: Allowance): Promise<Entries> {
  const entries = await unpack(name, bytes, allowance);
  const content = entries.get('');
  return content ? new Map([[name, content]]) : withoutWrapper(entries);
}
