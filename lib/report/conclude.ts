import { groupBy } from '../base/group';
import { summarise } from '../rules/finding';
import { changesOf, countChanges } from './changes';
import { headlineOf } from './headline';
import type { DefinitionPair, Report, VersionMigration } from './types';

/** A report without what follows from its findings. A whole report will do too. */
export type ReportDraft = Omit<Report, 'summary' | 'headline' | 'changes' | 'definitions' | 'migrations'> & {
  definitions: Omit<DefinitionPair, 'summary' | 'changeCounts'>[];
  migrations: Omit<VersionMigration, 'changes'>[];
};

/** Works out the counts, the changes and the headline. Whatever adds, drops or regrades findings ends with this. */
export function conclude(draft: ReportDraft): Report {
  const { schemaVersion, from, to, ...rest } = draft;
  const byDefinition = groupBy(draft.findings, ({ crd }) => crd);
  const definitions = draft.definitions.map((pair) => {
    const own = byDefinition.get(pair.name) ?? [];
    return { ...pair, summary: summarise(own), changeCounts: countChanges(own) };
  });
  const migrations = draft.migrations.map((migration) => ({ ...migration, changes: changesOf(migration.findings) }));
  const changes = changesOf(draft.findings);
  const conclusions = {
    summary: summarise(draft.findings),
    headline: headlineOf({ ...draft, changes, migrations }),
    changes,
  };
  // Spread twice: first so that the JSON opens with them, last so that a whole report's own are replaced.
  return { schemaVersion, from, to, ...conclusions, ...rest, ...conclusions, definitions, migrations };
}
