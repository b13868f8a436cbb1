import { distinct, groupBy } from '../../base/group';
import { canonicalJson } from '../../base/json';
import { code, counted, firstSentence, listOf } from '../../base/prose';
import { formatPath, parsePath } from '../../crd/path';
import type { Group, ResolvedChange } from '../../report/changes';
import { type Finding, isLoud, type Successor } from '../../rules/finding';
import { describeConversion } from '../../rules/successors';
import { escapeMarkdown, proseMarkdown } from '../escape';
import { differencesList, fieldsText, placeList, rewriteText, whereAndWhen } from './entry';
import { isRemoval, type Scope } from './scopes';
import { blocks, cappedList, cappedTable, folded, kindsText, lines, linked, sentences, type Writing } from './writing';

/** One old field, with its successors. */
interface Row {
  finding: Finding;
  successors: [Successor, ...Successor[]];
}

const OPEN_MOVES = 70;
const OPEN_REMOVALS = 25;
/** So many befores and afters stand in the open. */
const FEW_REWRITES = 2;

function rowsOf({ changes }: Scope): Row[] {
  const findings = changes.flatMap((change) => change.findings).filter(({ affects }) => affects !== 'status');
  return findings.flatMap((finding) =>
    Array.from(groupBy(finding.successors ?? [], ({ from }) => from).values(), (all): Row => {
      const [best] = all;
      return { finding, successors: best.certain ? [best] : all };
    }),
  );
}

/** Equal for the copies of a shared type: what is left of the old and new path without the parents that they share. */
function likenessOf({ successors: [{ from, to, ...rest }] }: Row): string {
  const [old, next] = [parsePath(from), parsePath(to)];
  const parting = old.findIndex((step, index) => step !== next[index]);
  const start = Math.min(
    parting < 0 ? old.length : parting,
    old.findLastIndex((step) => typeof step === 'string'),
  );
  return canonicalJson([formatPath(old.slice(start)), formatPath(next.slice(start)), rest]);
}

function newCell({ finding, successors }: Row, writing: Writing): string {
  const places = successors.map(({ from, to, crd, conversion }) => {
    const place = to === from && !crd ? 'the same field' : code(to);
    const kind = crd ? ` of the ${escapeMarkdown(writing.kindOf(crd))}` : '';
    return `${place}${kind}${conversion ? `, ${proseMarkdown(describeConversion(conversion))}` : ''}`;
  });
  const differs = finding.move?.differences.some(({ severity }) => severity === 'breaking');
  return sentences(
    !successors[0].certain && 'perhaps',
    listOf(places, 3, 'or'),
    differs && '(it takes fewer values)',
    finding.accepted && `**Accepted:** ${proseMarkdown(finding.accepted)}`,
  );
}

const pathOf = ({ successors: [{ from }] }: Row): string => from;
const findingsOf = ([first, ...rest]: Group<Row>): Group => [first.finding, ...rest.map(({ finding }) => finding)];

/** A row that stands for others shows its shortest path, and says how many more there are. */
function cellsOf(alike: Group<Row>, writing: Writing): string[] {
  const shown = alike.reduce((best, row) => (pathOf(row).length < pathOf(best).length ? row : best));
  const same = alike.filter((row) => pathOf(row) === pathOf(shown)) as Group<Row>;
  const others = alike.filter((row) => !same.includes(row));
  const likewise = distinct(others.map((row) => `${row.finding.crd} ${pathOf(row)}`)).length;
  return [
    sentences(whereAndWhen(findingsOf(same), writing), likewise > 0 && `(and ${counted(likewise, 'more place')})`),
    linked(code(pathOf(shown)), shown.finding, writing),
    newCell(shown, writing),
  ];
}

const inOrder = (rows: string[][]): string[][] => rows.toSorted((a, b) => (a.join() < b.join() ? -1 : 1));

function movesTable(scope: Scope, writing: Writing): string {
  const rows = rowsOf(scope);
  const header = ['In', 'Old', 'New'];
  const alike = [...groupBy(rows, likenessOf).values()];
  const open = inOrder(alike.slice(0, OPEN_MOVES).map((group) => cellsOf(group, writing)));
  const every = [...groupBy(rows, (row) => `${row.finding.crd} ${pathOf(row)} ${likenessOf(row)}`).values()];
  const isWhole = alike.length <= OPEN_MOVES && alike.every((group) => distinct(group.map(pathOf)).length === 1);
  const all = isWhole ? [] : inOrder(every.map((group) => cellsOf(group, writing)));
  return blocks(
    cappedTable(header, open, writing.told),
    rows.some(({ successors: [{ certain }] }) => !certain) &&
      '"Perhaps" marks a likely place that the schemas do not prove.',
    folded(`Every old path and its new one (${all.length})`, cappedTable(header, all, writing.listed)),
  );
}

const hasHeir = ({ path, successors = [] }: Finding): boolean => successors.some(({ from }) => from === path);

function removalCells(findings: Group, writing: Writing): string[] {
  const [{ action, successors, remedy, hint, accepted }] = findings;
  const was =
    action?.kind === 'give-up' ? escapeMarkdown(firstSentence(action.description ?? '')) : proseMarkdown(remedy ?? '');
  return [
    whereAndWhen(findings, writing),
    sentences(fieldsText(findings, writing), successors && 'but for its fields above'),
    sentences(was, !successors && hint && proseMarkdown(hint), accepted && `**Accepted:** ${proseMarkdown(accepted)}`),
  ];
}

function removalsTable(changes: readonly ResolvedChange[], writing: Writing): string {
  const removals = changes
    .map(({ findings }) => findings.filter((finding) => isRemoval(finding) && !hasHeir(finding)))
    .filter((findings): findings is Group => findings.length > 0);
  if (removals.length === 0) return '';
  const header = ['In', 'Removed', 'What it was for'];
  const rows = removals.map((findings) => removalCells(findings, writing));
  const rest = rows.slice(OPEN_REMOVALS);
  const copies = removals.map((findings) => placeList(findings, writing)).filter(Boolean);
  return blocks(
    `No successor was found for ${rows.length > 1 ? 'these fields' : 'this field'}. A value set there will have no effect, so see what you relied on it for.`,
    cappedTable(header, inOrder(rows.slice(0, OPEN_REMOVALS)), writing.told),
    folded(counted(rest.length, 'more removed field'), cappedTable(header, inOrder(rest), writing.listed)),
    folded('Every place of those that repeat', lines(...copies.slice(0, writing.listed))),
  );
}

/** A removal has something to show only where a sample sets the field. */
const showsRewrite = ({ rewrite, successors }: Finding): boolean =>
  Boolean(rewrite && (successors ?? rewrite.beforeSample));

function rewritesList(changes: readonly ResolvedChange[], writing: Writing): string {
  const shown = changes.filter(
    ({ findings }) => findings.some(showsRewrite) || findings[0].move?.differences.some(isLoud),
  );
  const list = (limit: number): string =>
    cappedList(shown, limit, ({ findings }) =>
      lines(
        sentences(fieldsText(findings, writing), writing.hasKinds && `_(${kindsText(findings, writing, 4)})_`),
        rewriteText(findings),
        differencesList(findings, writing),
      ),
    );
  return shown.length > FEW_REWRITES
    ? folded(`Before and after (${shown.length})`, list(writing.listed))
    : list(writing.told);
}

/** Where each field went, which ones are gone, and how manifests read before and after. */
export function oldToNew(scope: Scope, writing: Writing): string {
  const { table = [] } = scope.shelves;
  return blocks(movesTable(scope, writing), removalsTable(table, writing), rewritesList(table, writing));
}
