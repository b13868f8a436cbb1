import { proveWith } from '../../proof/prove-loss';
import { fieldExample, object, STRING, specExample } from '../example';
import { crdDocs, type Rule } from '../rule';

const NULLABLE = { nullable: true };
const REQUIRED = { required: ['owner'] };

export const nullableChanged: Rule = {
  id: 'nullable-changed',
  title: 'Null allowed or disallowed',
  severity: 'caution',
  explanation:
    'Where a field is not nullable the API server drops a null, or puts the default in its place. That leaves a required field missing, and a null in a list is refused.',
  remedy: 'Give the field a value, or leave it out.',
  reference: crdDocs('defaulting-and-nullable'),
  examples: [
    specExample(
      'breaking',
      'A required field',
      object({ owner: { ...STRING, ...NULLABLE } }, REQUIRED),
      object({ owner: STRING }, REQUIRED),
    ),
    fieldExample('caution', 'An optional field', ['owner', STRING], NULLABLE, {}),
    fieldExample('safe', 'Null becomes allowed', ['owner', STRING], {}, NULLABLE),
  ],
  field(change, context) {
    if (change.kind !== 'edited' || !change.node.edits.includes('nullable')) return undefined;
    const { node, next } = change;
    if (next.nullable) return { severity: 'safe', change: 'may now be null' };
    const edit = 'may no longer be null';
    const proof = proveWith({ ...context, node }, [null]);
    if (proof)
      return { severity: 'breaking', change: edit, consequence: 'Manifests that give null are rejected.', proof };
    return {
      change: edit,
      consequence: next.default === undefined ? 'A null is dropped.' : 'A null is replaced by the default.',
    };
  },
};
