import { code, counted } from '../crd/prose';
import type { VersionMigration } from '../report/types';
import { distinct, groupBy, mergeAlike } from './changes';
import { tellChange } from './entry';
import { escapeMarkdown, fenced } from './escape';
import { blocks, cappedList, folded, kindsText, sentences, type Writing } from './writing';

const versionName = (apiVersion: string): string => apiVersion.slice(apiVersion.indexOf('/') + 1);

function tellEdits({ crd, kind, findings }: VersionMigration, writing: Writing): string {
  const changes = mergeAlike(findings);
  // These findings are not the report's, so its page has nothing to show for them.
  const plain: Writing = { ...writing, link: undefined, named: [crd], hasVersions: () => false };
  const list = cappedList(changes, writing.listed, (change) => tellChange(change, plain));
  const isLong = list.split('\n').length > 2 * writing.open;
  return blocks(
    `In ${escapeMarkdown(kind)}, this changes too:`,
    isLong ? folded(counted(changes.length, 'difference'), list) : list,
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
        : 'can move at any time, since both versions are served.',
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
