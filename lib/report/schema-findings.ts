import { jsonEqual } from '../base/json';
import { isWithin, parsePath } from '../crd/path';
import { type AlignedNode, align } from '../diff/align';
import { sameKeyword } from '../diff/equal';
import { type FieldChange, fieldChanges, rootSchema } from '../diff/fields';
import { findSuccessors, type Successor } from '../diff/moves';
import { RULES } from '../rules/catalogue';
import type { Finding, Move } from '../rules/finding';
import type { FieldContext, VersionContext } from '../rules/rule';
import { ask } from './findings';
import type { KnownRename } from './types';

export interface SchemaOptions {
  renames?: readonly KnownRename[];
  /** Paths under which a template hides part of either schema. Nothing can be said of what is missing there. */
  hidden?: readonly string[];
}

/** Most edits in a real upgrade only reword a description, on which no other rule has anything to say. */
const DOCS_RULES = RULES.filter(({ severity }) => severity === 'docs');

function judgeChanges(changes: readonly FieldChange[], context: FieldContext): Finding[] {
  const [crd, version] = [context.old.name, context.oldVersion.name];
  return changes.flatMap((change) => {
    const { old, next, edits } = change.node;
    const onlyWords =
      change.kind === 'edited' &&
      edits.every((edit) => edit === 'description') &&
      sameKeyword('required', old?.required, next?.required);
    if (onlyWords && !edits.length) return [];
    const rules = onlyWords ? DOCS_RULES : RULES;
    return ask({ crd, version, node: change.node }, (rule) => rule.field?.(change, context), rules);
  });
}

const changesOf = (node: AlignedNode, { old, next }: VersionContext): FieldChange[] =>
  fieldChanges(node, { old: old.prunes, next: next.prunes });

/** What is still different once a field is compared with its successor. */
function moveTo(source: AlignedNode, { target, confidence }: Successor, context: VersionContext): Move {
  const moved = target.step === undefined ? undefined : target.parent?.descend(target.step, source.old, target.next);
  const findings = moved
    ? judgeChanges(changesOf(moved, context), {
        ...context,
        proofs: false,
        successorOf: () => undefined,
        movedOnto: () => undefined,
      })
    : [];
  const differences = findings
    .filter(({ severity }) => severity !== 'docs')
    .map(({ path, rule, severity, message }) => ({ path: path ?? '', rule, severity, message }));
  return { confidence: Math.round(confidence * 100) / 100, differences };
}

function configuredSuccessor(
  root: AlignedNode,
  path: string,
  context: VersionContext,
  renames: readonly KnownRename[],
): Successor | undefined {
  const to = renames.find(
    ({ crd, from }) => from === path && (crd === context.old.name || crd === context.next.name),
  )?.to;
  const descend = (node: AlignedNode | undefined, step: unknown): AlignedNode | undefined =>
    node?.children.find((child) => child.step === step);
  const target = to === undefined ? undefined : parsePath(to).reduce<AlignedNode | undefined>(descend, root);
  return target?.next ? { target, evidence: 'move', confidence: 1 } : undefined;
}

/** The findings between the schemas of two API versions. */
export function schemaFindings(context: VersionContext, { renames = [], hidden = [] }: SchemaOptions = {}): Finding[] {
  const { oldVersion, nextVersion } = context;
  if (jsonEqual(oldVersion.schemaSource, nextVersion.schemaSource)) return [];
  const root = align(rootSchema(oldVersion.schema), rootSchema(nextVersion.schema));
  const changes = changesOf(root, context).filter(
    ({ node }) => !hidden.some((path) => isWithin(node.id, path) && isConcealed(node, path)),
  );
  const successors = findSuccessors(changes);
  const successorOf: FieldContext['successorOf'] = ({ node }) => {
    const configured = configuredSuccessor(root, node.id, context, renames);
    if (configured) return { ...configured, move: { ...moveTo(node, configured, context), configured: true } };
    const found = successors.get(node.id);
    return found?.evidence === 'move' ? { ...found, move: moveTo(node, found, context) } : found;
  };
  const takenOver = new Map(
    [...successors].flatMap(([from, { evidence, target }]) => (evidence === 'move' ? [[target.id, from]] : [])),
  );
  return judgeChanges(changes, { ...context, successorOf, movedOnto: ({ id }) => takenOver.get(id) });
}

/** An action can stand for a node's own keywords, or for whole fields directly under it. */
const isConcealed = (node: AlignedNode, path: string): boolean =>
  node.id === path || (node.parent?.id === path && !(node.old && node.next));
