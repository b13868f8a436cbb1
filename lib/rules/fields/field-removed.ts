import { storageVersion } from '../../crd/definition';
import type { AlignedNode } from '../../diff/align';
import { rootSchema, storesPlace } from '../../diff/fields';
import { provePruned } from '../../proof/prove-loss';
import { INTEGER, object, STRING, specExample } from '../example';
import type { Action } from '../remedies';
import { crdDocs, type FieldContext, type Rule } from '../rule';
import { succession } from './succession';

const described = (description: string): { type: string; description: string } => ({ ...INTEGER, description });

/** Whether the old storage version already dropped it. */
function wasNeverStored({ old, oldVersion, nextVersion }: FieldContext, node: AlignedNode): boolean {
  const storage = storageVersion(old);
  if (!storage || !old.prunes || old.conversionWebhook || oldVersion.name !== nextVersion.name) return false;
  return !storesPlace(rootSchema(storage.schema), node);
}

function remedyFor(node: AlignedNode, context: FieldContext): Action {
  for (let holder = node.parent; holder; holder = holder.parent) {
    const source = context.movedOnto(holder);
    if (source) return { kind: 'rewrite-holder', holder: holder.id, source };
  }
  // The first paragraph says what the field is for.
  return { kind: 'give-up', description: node.old?.description?.trim().split(/\n\s*\n/)[0] || undefined };
}

export const fieldRemoved: Rule = {
  id: 'field-removed',
  title: 'Field removed',
  severity: 'breaking',
  explanation:
    'The API server drops fields that the schema does not name, from new manifests and from stored objects as they are read. Recent versions of kubectl refuse such a manifest; other clients get at most a warning.',
  remedy:
    'Its value will have no effect. Find out what replaces it before you take it out of your manifests. Maintainers can keep it as optional and deprecated instead.',
  reference: crdDocs('field-pruning'),
  examples: [
    specExample('breaking', 'A field goes', object({ size: INTEGER, colour: STRING }), object({ size: INTEGER })),
    specExample(
      'breaking',
      'A field is renamed',
      object({ size: described('How many items fit.') }),
      object({ capacity: described('How many items fit.') }),
    ),
  ],
  field(change, context) {
    if (change.kind !== 'removed' || change.isKept || typeof change.node.step !== 'string') return undefined;
    const { node } = change;
    if (wasNeverStored(context, node))
      return {
        severity: 'safe',
        change: 'was removed',
        consequence: 'The storage version lacked it, so it was already dropped.',
      };
    const successor = succession(node, context);
    return {
      change: 'was removed',
      consequence: `Values set ${successor.movedTo ? 'in the old place' : 'there'} are dropped.`,
      remedy: remedyFor(node, context),
      proof: provePruned({ ...context, node }),
      ...successor,
    };
  },
};
