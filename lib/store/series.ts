import { type RawBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import type { Queries } from './database';
import type { RepositoryAddress, SeriesRecord } from './records';
import type { Tables } from './tables';

export interface ProjectRecord {
  name: string;
  series: SeriesRecord;
}

interface SeriesRow extends RepositoryAddress, Pick<SeriesRecord, 'id' | 'repository' | 'revision'> {
  globs: string;
  synced_at: string | null;
  alternatives: string;
}

type ProjectRow = SeriesRow & { name: string };

export const seriesRows = (queries: Queries): SelectQueryBuilder<Tables, 'series' | 'repositories', SeriesRow> =>
  queries
    .selectFrom('series')
    .innerJoin('repositories', 'repositories.id', 'series.repository')
    .select(['series.id', 'series.revision', 'repository', 'globs', 'synced_at', 'alternatives'])
    .select(['source', 'kind', 'location']);

export const projectRows = (
  queries: Queries,
): SelectQueryBuilder<Tables, 'series' | 'repositories' | 'projects', ProjectRow> =>
  seriesRows(queries).innerJoin('projects', 'projects.series', 'series.id').select('name');

/** Names match, and sort, whatever their case. */
export const NAME = sql<string>`lower(projects.name)`;
export const isNamed = (name: string): RawBuilder<SqlBool> => sql`${NAME} = lower(${name})`;

export const toSeries = (row: SeriesRow): SeriesRecord => ({
  id: row.id,
  repository: row.repository,
  address: { kind: row.kind, source: row.source, location: row.location },
  globs: JSON.parse(row.globs),
  syncedAt: row.synced_at,
  alternatives: JSON.parse(row.alternatives),
  revision: row.revision,
});

export const toProject = (row: ProjectRow): ProjectRecord => ({ name: row.name, series: toSeries(row) });
