import { groupBy } from '../../base/group';
import { counted } from '../../base/prose';
import { isWithin } from '../../crd/path';
import type { ResolvedChange } from '../../report/changes';
import type { Finding } from '../../rules/finding';
import { HARMS, IMPACTS } from '../../rules/harm';
import { fieldsText, placeList, rewriteItem, tellChange, whereAndWhen } from './entry';
import { destinationTest, type Scope } from './scopes';
import { blocks, cappedList, cappedTable, folded, inOrder, lines, type Writing } from './writing';

const OPEN_HIGH = 15;
/** Changes of medium impact fill the open list up to this length. */
const OPEN_IN_ALL = 10;
/** So many befores and afters stand in the open. */
const FEW_REWRITES = 3;
const OPEN_DEPRECATIONS = 3;
/** More newly required fields than this are told as a table. */
const FEW_REQUIRED = 3;
const OPEN_REQUIRED = 20;

function without<T>(items: readonly T[], taken: readonly T[]): T[] {
  const gone = new Set(taken);
  return items.filter((item) => !gone.has(item));
}

/** Whether another change of the scope says the same more exactly, or the table has said it. */
function echoTest(scope: Scope): (change: ResolvedChange) => boolean {
  const isDestination = destinationTest(scope);
  const defaults = groupBy(
    scope.changes.flatMap(({ findings }) => findings.filter(({ rule }) => rule === 'default-changed')),
    ({ crd }) => crd,
  );
  const hasInnerDefault = ({ crd, path }: Finding): boolean =>
    (defaults.get(crd) ?? []).some((inner) => inner.path !== path && isWithin(inner.path ?? '', path ?? ''));
  const converted = groupBy(
    scope.shelves.table?.flatMap(({ findings }) => findings.filter(({ successors }) => successors?.[0]?.conversion)) ??
      [],
    ({ crd }) => crd,
  );
  const isInConverted = ({ crd, path }: Finding): boolean =>
    (converted.get(crd) ?? []).some((outer) => outer.path !== path && isWithin(path ?? '', outer.path ?? ''));
  return ({ harm, findings }) =>
    (harm === 'type-changed' && findings.every(isInConverted)) ||
    (harm === 'default-changed' && findings.every(hasInnerDefault)) ||
    ((harm === 'newly-required' || harm === 'default-added') && findings.every(isDestination));
}

/** One fold for each way of being hit, whose title gives the reason. */
function foldsOf(changes: readonly ResolvedChange[], writing: Writing): string[] {
  return Array.from(groupBy(changes, ({ impact, harm }) => `${impact} ${harm}`).values(), (alike) => {
    const [{ impact, harm }] = alike;
    const list = cappedList(alike, writing.listed, ({ findings }) =>
      tellChange(findings, writing, { open: true, brief: impact === 'low' }),
    );
    return folded(`${counted(alike.length, 'change')} of ${impact} impact. ${HARMS[harm][1]}`, list);
  });
}

function requiredTable(changes: readonly ResolvedChange[], writing: Writing): string {
  if (changes.length === 0) return '';
  const byPlace = groupBy(changes.slice(0, OPEN_REQUIRED), ({ findings }) => whereAndWhen(findings, writing));
  const rows = Array.from(byPlace, ([where, own]) => ({
    key: where,
    cells: [where, own.map(({ findings }) => fieldsText(findings, writing)).join(', ')],
  }));
  const details = cappedList(changes, writing.listed, ({ findings }) =>
    lines(rewriteItem(findings, writing), placeList(findings, writing)),
  );
  return blocks(
    'These fields are now required. A manifest that has the object around one, and leaves it out, is rejected.',
    cappedTable(['In', 'Required'], inOrder(rows), writing.told),
    folded(`What to write for all ${changes.length}`, details),
  );
}

/** The changes to show in the open, of those given in order of impact. */
function likeliest(changes: readonly ResolvedChange[]): ResolvedChange[] {
  return changes.filter(({ impact, harm }, index) => {
    // A default changes behaviour with no error to tell of it, so the refusals before it must not crowd it out.
    if (impact === 'high') return index < (harm === 'default-changed' ? 4 : 1) * OPEN_HIGH;
    return impact === 'medium' && index < OPEN_IN_ALL && (harm !== 'undecided' || changes.length <= OPEN_IN_ALL);
  });
}

/** What can hit people, apart from fields that moved or went: the likeliest in the open, and the rest folded. */
export function effectsOf(scope: Scope, writing: Writing): string {
  const { effects = [], deprecations = [] } = scope.shelves;
  const echoes = effects.filter(echoTest(scope));
  const ranked = without(effects, echoes).sort((a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact));
  const required = ranked.filter(
    ({ harm, findings: [{ action, accepted }] }) => harm === 'newly-required' && action?.kind === 'set' && !accepted,
  );
  const tabled = required.length > FEW_REQUIRED ? required : [];
  const listed = without(ranked, tabled);
  const open = likeliest(listed);
  const isShort = open.filter(({ findings }) => findings.some(({ rewrite }) => rewrite)).length <= FEW_REWRITES;
  const list = (changes: readonly ResolvedChange[], limit: number, showsRewrites = true): string =>
    cappedList(changes, limit, ({ findings }) => tellChange(findings, writing, { open: showsRewrites }));
  const [shownNotices, foldedNotices] =
    deprecations.length > OPEN_DEPRECATIONS ? [[], deprecations] : [deprecations, []];
  return blocks(
    list([...open, ...shownNotices], writing.told, isShort),
    requiredTable(tabled, writing),
    folded(
      `${counted(echoes.length, 'more change follows', 'more changes follow')} from those above`,
      list(echoes, writing.listed),
    ),
    ...foldsOf(without(listed, open), writing),
    folded(counted(foldedNotices.length, 'deprecation'), list(foldedNotices, writing.listed)),
  );
}
