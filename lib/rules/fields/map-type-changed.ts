import { fieldExample, STRING } from '../example';
import type { Rule } from '../rule';

export const mapTypeChanged: Rule = {
  id: 'map-type-changed',
  title: 'Map type changed',
  severity: 'caution',
  explanation:
    'Server-side apply merges a granular object key by key, and gives an atomic one a single owner who replaces it whole.',
  remedy: 'Check the tools that each apply part of this object.',
  reference: 'https://kubernetes.io/docs/reference/using-api/server-side-apply/#merge-strategy',
  examples: [
    fieldExample(
      'caution',
      'A map becomes atomic',
      ['selector', { type: 'object', additionalProperties: STRING }],
      {},
      { 'x-kubernetes-map-type': 'atomic' },
    ),
  ],
  field(change) {
    if (change.kind !== 'edited' || !change.node.edits.includes('mapType')) return undefined;
    return change.next.mapType
      ? { change: 'is now atomic', consequence: 'Server-side apply replaces it whole.' }
      : { change: 'is no longer atomic', consequence: 'Server-side apply merges it key by key.' };
  },
};
