import type { AlignedNode } from '../../diff/align';
import { INTEGER, object, specExample } from '../example';
import { crdDocs, type Rule } from '../rule';
import { succession } from './succession';

const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };

const hasDefault = (node: AlignedNode): boolean => node.old?.default !== undefined || node.children.some(hasDefault);

export const fieldUndeclared: Rule = {
  id: 'field-undeclared',
  title: 'Field no longer declared',
  severity: 'safe',
  explanation:
    'The schema stops naming a field in an object that keeps unknown keys. The API server still accepts and stores it, but no longer checks it.',
  remedy: 'Check whether the operator still reads the field.',
  reference: crdDocs('controlling-pruning'),
  examples: [
    specExample('safe', 'A field of a free-form object', object({ size: INTEGER }, OPEN), object({}, OPEN)),
    specExample(
      'caution',
      'Its default goes with it',
      object({ size: { ...INTEGER, default: 1 } }, OPEN),
      object({}, OPEN),
    ),
  ],
  field(change, context) {
    if (change.kind !== 'removed' || !change.isKept) return undefined;
    const { node } = change;
    if (typeof node.step !== 'string') return { path: node.parent?.id, change: 'no longer checks its values' };
    const successor = succession(node, context);
    const defaults = hasDefault(node);
    return {
      change: 'is no longer declared',
      ...successor,
      severity: defaults || successor.movedTo ? 'caution' : 'safe',
      consequence: `It is still accepted and stored, but ${defaults ? 'gets no default and ' : ''}the operator may no longer read it.`,
    };
  },
};
