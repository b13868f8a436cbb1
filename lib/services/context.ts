import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { Store } from '../store/store';

/** What every use case works with. */
export interface Services {
  store: Store;
  /** The data folder. */
  folder: string;
  /** On a hosted server: the only hosts whose repositories a request may name. Local paths are then refused. */
  allowedHosts?: string[];
}

/** The server and its pages are bundled apart, and must still share one connection. */
const shared = globalThis as { crdlogServices?: Promise<Services> };

const open = async (folder: string): Promise<Services> => ({ store: await Store.open(folder), folder });

/** The process's services, in `CRDLOG_DATA` or the platform's data folder. With a folder, separate ones there. */
export function openServices(folder?: string): Promise<Services> {
  if (folder) return open(resolve(folder));
  shared.crdlogServices ??= open(resolve(process.env.CRDLOG_DATA || envPaths('crdlog', { suffix: '' }).data));
  return shared.crdlogServices;
}
