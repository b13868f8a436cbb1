import type { Schema } from '../../crd/schema';
import type { AlignedNode } from '../../diff/align';
import { KINDS, kindsOf, lostKinds } from '../../diff/kinds';
import { judgeKeywords } from '../../proof/judge-keywords';
import { sampleValue } from '../../proof/sample';
import { fieldExample, INTEGER, object, STRING } from '../example';
import { procedure } from '../procedures/registry';
import { crdDocs, type FieldContext, type Rule, type Ruling } from '../rule';
import { judged, KIND_NAMES, typeInWords } from '../wording';
import { successorsAt } from './succession';

const PORT: [string, Record<string, never>] = ['port', {}];
const INT_OR_STRING = { 'x-kubernetes-int-or-string': true };

const typeOnly = ({ type, intOrString }: Schema): Schema => (intOrString ? { intOrString } : { type });

/** The fields of a new object that could take the old value as it is. */
const fittingFields = (old: Schema, next: Schema): string[] =>
  [...(next.properties ?? [])].filter(([, field]) => typeInWords(field) === typeInWords(old)).map(([name]) => name);

/** Shows each field that could take the old value, since showing one would read as advice to use it. */
function exampleFor(old: Schema, next: Schema): Ruling['example'] {
  // A free-form object does not say what belongs in it, and a made-up key would read as advice.
  if (next.preserveUnknownFields && !next.properties) return undefined;
  const required = [...(next.required ?? []), ...fittingFields(old, next).slice(0, 3)];
  return { before: sampleValue(old), after: sampleValue(required.length ? { ...next, required } : next) };
}

/** Where no value has both types, the order matters, and a required field cannot even be left out meanwhile. */
function rewriting(node: AlignedNode, type: string, isDisjoint: boolean, context: FieldContext): Partial<Ruling> {
  const { old, next, oldVersion, nextVersion } = context;
  const isInPlace = old.name === next.name && oldVersion.name === nextVersion.name && node.path[0] !== 'status';
  if (!isDisjoint || !isInPlace) return { remedy: { kind: 'retype', type } };
  if (!node.wasRequired && !node.isRequired) return { remedy: { kind: 'retype', type, when: 'around-upgrade' } };
  return {
    remedy: { kind: 'retype', type, when: 'after-upgrade' },
    procedures: [old.format === 'xrd' ? undefined : procedure('retype-field', { crds: [old.name] })],
  };
}

export const typeChanged: Rule = {
  id: 'type-changed',
  title: 'Type changed',
  severity: 'breaking',
  explanation:
    'The API server refuses a value of the wrong type, and never converts one. Stored objects keep the old value, which the operator may then fail to read.',
  remedy:
    'Rewrite the value in its new type, in manifests and in stored objects. Maintainers can add a new field instead.',
  reference: crdDocs('validation'),
  examples: [
    fieldExample(
      'breaking',
      'A list becomes an object',
      ['namespaces', {}],
      { type: 'array', items: STRING },
      object({ include: { type: 'array', items: STRING } }),
    ),
    fieldExample('breaking', 'Int-or-string becomes a string', PORT, INT_OR_STRING, STRING),
    fieldExample('safe', 'An integer becomes int-or-string', PORT, INTEGER, INT_OR_STRING),
  ],
  field(change, context) {
    if (change.kind !== 'edited' && change.kind !== 'replaced') return undefined;
    const { node, old, next } = change;
    if (old.type === next.type && old.intOrString === next.intOrString) return undefined;
    const lost = lostKinds(old, next);
    const [was, is] = [typeInWords(old), typeInWords(next)];
    const edit = was === is ? `is still ${is}, written another way` : `was ${was} and is now ${is}`;
    if (!lost.length || !(next.type || next.intOrString)) return { severity: 'safe', change: edit };
    const untyped = kindsOf(old).length === KINDS.length;
    if (untyped && change.kind === 'edited' && !old.preserveUnknownFields && (old.properties || old.items))
      return {
        severity: 'caution',
        change: `had no declared type and is now ${is}`,
        consequence: 'Only a value that the old schema never described is rejected.',
      };
    const refused = untyped
      ? 'anything else'
      : old.type === 'number' && lost.length > 1
        ? 'a number'
        : lost.map((kind) => KIND_NAMES[kind]).join(' or ');
    const verdict = judged(
      judgeKeywords({ ...context, node }, typeOnly(next)),
      `Manifests that give ${refused} are rejected.`,
    );
    return {
      change: edit,
      ...rewriting(node, is, lost.length === kindsOf(old).length, context),
      ...successorsAt(node, context),
      example: context.proofs && change.kind === 'replaced' ? exampleFor(old, next) : undefined,
      ...verdict,
    };
  },
};
