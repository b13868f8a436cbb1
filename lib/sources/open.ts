import type { Address } from './address';
import { gitSource } from './git/source';
import type { Source, SourceOptions } from './source';

/** The source behind an address. Those that download are loaded on demand, as the HTTP client is slow to load. */
export async function openSource(address: Address, options: SourceOptions, assets: string[] = []): Promise<Source> {
  if (assets.length > 0)
    return (await import('./assets/source')).assetSource(gitSource(address, options), address, assets, options);
  if (address.kind === 'helm') return (await import('./helm/source')).helmSource(address, options);
  if (address.kind === 'oci') return (await import('./oci/source')).ociSource(address, options);
  return gitSource(address, options);
}
