import type { Address } from './address';
import { gitSource } from './git/source';
import type { Source, SourceOptions } from './source';

/** The source behind an address. */
export async function openSource(address: Address, options: SourceOptions): Promise<Source> {
  return gitSource(address, options);
}
