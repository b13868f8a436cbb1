import { UserError } from '../base/error';
import { hasDroppedAll, requireDefinitions, type Side, type SideOptions, type Sides } from './side';
import { sideOfPath } from './side-of-path';

/** From what a user typed to the sides of a comparison. Every command comes through here. Only `repo` loads the store. */

export type { Side, SideOptions, Sides } from './side';

export async function openSide(typed: string, options: SideOptions = {}): Promise<Side> {
  const { repo } = options;
  if (repo !== undefined) return (await import('./sides-of-refs')).sideOfRef(repo, typed, options);
  const side = await sideOfPath(typed, options);
  return options.allowEmpty ? side : requireDefinitions(side);
}

/** Without `to`, the new side is the repository's working tree. */
export async function openSides(from: string, to: string | undefined, options: SideOptions = {}): Promise<Sides> {
  const { repo } = options;
  if (repo !== undefined) return (await import('./sides-of-refs')).sidesOfRefs(repo, from, to, options);
  if (to === undefined)
    throw new UserError('Give two files or folders, OLD and NEW. To compare git refs, add --repo REPO.');
  if (from === '-' && to === '-') throw new UserError('Only one side can come from standard input.');
  const old = await openSide(from, options);
  const next = await sideOfPath(to, options, old);
  if (!options.allowEmpty && !hasDroppedAll(next, old)) requireDefinitions(next);
  return {
    old,
    next,
    async compare(how) {
      const { compareSnapshots } = await import('../report/compare');
      return compareSnapshots(old.snapshot, next.snapshot, { from: old.label, to: next.label, ...how });
    },
  };
}
