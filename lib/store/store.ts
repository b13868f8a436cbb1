import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import type { Alternative, Globs } from '../history/types';
import { Contents, type ValueCache } from './contents';
import { Database } from './database';
import { JobTable } from './jobs';
import { type Lease, takeLease } from './leases';
import type { ReleaseRecord, RepositoryAddress, SeriesRecord } from './records';

/** In characters of JSON. The objects take a few times as many bytes. */
const VALUE_CACHE_SIZE = 24_000_000;
const WALK_CACHE_SIZE = 4_000_000;

interface SeriesRow extends RepositoryAddress, Pick<SeriesRecord, 'id' | 'repository' | 'revision'> {
  name: string;
  globs: string;
  synced_at: string | null;
  alternatives: string;
}

export interface ProjectRecord {
  name: string;
  series: SeriesRecord;
}

const SERIES_COLUMNS = 'series.*, source, kind, location';
const SERIES_TABLES = 'series JOIN repositories ON repositories.id = series.repository';
const PROJECTS = `SELECT name, ${SERIES_COLUMNS} FROM ${SERIES_TABLES} JOIN projects ON projects.series = series.id`;

const toSeries = (row: SeriesRow): SeriesRecord => ({
  id: row.id,
  repository: row.repository,
  address: { kind: row.kind, source: row.source, location: row.location },
  globs: JSON.parse(row.globs),
  syncedAt: row.synced_at,
  alternatives: JSON.parse(row.alternatives),
  revision: row.revision,
});

const toProject = (row: SeriesRow): ProjectRecord => ({ name: row.name, series: toSeries(row) });

/** Everything that crdlog keeps, other than git's own caches. Only this folder holds SQL. */
export class Store {
  readonly jobs: JobTable;
  private readonly values: ValueCache = new LRUCache({ maxSize: VALUE_CACHE_SIZE });

  private constructor(private readonly database: Database) {
    this.jobs = new JobTable(database);
  }

  static async open(folder: string): Promise<Store> {
    return new Store(await Database.open(folder));
  }

  close(): void {
    this.database.close();
  }

  contents({ repository }: SeriesRecord): Contents {
    return new Contents(this.database, repository, this.values);
  }

  /** For a walk up the releases, which never returns to one and would only fill the readers' cache. */
  contentsToWalk({ repository }: SeriesRecord): Contents {
    return new Contents(this.database, repository, new LRUCache({ maxSize: WALK_CACHE_SIZE }));
  }

  takeLease(name: string): Promise<Lease | undefined> {
    return takeLease(this.database, name);
  }

  async projects(): Promise<ProjectRecord[]> {
    return (await this.database.all<SeriesRow>(`${PROJECTS} ORDER BY name`)).map(toProject);
  }

  async project(name: string): Promise<ProjectRecord | undefined> {
    const row = await this.database.one<SeriesRow>(`${PROJECTS} WHERE name = ?`, name);
    return row && toProject(row);
  }

  async saveProject(name: string, series: SeriesRecord): Promise<void> {
    await this.database.all(
      'INSERT INTO projects VALUES (?, ?) ON CONFLICT DO UPDATE SET series = ?2',
      name,
      series.id,
    );
  }

  /** Answers true when no other project uses the repository, so that all of its data went too. */
  async removeProject({ name, series }: ProjectRecord): Promise<boolean> {
    const [, removed] = await this.database.transaction([
      ['DELETE FROM projects WHERE name = ?', name],
      [`DELETE FROM repositories WHERE id = ?1 AND NOT EXISTS (${PROJECTS} WHERE repository = ?1)`, series.repository],
      ['DELETE FROM jobs WHERE project = ?', name],
    ]);
    await this.database.all('PRAGMA incremental_vacuum');
    return Boolean(removed?.rowsAffected);
  }

  /** The series of a repository under some globs, made if it is new. */
  async series(address: RepositoryAddress, globs: Globs): Promise<SeriesRecord> {
    const key = [address.source, JSON.stringify(globs)];
    const find = `SELECT ${SERIES_COLUMNS} FROM ${SERIES_TABLES} WHERE source = ? AND globs = ?`;
    const known = await this.database.one<SeriesRow>(find, ...key);
    if (known) return toSeries(known);
    const [, , made] = await this.database.transaction([
      ['INSERT OR IGNORE INTO repositories (source, kind, location) VALUES (?1, ?2, ?1)', address.source, address.kind],
      ['INSERT OR IGNORE INTO series (repository, globs) SELECT id, ?2 FROM repositories WHERE source = ?1', ...key],
      [find, ...key],
    ]);
    return toSeries(made?.rows[0] as unknown as SeriesRow);
  }

  /** Keeps a URL's credentials for later syncs. */
  async saveLocation({ source, location }: RepositoryAddress): Promise<void> {
    await this.database.all('UPDATE repositories SET location = ? WHERE source = ?', location, source);
  }

  async releases(series: SeriesRecord): Promise<ReleaseRecord[]> {
    const rows = await this.database.all<{ record: string }>('SELECT record FROM releases WHERE series = ?', series.id);
    return rows.map(({ record }) => JSON.parse(record));
  }

  /** One transaction: the release, and everything in `contents` that it points to. */
  saveRelease(series: SeriesRecord, release: ReleaseRecord, contents: Contents): Promise<void> {
    return contents.commit([
      ['INSERT OR REPLACE INTO releases VALUES (?, ?, ?)', series.id, release.tag, JSON.stringify(release)],
      ['UPDATE series SET revision = revision + 1 WHERE id = ?', series.id],
    ]);
  }

  async finishSync(series: SeriesRecord, alternatives: Alternative[]): Promise<void> {
    const sql = 'UPDATE series SET synced_at = ?, alternatives = ? WHERE id = ?';
    await this.database.all(sql, new Date().toISOString(), JSON.stringify(alternatives), series.id);
  }

  /** Text that was worked out from a project's releases, if it was written with this stamp. */
  async readDerived(project: string, key: string, stamp: string): Promise<string | undefined> {
    const row = await this.database.one<{ body: ArrayBuffer }>(
      'SELECT body FROM derived JOIN projects USING (series) WHERE name = ? AND key = ? AND stamp = ?',
      project,
      key,
      stamp,
    );
    return row && inflateRawSync(row.body).toString();
  }

  async writeDerived(project: string, key: string, stamp: string, text: string): Promise<void> {
    const sql = 'INSERT OR REPLACE INTO derived SELECT series, ?, ?, ? FROM projects WHERE name = ?';
    await this.database.all(sql, key, stamp, deflateRawSync(text), project);
  }
}
