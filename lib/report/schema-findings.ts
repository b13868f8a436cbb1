import { jsonEqual } from '../base/json';
import { isWithin } from '../crd/path';
import { type AlignedNode, align } from '../diff/align';
import { sameKeyword } from '../diff/equal';
import { type FieldChange, fieldChanges, rootSchema } from '../diff/fields';
import { findSuccessors, givenFor } from '../diff/successors/find';
import type { KindsAround } from '../diff/successors/surroundings';
import type { Match } from '../diff/successors/types';
import { RULES } from '../rules/catalogue';
import type { Finding, Move } from '../rules/finding';
import type { FieldContext, VersionContext } from '../rules/rule';
import { ask } from './findings';
import type { KnownRename } from './types';

export interface SchemaOptions {
  renames?: readonly KnownRename[];
  /** Without it, no field is followed into another kind. */
  kinds?: KindsAround;
  /** Paths under which a template hides part of either schema. Nothing can be said of what is missing there. */
  hidden?: readonly string[];
}

const FIELD_RULES = RULES.filter(({ field }) => field);
/** Most edits in a real upgrade only reword a description, on which no other rule has anything to say. */
const DOCS_RULES = FIELD_RULES.filter(({ severity }) => severity === 'docs');

function judgeChanges(changes: readonly FieldChange[], context: FieldContext): Finding[] {
  const [crd, version] = [context.old.name, context.oldVersion.name];
  return changes.flatMap((change) => {
    const { old, next, edits } = change.node;
    const onlyWords =
      change.kind === 'edited' &&
      edits.every((edit) => edit === 'description') &&
      sameKeyword('required', old?.required, next?.required);
    if (onlyWords && !edits.length) return [];
    const rules = onlyWords ? DOCS_RULES : FIELD_RULES;
    return ask({ crd, version, node: change.node }, (rule) => rule.field?.(change, context), rules);
  });
}

const changesOf = (node: AlignedNode, { old, next }: VersionContext): FieldChange[] =>
  fieldChanges(node, { old: old.prunes, next: next.prunes });

/** What is still different once a field is compared with its successor, apart from what `matches` already tell. */
function moveOf({ source, target, score, basis }: Match, matches: readonly Match[], context: VersionContext): Move {
  const moved = target?.step === undefined ? undefined : target.parent?.descend(target.step, source.old, target.next);
  const inner = {
    ...context,
    proofs: false,
    successorsOf: () => [],
    moveOf: () => undefined,
    movedOnto: () => undefined,
  };
  const told = new Set(
    matches.filter(({ certain }) => certain).map((match) => target?.id + match.source.id.slice(source.id.length)),
  );
  const differences = (moved ? judgeChanges(changesOf(moved, context), inner) : [])
    .filter(({ severity }) => severity !== 'docs')
    .filter(({ rule, path }) => !(told.has(path ?? '') && (rule === 'field-removed' || rule === 'type-changed')))
    .map(({ path, rule, severity, message }) => ({ path: path ?? '', rule, severity, message }));
  if (basis === 'configured') return { confidence: 1, differences, configured: true };
  // Only a certain match is a move, so its score tells apart no more than the upper end.
  return { confidence: Math.round(80 + 19 * score) / 100, differences };
}

/** The findings between the schemas of two API versions. */
export function schemaFindings(
  context: VersionContext,
  { renames = [], hidden = [], kinds }: SchemaOptions = {},
): Finding[] {
  const { old, next, oldVersion, nextVersion } = context;
  if (jsonEqual(oldVersion.schemaSource, nextVersion.schemaSource)) return [];
  const root = align(rootSchema(oldVersion.schema), rootSchema(nextVersion.schema));
  const changes = hidden.reduce(
    (seen, path) => seen.filter(({ node }) => !(isWithin(node.id, path) && isConcealed(node, path))),
    changesOf(root, context),
  );
  const successors = findSuccessors(root, changes, {
    crd: next.name,
    given: givenFor(renames, [old.name, next.name]),
    kinds: kinds && (() => kinds(next.group, oldVersion.name, nextVersion.name)),
  });
  const moves = [...successors.values()]
    .flat()
    .filter(({ certain, source, target }) => certain && source.id !== target?.id);
  const takenOver = new Map(moves.map(({ source, target }) => [target?.id, source.id]));
  return judgeChanges(changes, {
    ...context,
    successorsOf: ({ id }) => successors.get(id) ?? [],
    moveOf: (match) => moveOf(match, successors.get(match.source.id) ?? [], context),
    movedOnto: ({ id }) => takenOver.get(id),
  });
}

/** An action can stand for a node's own keywords, or for whole fields directly under it. */
const isConcealed = (node: AlignedNode, path: string): boolean =>
  node.id === path || (node.parent?.id === path && !(node.old && node.next));
