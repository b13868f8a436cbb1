import { groupBy } from '../../base/group';
import { memoiseObject } from '../../base/memo';
import { code } from '../../base/prose';
import type { Schema } from '../../crd/schema';
import type { AlignedNode } from '../../diff/align';
import { toSuccessor } from '../../diff/successors/find';
import type { FieldContext, Ruling } from '../rule';
import { describeConversion, describeSuccessors } from '../successors';
import { nameOf } from '../wording';

/** A finding's successors, and the sentence that tells of them. */
export function successorsAt(node: AlignedNode, context: FieldContext): Pick<Ruling, 'successors' | 'hint'> {
  const matches = context.successorsOf(node);
  const [best] = matches;
  if (!best) return {};
  const successors = matches.map(toSuccessor);
  const noted = best.basis === 'note' && best.source.id === node.id ? ' Its old description points there.' : '';
  return { successors, hint: describeSuccessors(successors, node.id) + noted };
}

const typeOf = (schema: Schema | undefined): string => `${schema?.type} ${schema?.format}`;

/** By type: the new fields of an object that no move explains. */
const arrivalsIn = memoiseObject(({ children }: AlignedNode, context: FieldContext) =>
  groupBy(
    children.filter((field) => !field.old && !context.movedOnto(field)),
    ({ next }) => typeOf(next),
  ),
);

/** A lead for the reader, and no successor: a type in common is too little to suggest one on. */
function loneArrivalBeside({ old, parent }: AlignedNode, context: FieldContext): string | undefined {
  const [arrival, another] = (parent && arrivalsIn(parent, context).get(typeOf(old))) ?? [];
  if (!arrival || another) return undefined;
  return `The same object gains ${code(nameOf(arrival))}, of the same type. crdlog cannot tell whether the two are related.`;
}

/** What to say of a removed field. Only a certain successor in its own kind makes it a move. */
export function succession(node: AlignedNode, context: FieldContext): Partial<Ruling> {
  const told = successorsAt(node, context);
  const [best] = context.successorsOf(node);
  if (!best) return { hint: loneArrivalBeside(node, context) };
  if (!best.certain || !best.target || best.source.id !== node.id) return told;
  const { target, conversion } = best;
  const move = context.moveOf(best);
  const place = code(target.id);
  const sibling = target.parent?.id === node.parent?.id;
  const form = conversion ? `, and write it ${describeConversion(conversion)}` : '';
  const replaced =
    target.old && target.children.some((field) => !field.next)
      ? ` It takes the place of the old ${code(nameOf(target))}, which has to be rewritten.`
      : '';
  const differs = move?.differences.some(({ severity }) => severity === 'breaking') ? ' Its schema changed too.' : '';
  const inside = told.successors?.filter(({ from }) => from !== node.id) ?? [];
  const renamed = target.old && !replaced ? 'gave way to' : 'was renamed to';
  return {
    change: sibling ? `${renamed} ${code(nameOf(target))}` : `moved to ${place}`,
    movedTo: target.id,
    move,
    successors: told.successors,
    hint: describeSuccessors(inside, node.id) || undefined,
    remedy: `${sibling ? 'Rename' : 'Move'} ${code(node.id)} to ${place}${form}.${replaced}${differs}`,
  };
}
