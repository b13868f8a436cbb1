import { isResourceField } from '../../diff/fields';
import { proveOmission } from '../../proof/prove-omission';
import { INTEGER, object, STRING, specExample } from '../example';
import { written } from '../remedies';
import { crdDocs, type Rule } from '../rule';
import { defaultAction } from '../suggest';
import { typeInWords } from '../wording';

const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };

export const fieldAdded: Rule = {
  id: 'field-added',
  title: 'Field added',
  severity: 'safe',
  explanation:
    'A new optional field harms nobody, whatever it requires inside. With a default it appears in every object, and in a free-form object it gives a type to a key that could hold anything before.',
  remedy: 'Check that the default suits you, and that no manifest already uses this key for something else.',
  reference: crdDocs('field-pruning'),
  examples: [
    specExample('safe', 'An optional field', object({ size: INTEGER }), object({ size: INTEGER, colour: STRING })),
    specExample(
      'safe',
      'A required field inside a new optional object',
      object({}),
      object({ tls: object({ secret: STRING }, { required: ['secret'] }) }),
    ),
    specExample('caution', 'A field with a default', object({}), object({ size: { ...INTEGER, default: 1 } })),
    specExample('caution', 'A field in a free-form object', object({}, OPEN), object({ size: INTEGER }, OPEN)),
  ],
  field(change, context) {
    if (change.kind !== 'added' || isResourceField(change.node)) return undefined;
    const { node, next, wasKept } = change;
    if (typeof node.step !== 'string')
      return wasKept
        ? undefined
        : { path: node.parent?.id, change: `now keeps any key whose value is ${typeInWords(next)}` };
    if (node.isRequired && next.default === undefined) return undefined;
    if (next.default !== undefined) {
      const added = `is new, with the default ${written(next.default)}`;
      const proof = proveOmission({ ...context, node });
      if (proof)
        return {
          severity: 'breaking',
          change: added,
          consequence: 'The default makes some manifests fail validation.',
          remedy: { kind: 'resolve-conflict' },
          proof,
        };
      const remedy = defaultAction(node);
      return { severity: 'caution', change: added, consequence: 'Objects that do not set it get that value.', remedy };
    }
    const added = `is new (${typeInWords(next)})`;
    if (!wasKept || (next.preserveUnknownFields && !next.type)) return { change: added };
    return {
      severity: 'caution',
      change: added,
      consequence: 'Unknown keys were kept here, so a manifest that already uses this one must now match its schema.',
      remedy: { kind: 'check-value' },
    };
  },
};
