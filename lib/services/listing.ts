import { RULES_REVISION } from '../rules/revision';
import type { Services } from './context';
import type { FieldWalk } from './field-index';

/** Raise the last number when a listing or its terms are worked out differently. Servers then renew every listing. */
export const LISTING_RULES = `${RULES_REVISION}.3`;

/** Brings a project's line in the list, and its part of the search index, up to date with its releases. */
export async function ensureListed(services: Services, name: string, walk?: FieldWalk): Promise<void> {
  if (await services.store.catalogue.isListed(name, LISTING_RULES)) return;
  // A sync that finds nothing new need not load the code for this.
  const { listingOf } = await import('./search-index');
  const { project, listing } = await listingOf(services, name, walk);
  await services.store.catalogue.save(project, { ...listing, rules: LISTING_RULES });
}
