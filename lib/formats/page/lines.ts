import { counted } from '../../base/prose';
import { fieldName, parsePath } from '../../crd/path';
import type { AlignedNode } from '../../diff/align';
import { type Constraint, type Part, requiredParts, typeParts } from './parts';
import type { FieldRow, FoldRow } from './rows';

export function nameOf({ step }: AlignedNode, root: string): string {
  if (step === undefined) return root;
  return typeof step === 'string' ? step : step.each === 'item' ? '[] each item' : '* each value';
}

/** What the first line of a field's row says, besides its name. */
export interface FieldLine extends Pick<FieldRow, 'depth' | 'open'> {
  type: Part[];
  required: Part[];
}

export const lineOf = ({ node, depth, open }: FieldRow): FieldLine => ({
  depth,
  open,
  type: typeParts(node),
  required: requiredParts(node),
});

/** Constraints in one short line. */
export function digestOf(constraints: Constraint[]): string {
  const digest = constraints.map(({ label, parts }) => {
    if (label === 'rule') return parts.length > 1 ? `${parts.length} rules` : '1 rule';
    const values = parts
      .slice(0, 12)
      .map((part) => part.text.slice(0, 80))
      .join(' | ');
    return values === 'true' && label !== 'default' ? label : `${label}: ${values}`;
  });
  return digest.join(' · ');
}

/** What the row of a run of folded fields says. */
export interface FoldLine extends Omit<FoldRow, 'paths'> {
  count: string;
  names: string;
}

const NAMES_SHOWN = 4;

export function foldOf({ paths, ...row }: FoldRow, adjective: string): FoldLine {
  const names = paths.slice(0, NAMES_SHOWN).map((path) => fieldName(parsePath(path)));
  const rest = paths.length > NAMES_SHOWN ? ', …' : '';
  return { ...row, count: counted(paths.length, `${adjective} field`), names: names.join(', ') + rest };
}
