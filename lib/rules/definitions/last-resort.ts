import { backupOf, replacementOf } from '../procedures/choose';
import type { DefinitionContext, Ruling } from '../rule';

/** The advice for a definition that cannot be updated in place. */
export function lastResort({ old, next, snapshots }: DefinitionContext): Pick<Ruling, 'remedy' | 'procedures'> {
  if (old.name !== next.name) return { remedy: 'Create the objects again under the new name.' };
  const replacement = replacementOf(old, next, snapshots.next);
  if (replacement)
    return {
      remedy: 'The only way is to delete the CRD, which deletes its objects, and to create them again from a backup.',
      procedures: [replacement],
    };
  const remedy =
    old.format === 'xrd'
      ? 'Back up the objects, and move them to an XRD of another name. Deleting this one deletes its composite resources and all that they provisioned.'
      : 'Back up the objects, and follow the upgrade guide of the project that owns this CRD, which may not be this one.';
  return { remedy, procedures: [backupOf(old)] };
}
