import { proveWith } from '../../proof/prove-loss';
import { fieldExample } from '../example';
import { crdDocs, type Rule } from '../rule';

const EMBEDDED = { 'x-kubernetes-embedded-resource': true };
const TEMPLATE: [string, { type: string; 'x-kubernetes-preserve-unknown-fields': boolean }] = [
  'template',
  { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
];
const HEAD = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'example' } };

export const embeddedResourceChanged: Rule = {
  id: 'embedded-resource-changed',
  title: 'Embedded resource changed',
  severity: 'breaking',
  explanation:
    'An embedded resource must have an `apiVersion` and a `kind`, and keeps them and its `metadata` without the schema naming them.',
  remedy:
    'Give the object an `apiVersion` and a `kind` where it is now a resource, and do not rely on them where it is not.',
  reference: crdDocs('rawextension'),
  examples: [
    fieldExample('breaking', 'A free-form object becomes a resource', TEMPLATE, {}, EMBEDDED),
    fieldExample('safe', 'A resource becomes a free-form object', TEMPLATE, EMBEDDED, {}),
  ],
  field(change, context) {
    if (change.kind !== 'edited' || !change.node.edits.includes('embeddedResource')) return undefined;
    const { node, next } = change;
    const site = { ...context, node };
    if (next.embeddedResource) {
      const proof = proveWith(site, [{}, { ...HEAD, kind: 'Not valid!' }]);
      return {
        change: 'is now an embedded resource',
        consequence: 'It is rejected without a valid `apiVersion` and `kind`.',
        proof,
      };
    }
    const edit = 'is no longer an embedded resource';
    if (next.preserveUnknownFields || !context.next.prunes) return { severity: 'safe', change: edit };
    return {
      change: edit,
      consequence: 'What its schema does not name of `apiVersion`, `kind` and `metadata` is dropped.',
      proof: proveWith(site, [HEAD]),
    };
  },
};
