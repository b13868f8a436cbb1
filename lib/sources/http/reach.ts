import { type Address, notASource, urlOf } from '../../base/remote';
import { downloadFolder } from '../caches';
import type { SourceOptions } from '../source';
import { Downloads } from './downloads';
import { Web, type WebRules } from './web';

export interface Reach {
  /** With the credentials that the address holds. */
  url: URL;
  rules: WebRules;
  web: Web;
  downloads: Downloads;
}

/** What a source needs to download. Its own host passed the allow-list, or came from the operator, when it was added. */
export function reach({ source, location }: Address, { folder, allowedHosts }: SourceOptions): Reach {
  const url = urlOf(location);
  if (!url) throw notASource(source);
  const rules = { allowedHosts: allowedHosts && [...allowedHosts, url.host], plainHttp: url.protocol === 'http:' };
  return { url, rules, web: new Web(rules), downloads: new Downloads(downloadFolder(folder, source)) };
}
