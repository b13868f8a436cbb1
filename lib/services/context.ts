import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { Store } from '../store/store';

/** What another process needs to open the same services. */
export interface Installation {
  /** The data folder. It holds the sources' caches, and the store unless that is in PostgreSQL. */
  folder: string;
  databaseUrl?: string;
  /** On a hosted server: the only hosts whose repositories a request may name. Local paths are then refused. */
  allowedHosts?: string[];
}

/** What every use case works with. */
export interface Services extends Installation {
  store: Store;
  /** On a server: the file that declares projects. */
  projectsFile?: string;
}

/** The server and its pages are bundled apart, and must still share one connection. */
const shared = globalThis as { crdlogServices?: Promise<Services> };

export const dataFolder = (): string => resolve(process.env.CRDLOG_DATA || envPaths('crdlog', { suffix: '' }).data);

export const installationOf = ({ folder, databaseUrl, allowedHosts }: Services): Installation => ({
  folder,
  databaseUrl,
  allowedHosts,
});

export const openInstallation = async (installation: Installation): Promise<Services> => ({
  ...installation,
  store: await Store.open(installation.folder, installation.databaseUrl),
});

/** The process's services, as `CRDLOG_DATA` and `CRDLOG_DATABASE_URL` place them. With a folder, separate ones there. */
export function openServices(folder?: string, databaseUrl?: string): Promise<Services> {
  if (folder) return openInstallation({ folder: resolve(folder), databaseUrl });
  shared.crdlogServices ??= openInstallation({
    folder: dataFolder(),
    databaseUrl: process.env.CRDLOG_DATABASE_URL || undefined,
  });
  return shared.crdlogServices;
}
