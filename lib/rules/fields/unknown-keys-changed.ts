import { valuesOf } from '../../crd/schema';
import { ANYTHING, type FieldChange, isResourceField, keepsUnknown } from '../../diff/fields';
import { KINDS, kindsOf } from '../../diff/kinds';
import { judgeKeywords } from '../../proof/judge-keywords';
import { provePruned, proveWith } from '../../proof/prove-loss';
import { fieldExample, STRING } from '../example';
import { crdDocs, type FieldContext, type Rule, type Ruling } from '../rule';
import { typeInWords } from '../wording';
import { successorsAt } from './succession';

const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };
const MAP = { additionalProperties: STRING };
const FIXED = { properties: { team: STRING } };
const LABELS: [string, { type: string }] = ['labels', { type: 'object' }];
const PRUNING = { old: true, next: true };

function valuesGetType(change: FieldChange & { kind: 'added' }, context: FieldContext): Ruling | undefined {
  const { parent, step } = change.node;
  if (!parent || !step) return undefined;
  if (change.next.preserveUnknownFields && kindsOf(change.next).length === KINDS.length) return undefined;
  const site = { ...context, node: parent.descend(step, ANYTHING, change.next) };
  const { type, intOrString } = change.next;
  const proof = judgeKeywords(site, intOrString ? { intOrString } : { type }).proof;
  return {
    path: parent.id,
    change: `was free-form, and each of its values must now be ${typeInWords(change.next)}`,
    consequence: 'Manifests with other values are rejected.',
    remedy: `Write each value as ${typeInWords(change.next)}.`,
    proof,
  };
}

function openness({ node, old, next }: FieldChange & { kind: 'edited' }, context: FieldContext): Ruling | undefined {
  if (!context.next.prunes || isResourceField(node) || valuesOf(old) || valuesOf(next)) return undefined;
  if (!kindsOf(old).includes('object') || !kindsOf(next).includes('object')) return undefined;
  const [was, is] = [keepsUnknown(node, 'old', PRUNING), keepsUnknown(node, 'next', PRUNING)];
  const site = { ...context, node };
  if (next.additionalProperties === false && old.additionalProperties !== false && was) {
    const proof = context.proofs ? proveWith(site, [{ example: 'example' }]) : undefined;
    return {
      change: 'no longer allows keys that it does not name',
      consequence: 'Manifests with other keys are rejected.',
      proof,
    };
  }
  if (was === is) return undefined;
  if (is) return { severity: 'safe', change: 'now keeps keys that it does not name' };
  const consequence = next.properties
    ? 'Keys that its schema does not name are dropped.'
    : 'All that it holds is dropped.';
  return { change: 'is no longer free-form', consequence, proof: provePruned(site, true) };
}

export const unknownKeysChanged: Rule = {
  id: 'unknown-keys-changed',
  title: 'Map or free-form object changed',
  severity: 'breaking',
  explanation:
    'A map or a free-form object promises to keep keys that the schema does not name. Once it has only fixed fields the other keys are dropped, and once its values have a type the other values are refused.',
  remedy: 'Keep to the keys and value types that the new schema names.',
  reference: crdDocs('controlling-pruning'),
  examples: [
    fieldExample(
      'breaking',
      'A free-form object gets fixed fields',
      ['labels', { type: 'object', ...FIXED }],
      OPEN,
      {},
    ),
    fieldExample('breaking', 'A map gets fixed fields', LABELS, MAP, FIXED),
    fieldExample('breaking', 'The values of a free-form object get a type', LABELS, OPEN, MAP),
    fieldExample('safe', 'An object becomes free-form', LABELS, {}, OPEN),
  ],
  field(change, context) {
    if (change.kind === 'edited') return openness(change, context);
    const { parent, step } = change.node;
    if (!parent || typeof step !== 'object') return undefined;
    if (change.kind === 'added')
      return change.wasKept && (context.old.prunes || !parent.old?.properties)
        ? valuesGetType(change, context)
        : undefined;
    if (change.kind !== 'removed' || change.isKept) return undefined;
    return {
      path: parent.id,
      change: 'was a map and now has fixed fields',
      consequence: 'Other keys are dropped.',
      ...successorsAt(parent, context),
      proof: provePruned({ ...context, node: parent }, true),
    };
  },
};
