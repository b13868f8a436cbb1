import { code, counted, listOf } from '../crd/prose';
import type { VersionMigration } from '../report/types';
import { blocks, cappedList, folded, sentences, tellChange, type Writing } from './entry';
import { escapeMarkdown, fenced } from './escape';
import { changesOf, groupBy } from './sections';

const OPEN_EDITS = 5;

const editsOf = ({ findings }: VersionMigration): VersionMigration['findings'] =>
  findings.filter(({ affects }) => affects === 'manifests');

function tellEdits(migration: VersionMigration, writing: Writing): string {
  const changes = changesOf(editsOf(migration));
  // These findings are not the report's, so its page has nothing to show for them.
  const plain: Writing = { ...writing, link: undefined, hasVersions: () => false };
  const list = cappedList(changes, writing.limits.listed, (change) => tellChange(change, plain));
  const lead = `In ${escapeMarkdown(migration.kind)}, mind ${counted(changes.length, 'difference')} besides:`;
  return blocks(lead, changes.length > OPEN_EDITS ? folded('Show them', list) : list);
}

/** The kinds that make the same move, told together. */
function tellMove(migrations: [VersionMigration, ...VersionMigration[]], writing: Writing): string {
  const [{ from, to, forced }] = migrations;
  const kinds = (some: VersionMigration[]): string =>
    listOf(
      some.map(({ kind }) => escapeMarkdown(kind)),
      12,
    );
  const edited = migrations.filter((migration) => editsOf(migration).length > 0);
  const unedited = migrations.filter((migration) => !edited.includes(migration));
  return blocks(
    `#### From ${code(from)} to ${code(to)}`,
    sentences(
      `Manifests of ${kinds(migrations)}`,
      forced
        ? 'must move, since the old version is no longer served.'
        : 'can move when it suits you: both versions are served.',
      unedited.length > 0 &&
        `${edited.length ? `For ${kinds(unedited)}, only` : 'Only'} ${code('apiVersion')} changes.`,
    ),
    fenced(`-apiVersion: ${from}\n+apiVersion: ${to}`, 'diff'),
    ...edited.slice(0, writing.limits.told).map((migration) => tellEdits(migration, writing)),
  );
}

export function tellMigrations(migrations: readonly VersionMigration[], writing: Writing): string {
  const moves = [...groupBy(migrations, ({ from, to, forced }) => `${from} ${to} ${forced}`).values()];
  return blocks(...moves.slice(0, writing.limits.told).map((move) => tellMove(move, writing)));
}
