import { distinct, groupBy } from '../../base/group';
import { code, counted, firstSentence, listOf } from '../../base/prose';
import { formatPath, parsePath } from '../../crd/path';
import type { Group, ResolvedChange } from '../../report/changes';
import type { Finding } from '../../rules/finding';
import { proseMarkdown } from '../escape';
import { fieldsText, placesOf, whereAndWhen } from './entry';
import { isRemoval } from './scopes';
import { blocks, cappedTable, folded, inOrder, kindsText, sentences, type TableRow, type Writing } from './writing';

const HEADER = ['In', 'Removed', 'What it was for'];
const OPEN_ROWS = 25;
/** So many fields of one object share a row, since a feature went with them. */
const MANY_SIBLINGS = 4;
const SIBLINGS_NAMED = 6;

const hasHeir = ({ path, successors = [] }: Finding): boolean => successors.some(({ from }) => from === path);

function rowOf(findings: Group, writing: Writing): TableRow {
  const [{ path, action, successors, remedy, accepted }] = findings;
  // A field whose parent was replaced has no description to give, but advice on that parent.
  const purpose = action?.kind === 'give-up' ? firstSentence(action.description ?? '') : !successors && remedy;
  const cells = [
    whereAndWhen(findings, writing),
    sentences(fieldsText(findings, writing), successors && 'but for its fields above'),
    sentences(purpose && proseMarkdown(purpose), accepted && `**Accepted:** ${proseMarkdown(accepted)}`),
  ];
  return { key: `${kindsText(findings, writing)} ${path}`, cells };
}

/** The shortest path of a change, split before its last field. */
function splitPath(findings: Group): { parent: string; name: string } {
  const steps = findings.map(({ path }) => parsePath(path ?? '')).reduce((a, b) => (b.length < a.length ? b : a));
  return { parent: formatPath(steps.slice(0, -1)), name: formatPath(steps.slice(-1)) };
}

function siblingsRow(siblings: Group<Group>, writing: Writing): TableRow {
  const findings = siblings.flat() as Group;
  const { parent } = splitPath(siblings[0]);
  const names = distinct(siblings.map((own) => code(splitPath(own).name)));
  const cells = [whereAndWhen(findings, writing), `In ${code(parent)}: ${listOf(names, SIBLINGS_NAMED)}`, ''];
  return { key: `${kindsText(findings, writing)} ${parent}.`, cells };
}

/** The fields that went without a successor, each with what it was for. */
export function removalsTable(changes: readonly ResolvedChange[], writing: Writing): string {
  const removals = changes
    .map(({ findings }) => findings.filter((finding) => isRemoval(finding) && !hasHeir(finding)))
    .filter((findings): findings is Group => findings.length > 0);
  if (removals.length === 0) return '';
  const families = groupBy(removals, (findings) => `${findings[0].crd} ${splitPath(findings).parent}`);
  const rows = [...families.values()].flatMap((siblings) =>
    // Fields right under `spec` are features of their own.
    siblings.length >= MANY_SIBLINGS && parsePath(splitPath(siblings[0]).parent).length > 1
      ? siblingsRow(siblings, writing)
      : siblings.map((findings) => rowOf(findings, writing)),
  );
  const isWhole =
    rows.length === removals.length && rows.length <= OPEN_ROWS && removals.every((own) => placesOf(own).length <= 2);
  const every = isWhole ? [] : removals.flatMap(placesOf).map((findings) => rowOf(findings, writing));
  return blocks(
    `No successor was found for ${removals.length > 1 ? 'these fields' : 'this field'}. A value set there will have no effect, so see what you relied on it for.`,
    cappedTable(HEADER, inOrder(rows.slice(0, OPEN_ROWS)), writing.told),
    folded(
      `Every removed path, and what it was for (${counted(every.length, 'path')})`,
      cappedTable(HEADER, inOrder(every), writing.listed),
    ),
  );
}
