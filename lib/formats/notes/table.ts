import { distinct, groupBy } from '../../base/group';
import { canonicalJson } from '../../base/json';
import { code, counted, listOf } from '../../base/prose';
import { formatPath, isWithin, parsePath } from '../../crd/path';
import type { Group, ResolvedChange } from '../../report/changes';
import { type Finding, isLoud, type Successor } from '../../rules/finding';
import { describeConversion } from '../../rules/successors';
import { escapeMarkdown, proseMarkdown } from '../escape';
import { rewriteItem, whereAndWhen } from './entry';
import { removalsTable } from './removals';
import type { Scope } from './scopes';
import {
  blocks,
  cappedList,
  cappedTable,
  folded,
  inOrder,
  kindsText,
  linked,
  sentences,
  type TableRow,
  type Writing,
} from './writing';

/** One old field, with its successors. */
interface Row {
  finding: Finding;
  successors: [Successor, ...Successor[]];
}

const OPEN_MOVES = 70;
/** A table of up to so many rows has one for every path. */
const FEW_PATHS = 12;
/** The rules that change what has to be written inside a moved field. Others only narrow its values. */
const RESHAPING = new Set(['field-removed', 'type-changed', 'required-changed', 'enum-changed']);
/** So many befores and afters stand in the open. */
const FEW_REWRITES = 2;

/** A guess at where an object went adds nothing once its fields are known to have gone there. */
const worthTelling = ({ path, successors = [] }: Finding): Successor[] =>
  successors.filter(
    ({ from, to, certain }) => certain || from !== path || !successors.some((it) => it.certain && isWithin(it.to, to)),
  );

function rowsOf({ changes }: Scope): Row[] {
  const findings = changes.flatMap((change) => change.findings).filter(({ affects }) => affects !== 'status');
  return findings.flatMap((finding) =>
    Array.from(groupBy(worthTelling(finding), ({ from }) => from).values(), (all): Row => {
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
  const differs = finding.move?.differences.some(
    ({ severity, rule }) => severity === 'breaking' && RESHAPING.has(rule),
  );
  return sentences(
    !successors[0].certain && 'perhaps',
    listOf(places, 3, 'or'),
    differs && !successors[0].conversion && '(with changes inside)',
    finding.accepted && `**Accepted:** ${proseMarkdown(finding.accepted)}`,
  );
}

const pathOf = ({ successors: [{ from }] }: Row): string => from;
const findingsOf = ([first, ...rest]: Group<Row>): Group => [first.finding, ...rest.map(({ finding }) => finding)];

/** A row that stands for others shows its shortest path, and says how many more there are. */
function cellsOf(alike: Group<Row>, writing: Writing): TableRow {
  const shown = alike.reduce((best, row) => (pathOf(row).length < pathOf(best).length ? row : best));
  const same = alike.filter((row) => pathOf(row) === pathOf(shown)) as Group<Row>;
  const others = alike.filter((row) => pathOf(row) !== pathOf(shown));
  const likewise = distinct(others.map((row) => `${row.finding.crd} ${pathOf(row)}`)).length;
  const cells = [
    whereAndWhen(findingsOf(same), writing),
    sentences(
      linked(code(pathOf(shown)), shown.finding, writing),
      likewise > 0 && `(and ${counted(likewise, 'more place')})`,
    ),
    newCell(shown, writing),
  ];
  return { key: `${kindsText(findingsOf(same), writing, 1000)} ${pathOf(shown)}`, cells };
}

function movesTable(scope: Scope, writing: Writing): string {
  const rows = rowsOf(scope);
  const header = ['In', 'Old', 'New'];
  const alike = [...groupBy(rows, likenessOf).values()];
  const every = [...groupBy(rows, (row) => `${pathOf(row)} ${likenessOf(row)}`).values()];
  const shown = every.length <= FEW_PATHS ? every : alike.slice(0, OPEN_MOVES);
  const open = inOrder(shown.map((group) => cellsOf(group, writing)));
  const byKind =
    shown.length === every.length ? [] : every.flatMap((same) => [...groupBy(same, (row) => row.finding.crd).values()]);
  const all = inOrder(byKind.map((group) => cellsOf(group, writing)));
  return blocks(
    cappedTable(header, open, writing.told),
    rows.some(({ successors: [{ certain }] }) => !certain) &&
      '"Perhaps" marks a likely place that the schemas do not prove.',
    folded(`Every old path and its new one (${all.length})`, cappedTable(header, all, writing.listed)),
  );
}

/** A removal has something to show only where a sample sets the field. */
const showsRewrite = ({ rewrite, successors }: Finding): boolean =>
  Boolean(rewrite && (successors ?? rewrite.beforeSample));

function rewritesList(changes: readonly ResolvedChange[], writing: Writing): string | false {
  const shown = changes.filter(
    ({ findings }) => findings.some(showsRewrite) || findings[0].move?.differences.some(isLoud),
  );
  const list = (limit: number): string => cappedList(shown, limit, ({ findings }) => rewriteItem(findings, writing));
  return shown.length > FEW_REWRITES
    ? folded(`Before and after (${shown.length})`, list(writing.listed))
    : shown.length > 0 && blocks('Before and after:', list(writing.told));
}

/** Where each field went, which ones are gone, and how manifests read before and after. */
export function oldToNew(scope: Scope, writing: Writing): string {
  const { table = [] } = scope.shelves;
  return blocks(movesTable(scope, writing), removalsTable(table, writing), rewritesList(table, writing));
}
