import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { sql } from 'kysely';
import { boundedCache } from '../base/memo';
import type { Alternative } from '../history/types';
import { Catalogue, touchCatalogue } from './catalogue';
import { Contents, type ValueCache } from './contents';
import { batchesOf, type Database, insertNew, type Queries } from './database';
import { JobTable } from './jobs';
import { type Lease, Leases } from './leases';
import type { ReleaseRecord, RepositoryAddress, SeriesRecord } from './records';
import { isNamed, NAME, type ProjectRecord, projectRows, seriesRows, toProject, toSeries } from './series';
import { openSqlite } from './sqlite';
import { Terms } from './terms';

export type { ProjectRecord };

/** In characters of JSON. The objects take a few times as many bytes. */
const VALUE_CACHE_SIZE = 24_000_000;
const WALK_CACHE_SIZE = 4_000_000;

/** Deletes a repository with all of its data, unless a project uses it. Answers whether it did. */
async function removeIfUnused(queries: Queries, repository: number): Promise<boolean> {
  const users = projectRows(queries).where('repository', '=', repository);
  const unused = queries.deleteFrom('repositories').where(({ not, exists }) => not(exists(users)));
  return (await unused.where('id', '=', repository).returning('id').execute()).length > 0;
}

/** Everything that crdlog keeps, other than its sources' own caches. Only this folder holds SQL. */
export class Store {
  readonly jobs: JobTable;
  readonly catalogue: Catalogue;
  readonly terms: Terms;
  private readonly db: Queries;
  private readonly leases: Leases;
  private readonly values: ValueCache = boundedCache({ maxSize: VALUE_CACHE_SIZE });

  private constructor(private readonly database: Database) {
    this.db = database.db;
    this.jobs = new JobTable(database);
    this.catalogue = new Catalogue(database.db);
    this.terms = new Terms(database.db);
    this.leases = new Leases(database);
  }

  /** The SQLite store in `folder`, or with a URL, the PostgreSQL one there. */
  static async open(folder: string, url?: string): Promise<Store> {
    return new Store(await (url ? (await import('./postgres')).openPostgres(url) : openSqlite(folder)));
  }

  close(): Promise<void> {
    return this.db.destroy();
  }

  contents({ repository }: SeriesRecord): Contents {
    return new Contents(this.db, this.leases, repository, this.values);
  }

  /** For a walk up the releases, which never returns to one and would only fill the readers' cache. */
  contentsToWalk({ repository }: SeriesRecord): Contents {
    return new Contents(this.db, this.leases, repository, boundedCache({ maxSize: WALK_CACHE_SIZE }));
  }

  /** Undefined while another has it. Once it is lost, this store commits no contents until it is released. */
  takeLease(name: string): Promise<Lease | undefined> {
    return this.leases.take(name);
  }

  async projects(): Promise<ProjectRecord[]> {
    return (await projectRows(this.db).orderBy(NAME).execute()).map(toProject);
  }

  async project(name: string): Promise<ProjectRecord | undefined> {
    const row = await projectRows(this.db).where(isNamed(name)).executeTakeFirst();
    return row && toProject(row);
  }

  saveProject(name: string, { id: series }: SeriesRecord): Promise<void> {
    return this.db.transaction().execute(async (transaction) => {
      await touchCatalogue(transaction);
      await insertNew(transaction, 'projects', [{ name, series }]);
      await transaction.updateTable('projects').set({ series }).where(isNamed(name)).execute();
    });
  }

  /** Answers true when no other project uses the repository, so that all of its data went too. */
  async removeProject({ name, series }: ProjectRecord): Promise<boolean> {
    const wasLast = await this.db.transaction().execute(async (transaction) => {
      await touchCatalogue(transaction);
      await transaction.deleteFrom('projects').where('name', '=', name).execute();
      await transaction.deleteFrom('jobs').where('project', '=', name).execute();
      return removeIfUnused(transaction, series.repository);
    });
    await this.shrink();
    return wasLast;
  }

  /** `named` is false for one that only `--repo`, or an add that has not finished, has read. */
  async repositories(): Promise<{ id: number; source: string; named: boolean }[]> {
    const named = new Set((await projectRows(this.db).execute()).map(({ repository }) => repository));
    const rows = await this.db.selectFrom('repositories').select(['id', 'source']).orderBy('source').execute();
    return rows.map((row) => ({ ...row, named: named.has(row.id) }));
  }

  /** Answers false, and keeps it, if a project uses it. */
  removeRepository(id: number): Promise<boolean> {
    return removeIfUnused(this.db, id);
  }

  /** Gives back the disk space of what was removed. */
  shrink(): Promise<void> {
    return this.database.shrink();
  }

  /** The series of a repository under some globs, made if it is new. */
  async series({ source, kind }: RepositoryAddress, options: SeriesRecord['globs']): Promise<SeriesRecord> {
    const globs = JSON.stringify(options);
    const find = (queries: Queries): ReturnType<typeof seriesRows> =>
      seriesRows(queries).where('source', '=', source).where('globs', '=', globs);
    const known = await find(this.db).executeTakeFirst();
    if (known) return toSeries(known);
    return this.db.transaction().execute(async (transaction) => {
      await insertNew(transaction, 'repositories', [{ source, kind, location: source }]);
      const repository = transaction.selectFrom('repositories').select('id').where('source', '=', source);
      await insertNew(transaction, 'series', [{ repository, globs }]);
      return toSeries(await find(transaction).executeTakeFirstOrThrow());
    });
  }

  /** Keeps a URL's credentials for later syncs. */
  async saveLocation({ source, location }: RepositoryAddress): Promise<void> {
    await this.db.updateTable('repositories').set({ location }).where('source', '=', source).execute();
  }

  async releases({ id }: SeriesRecord): Promise<ReleaseRecord[]> {
    const rows = await this.db
      .selectFrom('releases')
      .select('record')
      .where('series', '=', id)
      .orderBy('tag')
      .execute();
    return rows.map(({ record }) => JSON.parse(record));
  }

  /** One transaction: the releases, and everything in `contents` that they point to. */
  saveReleases({ id }: SeriesRecord, releases: ReleaseRecord[], contents: Contents): Promise<void> {
    const rows = releases.map((release) => ({ series: id, tag: release.tag, record: JSON.stringify(release) }));
    return contents.commit(async (transaction) => {
      const upsert = transaction
        .insertInto('releases')
        .onConflict((conflict) =>
          conflict.columns(['series', 'tag']).doUpdateSet(({ ref }) => ({ record: ref('excluded.record') })),
        );
      for (const batch of batchesOf(rows)) await upsert.values(batch).execute();
      await transaction.updateTable('series').set({ revision: sql`revision + 1` }).where('id', '=', id).execute();
    });
  }

  finishSync({ id }: SeriesRecord, alternatives: Alternative[]): Promise<void> {
    const finished = { synced_at: new Date().toISOString(), alternatives: JSON.stringify(alternatives) };
    return this.db.transaction().execute(async (transaction) => {
      await touchCatalogue(transaction);
      await transaction.updateTable('series').set(finished).where('id', '=', id).execute();
    });
  }

  /** Text that was worked out from a project's releases, if it was written with this stamp. */
  async readDerived(project: string, key: string, stamp: string): Promise<string | undefined> {
    const row = await this.db
      .selectFrom('derived')
      .select('body')
      .where('series', '=', this.db.selectFrom('projects').select('series').where(isNamed(project)))
      .where((entry) => entry.and({ key, stamp }))
      .executeTakeFirst();
    return row && inflateRawSync(row.body).toString();
  }

  async writeDerived(project: string, key: string, stamp: string, text: string): Promise<void> {
    const [found, fresh] = [await this.project(project), { stamp, body: deflateRawSync(text, { level: 3 }) }];
    if (!found) return;
    await this.db
      .insertInto('derived')
      .values({ series: found.series.id, key, ...fresh })
      .onConflict((conflict) => conflict.columns(['series', 'key']).doUpdateSet(fresh))
      .execute();
  }
}
