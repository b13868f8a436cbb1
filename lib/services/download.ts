import { UserError } from '../base/error';
import { type Address, remoteAddress } from '../base/remote';
import { unknownTag } from '../history/tags';
import type { Files } from '../snapshot/files';
import { inReleaseOrder } from '../snapshot/series';
import { downloadFolder } from '../sources/caches';
import { downloadAddress } from '../sources/http/address';
import { Downloads } from '../sources/http/downloads';
import { shown, Web } from '../sources/http/web';
import { openSource } from '../sources/open';
import type { SourceOptions } from '../sources/source';
import { dataFolder } from './context';

export interface Download {
  /** The address, without credentials. */
  label: string;
  content: Uint8Array | Files;
}

async function onePackage(address: Address, options: SourceOptions): Promise<Download> {
  const { source: name, ref } = address;
  if (!ref) throw new UserError(`Name a release, as in ${name}:1.2.0, or compare two with --repo ${name} FROM TO.`);
  const source = await openSource(address, options);
  const tag = await source.resolve?.(ref);
  if (!tag)
    throw unknownTag(
      ref,
      name,
      inReleaseOrder(await source.tags()).map((known) => known.tag),
    );
  return { label: `${name}${ref.includes(':') ? '@' : ':'}${ref}`, content: await source.open(tag) };
}

/** What lies at one address: a file, an archive, or one release of a chart or an OCI repository. It needs no store. */
export async function download(typed: string, options: SourceOptions = { folder: dataFolder() }): Promise<Download> {
  const address = remoteAddress(typed);
  if (address && address.kind !== 'remote') return onePackage(address, options);
  if (!/^https?:/i.test(typed) || /\.git\/?$/.test(typed))
    throw new UserError(`${address?.source} is a git repository. Compare two of its refs with --repo REPO FROM TO.`);
  const url = new URL(typed);
  // People paste the page of a file, where a forge serves the file itself under `raw`.
  if (/^(?:github|gitlab)\./.test(url.host))
    url.pathname = url.pathname.replace(/(?<=^\/[^/]+\/[^/]+|\/-)\/blob\//, '/raw/');
  const web = new Web({ allowedHosts: options.allowedHosts, plainHttp: url.protocol === 'http:' });
  const downloads = new Downloads(downloadFolder(options.folder, 'addresses'));
  return { label: shown(url), content: await downloadAddress(web, downloads, url) };
}
