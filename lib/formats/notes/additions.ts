import { code, counted } from '../../base/prose';
import { parsePath } from '../../crd/path';
import type { Group } from '../../report/changes';
import { proseMarkdown } from '../escape';
import { fieldsText, statementOf, whereAndWhen } from './entry';
import { destinationTest, type Scope } from './scopes';
import { blocks, cappedList, folded, kindsText, linked, sentences, type Writing } from './writing';

const OPEN_ADDITIONS = 12;

function additionText(findings: Group, writing: Writing): string {
  const [first] = findings;
  if (first.rule === 'version-added') return statementOf(findings, writing);
  const context = whereAndWhen(findings, writing, writing.hasKinds && first.path !== null);
  const subject =
    first.path === null
      ? `The kind ${linked(`**${kindsText(findings, writing)}**`, first, writing)} (${code(first.crd)})`
      : fieldsText(findings, writing);
  const text = sentences(subject, context && `_(${context})_`);
  return first.description ? `${text}: ${proseMarkdown(first.description)}` : text;
}

const depthOf = (findings: Group): number => Math.min(...findings.map(({ path }) => parsePath(path ?? '').length));

/** New kinds and versions, then new fields from the root down, each with its description. */
export function additionsOf(scope: Scope, writing: Writing): string {
  const isDestination = destinationTest(scope);
  // A new field with a default is a caution too.
  const withDefaults = scope.shelves.effects?.filter(({ findings: [{ rule }] }) => rule === 'field-added') ?? [];
  const additions = [...(scope.shelves.additions ?? []), ...withDefaults]
    .map(({ findings }) => findings.filter((finding) => !isDestination(finding)))
    .filter((findings): findings is Group => findings.length > 0)
    .map((findings) => ({ findings, depth: depthOf(findings) }))
    .sort((a, b) => a.depth - b.depth)
    .map(({ findings }) => findings);
  const shown = additions.length > OPEN_ADDITIONS + 3 ? OPEN_ADDITIONS : additions.length;
  const rest = additions.slice(shown);
  const render = (findings: Group): string => additionText(findings, writing);
  return blocks(
    cappedList(additions.slice(0, shown), writing.told, render),
    folded(counted(rest.length, 'more addition'), cappedList(rest, writing.listed, render)),
  );
}
