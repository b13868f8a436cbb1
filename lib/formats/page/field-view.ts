import { typeLabel } from '../../crd/schema';
import type { Successor, Summary } from '../../rules/finding';
import { digestOf, type FieldLine, lineOf, nameOf } from './lines';
import { type Marks, totalOf } from './marks';
import { aroundEdits, type Constraint, constraintsOf, descriptionParts, type Part, type Side } from './parts';
import type { FieldRow } from './rows';

/** All that a field's row shows, as plain data, so that the server can send the first rows without the schemas. */
export interface FieldView extends FieldLine {
  kind: 'field';
  key: string;
  /** Empty for the root, which each side calls by its kind. */
  name: string;
  /** What a screen reader says. */
  label: string;
  only?: Side;
  fate?: 'added' | 'removed' | 'moved';
  digest?: string;
  constraints: Constraint[];
  description: Part[];
  /** The changes under a closed field. */
  inside?: Summary;
  /** Their ids. */
  findings: string[];
  departure?: Successor;
  arrivals?: Successor[];
}

function fateOf({ node }: FieldRow, { departures, arrivals }: Marks): FieldView['fate'] {
  if (node.old && node.next) return undefined;
  const moves = node.old ? [departures.get(node.id)] : arrivals.get(node.id);
  return moves?.some((move) => move?.certain) ? 'moved' : node.old ? 'removed' : 'added';
}

export function describeRow(row: FieldRow, marks: Marks): string {
  const { node } = row;
  const state = fateOf(row, marks) ?? (node.same ? 'unchanged' : node.state === 'same' ? 'has changes' : 'changed');
  const facts = [node.id || 'root', typeLabel(node.next ?? node.old), node.isRequired ? 'required' : [], state];
  const findings = (marks.at.get(node.id) ?? []).map(
    ({ severity, message }) => `${severity}: ${message.replaceAll('`', '')}`,
  );
  return [facts.flat().join(', '), ...findings].join('. ');
}

/** A new field gives its description, and a reworded one its edits. */
function descriptionOf({ node }: FieldRow, fate: FieldView['fate'], selected: boolean): Part[] {
  if (selected) return descriptionParts(node);
  if (node.edits.includes('description') && fate === undefined) return aroundEdits(descriptionParts(node));
  return fate === 'added' && node.parent?.old ? descriptionParts(node) : [];
}

export function viewOf(row: FieldRow, marks: Marks, selected: boolean): FieldView {
  const { node, key } = row;
  const fate = fateOf(row, marks);
  const constraints = constraintsOf(node);
  const findings = (marks.at.get(key) ?? []).map(({ id }) => id);
  const inside = row.open === false ? marks.within.get(key) : undefined;
  return {
    ...lineOf(row),
    kind: 'field',
    key,
    name: nameOf(node, ''),
    label: describeRow(row, marks),
    only: node.old && node.next ? undefined : node.old ? 'old' : 'next',
    fate,
    digest: selected ? undefined : digestOf(constraints.filter(({ changed }) => !changed)),
    constraints: constraints.filter(({ changed }) => changed || selected),
    description: descriptionOf(row, fate, selected),
    inside: inside && totalOf(inside) > findings.length ? inside : undefined,
    findings,
    departure: marks.departures.get(key),
    arrivals: marks.arrivals.get(key),
  };
}
