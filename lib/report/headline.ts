import { counted, listOf } from '../base/prose';
import { type Finding, type Summary, summarise } from '../rules/finding';
import { countChanges } from './changes';
import type { Headline, Report, VersionMigration } from './types';

export const versionName = (apiVersion: string): string => apiVersion.slice(apiVersion.indexOf('/') + 1);

/** A value that is refused, or a field that the new version no longer has, calls for an edit. The rest needs a look. */
export const needsEdit = ({ severity, rule }: Finding): boolean =>
  severity === 'breaking' || rule === 'field-undeclared';

function migrationOf(migrations: readonly VersionMigration[]): Headline['migration'] {
  if (migrations.length === 0) return undefined;
  const edits = countChanges(migrations.flatMap(({ findings }) => findings.filter(needsEdit)));
  return {
    to: [...new Set(migrations.map(({ to }) => versionName(to)))],
    forced: migrations.some(({ forced }) => forced),
    changes: edits.breaking + edits.caution + edits.safe,
  };
}

function toneOf(counts: Summary, migration: Headline['migration'], incomplete: boolean): Headline['tone'] {
  if (counts.breaking > 0) return 'breaking';
  if (counts.caution > 0 || migration?.changes || incomplete) return 'caution';
  return counts.safe + counts.docs > 0 ? 'safe' : 'unchanged';
}

/** What some changes come to, where nothing else is known of them. */
export const headlineOfCounts = (counts: Summary): Headline => ({ tone: toneOf(counts, undefined, false), counts });

/** What a report comes to. */
export function headlineOf(report: Pick<Report, 'changes' | 'migrations' | 'problems' | 'apiVersions'>): Headline {
  const counts = summarise(report.changes);
  const migration = migrationOf(report.migrations);
  const incomplete = report.problems.length > 0;
  return {
    tone: toneOf(counts, migration, incomplete),
    counts,
    ...(migration && { migration }),
    ...(report.apiVersions && { apiVersions: report.apiVersions }),
    ...(incomplete && { incomplete }),
  };
}

export const hasHarm = ({ headline: { counts, migration } }: Pick<Report, 'headline'>): boolean =>
  counts.breaking + counts.caution + (migration?.changes ?? 0) > 0;

function countText({ counts: { breaking, caution, safe, docs }, migration }: Headline): string {
  if (breaking) return counted(breaking, 'breaking change');
  if (migration?.changes) return 'Nothing breaks yet';
  if (caution) return `No breaking changes, ${counted(caution, 'caution')}`;
  return safe + docs ? 'No breaking changes' : 'No changes';
}

/** The one line that every surface shows, as plain text with no full stop: "3 breaking changes". */
export function headlineText(headline: Headline): string {
  const { counts, migration, apiVersions, incomplete } = headline;
  const versions = apiVersions ? ` from ${apiVersions.from} to ${apiVersions.to}` : '';
  const move = migration?.changes
    ? `, ${counts.breaking ? 'and' : 'but'} moving to ${listOf(migration.to, 3)} takes ${counted(migration.changes, 'change')}`
    : '';
  return `${countText(headline)}${versions}${incomplete && !counts.breaking ? ' in what could be read' : ''}${move}`;
}
