import { code } from '../../base/prose';
import type { VersionMigration } from '../../report/types';
import type { Finding } from '../../rules/finding';
import { escapeMarkdown, fenced } from '../escape';
import { distinct, groupBy, mergeAlike } from './changes';
import { tellChange } from './entry';
import { blocks, cappedList, folded, kindsText, sentences, type Writing } from './writing';

const versionName = (apiVersion: string): string => apiVersion.slice(apiVersion.indexOf('/') + 1);

/** A value that is refused, or a field that the new version no longer has, calls for an edit. The rest needs a look. */
const needsEdit = ({ severity, rule }: Finding): boolean => severity === 'breaking' || rule === 'field-undeclared';

function tellEdits({ crd, kind, findings }: VersionMigration, writing: Writing): string {
  // These findings are not the report's, so its page has nothing to show for them.
  const plain: Writing = { ...writing, link: undefined, named: [crd], hasVersions: () => false };
  const listOf = (some: Finding[]): string =>
    cappedList(mergeAlike(some.map(({ alpha: _, ...finding }) => finding)), writing.listed, (change) =>
      tellChange(change, plain),
    );
  const edits = findings.filter(needsEdit);
  const cautions = findings.filter((finding) => !needsEdit(finding));
  const isLong = mergeAlike(edits).length > writing.open;
  return blocks(
    `In ${escapeMarkdown(kind)}:`,
    edits.length > 0 && (isLong ? folded(`Edits (${edits.length})`, listOf(edits)) : listOf(edits)),
    cautions.length > 0 && folded(`Cautions (${cautions.length})`, listOf(cautions)),
  );
}

/** The kinds that make the same move, told together. */
function tellMove(migrations: [VersionMigration, ...VersionMigration[]], writing: Writing): string {
  const [{ from, to, forced }] = migrations;
  const edited = migrations.filter(({ findings }) => findings.length > 0);
  const unedited = migrations.filter(({ findings }) => findings.length === 0);
  const edits = distinct(migrations.map((migration) => `-apiVersion: ${migration.from}\n+apiVersion: ${migration.to}`));
  return blocks(
    `#### From ${code(versionName(from))} to ${code(versionName(to))}`,
    sentences(
      `Manifests of ${kindsText(migrations, writing)}`,
      forced
        ? 'must move, since the old version is no longer served.'
        : 'can move one by one, since both versions are served.',
      unedited.length > 0 &&
        `${edited.length ? `For ${kindsText(unedited, writing)}, only` : 'Only'} ${code('apiVersion')} changes.`,
    ),
    fenced(edits.slice(0, writing.told).join('\n'), 'diff'),
    ...edited.slice(0, writing.told).map((migration) => tellEdits(migration, writing)),
  );
}

export function tellMigrations(migrations: readonly VersionMigration[], writing: Writing): string {
  const moves = groupBy(migrations, ({ from, to, forced }) => `${versionName(from)} ${versionName(to)} ${forced}`);
  return blocks(...[...moves.values()].slice(0, writing.told).map((move) => tellMove(move, writing)));
}
