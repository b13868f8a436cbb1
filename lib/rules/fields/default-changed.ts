import { applyDefaults } from '../../admission/defaults';
import { isObject, type Json, jsonEqual, own } from '../../base/json';
import { code } from '../../base/prose';
import type { Schema } from '../../crd/schema';
import { proveOmission } from '../../proof/prove-omission';
import { fieldExample, INTEGER, object, STRING, specExample } from '../example';
import { written } from '../remedies';
import { crdDocs, type Rule } from '../rule';
import { defaultAction } from '../suggest';

const REPLICAS: [string, typeof INTEGER] = ['replicas', INTEGER];
const EXCLUSIVE = {
  'x-kubernetes-validations': [
    { rule: '!(has(self.image) && has(self.version))', message: 'set image or version, not both' },
  ],
};

const filledDefault = (schema: Schema): Json => applyDefaults(schema, schema.default ?? null).value;

/** Where an object's default differs in one value, that value tells the edit better than the two objects do. */
function innerEdit(old: Json | undefined, next: Json | undefined): string | undefined {
  if (!isObject(old) || !isObject(next)) return undefined;
  const keys = [...new Set([...Object.keys(old), ...Object.keys(next)])];
  const [key, ...others] = keys.filter((name) => !jsonEqual(own(old, name), own(next, name)));
  const [was, is] = key === undefined ? [] : [own(old, key), own(next, key)];
  if (key === undefined || others.length > 0 || was === undefined || is === undefined) return undefined;
  return `has a default in which ${code(key)} was ${written(was)} and is now ${written(is)}`;
}

export const defaultChanged: Rule = {
  id: 'default-changed',
  title: 'Default changed',
  severity: 'caution',
  explanation:
    'The API server fills in defaults when an object is written and again when it is read, so a new default changes stored objects at once. It does so before validation, so a default can also trip a rule, and a lost one can leave a required field unset.',
  remedy: 'Set the field yourself to keep the old behaviour.',
  reference: crdDocs('defaulting'),
  examples: [
    fieldExample('caution', 'Another default', REPLICAS, { default: 1 }, { default: 3 }),
    specExample(
      'breaking',
      'A required field loses its default',
      object({ replicas: { ...INTEGER, default: 1 } }, { required: ['replicas'] }),
      object({ replicas: INTEGER }, { required: ['replicas'] }),
    ),
    specExample(
      'breaking',
      'A new default trips an old rule',
      object({ image: STRING, version: STRING }, EXCLUSIVE),
      object({ image: STRING, version: { ...STRING, default: 'stable' } }, EXCLUSIVE),
    ),
  ],
  field(change, context) {
    if (change.kind !== 'edited' || !change.node.edits.includes('default')) return undefined;
    const { node } = change;
    const [was, is] = [change.old.default, change.next.default].map((value) =>
      value === undefined ? undefined : written(value),
    );
    const edit = !is
      ? `no longer defaults to ${was}`
      : was
        ? (innerEdit(change.old.default, change.next.default) ?? `defaulted to ${was} and now defaults to ${is}`)
        : `now defaults to ${is}`;
    if (!was && node.wasRequired)
      return { severity: 'safe', change: edit, consequence: 'It was required, so every manifest sets it.' };
    if (was && is && jsonEqual(filledDefault(change.old), filledDefault(change.next)))
      return { severity: 'safe', change: edit, consequence: 'With the defaults inside it, that is the same value.' };
    // A field that loses its default as it becomes required is one edit, which the rule for required fields proves.
    const proof = !is && node.isRequired && !node.wasRequired ? undefined : proveOmission({ ...context, node });
    if (proof)
      return {
        severity: 'breaking',
        change: edit,
        consequence: 'Manifests that leave it out can now be rejected.',
        remedy: { kind: 'resolve-conflict' },
        proof,
      };
    return {
      change: edit,
      consequence: is
        ? `Objects that leave it out get ${was ? 'the new' : 'that'} value.`
        : 'New objects that leave it out have no value there.',
      remedy: defaultAction(node),
    };
  },
};
