import { type RawBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import { sortedBy } from '../base/sort';
import type { ProjectSummary } from '../history/backend';
import { inGroupOrder, type ProjectQuery } from '../history/project-list';
import { insertNew, type Queries } from './database';
import { ACTIVE } from './jobs';
import { isNamed, NAME, type ProjectRecord, projectRows, toProject } from './series';
import type { Tables } from './tables';

/** What the list and the search need of a project, so that neither has to read its releases. */
export interface Listing {
  /** The revision of the code that worked it out. */
  rules: string;
  /** The list's filter looks for its words in this text, which is in lower case. */
  keywords: string;
  /** The API group that it is listed under, if it has one. */
  group?: string;
  summary: Pick<ProjectSummary, 'releases' | 'kinds' | 'latest' | 'lastBreaking'> &
    Partial<Pick<ProjectSummary, 'groups'>>;
  /** Each word that a search can find it by, with a rank. Lower is better. */
  terms: Map<string, number>;
}

export interface ListedProject extends ProjectRecord {
  /** Absent until the project is indexed. While a job renews the listing, it is the one from before. */
  summary?: Listing['summary'];
}

export async function touchCatalogue(transaction: Queries): Promise<void> {
  await transaction.updateTable('catalogue').set({ revision: sql`revision + 1` }).execute();
}

const mentions = (word: string): RawBuilder<SqlBool> =>
  sql`coalesce(keywords, ${NAME}) LIKE ${`%${word.replace(/[!%_]/g, '!$&')}%`} ESCAPE '!'`;

/** Whether a row of `listings` was worked out from its project's releases as they are now. */
const isCurrent = (rules: string): RawBuilder<SqlBool> =>
  sql`listings.project = name AND listings.series = series.id AND listings.revision = series.revision AND rules = ${rules}`;

const isUnlisted = (rules: string): RawBuilder<SqlBool> =>
  sql`NOT EXISTS (SELECT 1 FROM listings WHERE ${isCurrent(rules)})`;

/** What is known across all projects: the list, and which are due for a job. */
export class Catalogue {
  constructor(private readonly db: Queries) {}

  /** Rises whenever the list of projects or a search could give another answer. */
  async revision(): Promise<number> {
    return (await this.db.selectFrom('catalogue').select('revision').executeTakeFirstOrThrow()).revision;
  }

  async names(limit = Number.MAX_SAFE_INTEGER): Promise<string[]> {
    const rows = await this.db.selectFrom('projects').select('name').orderBy(NAME).limit(limit).execute();
    return rows.map(({ name }) => name);
  }

  /** The projects whose keywords hold every one of `words`, which are in lower case. */
  async list(
    words: string[],
    { by, offset = 0, limit = Number.MAX_SAFE_INTEGER }: Omit<ProjectQuery, 'q'> = {},
  ): Promise<ListedProject[]> {
    // Paged before the joins, which then cost the same on any page.
    const page = this.mentioning(words, by === 'group')
      .select('name')
      .$if(by === 'group', (query) => query.orderBy(sql`api_group IS NULL`).orderBy(sql`api_group`))
      .orderBy(NAME)
      .limit(limit)
      .offset(offset);
    const rows = await projectRows(this.db)
      .leftJoin('listings', (join) =>
        join.onRef('listings.project', '=', 'name').onRef('listings.series', '=', 'series.id'),
      )
      .select(['summary', 'api_group'])
      .where('name', 'in', page)
      .execute();
    // Asked to sort, SQLite would walk the index of all names.
    const byName = sortedBy(rows, ({ name }) => name.toLowerCase());
    return (by === 'group' ? inGroupOrder(byName, (row) => row.api_group ?? '') : byName).map((row) => ({
      ...toProject(row),
      summary: row.summary ? JSON.parse(row.summary) : undefined,
    }));
  }

  async count(words: string[] = []): Promise<number> {
    const { count } = await this.mentioning(words).select(sql`count(*)`.as('count')).executeTakeFirstOrThrow();
    return Number(count);
  }

  /** Replaces a project's listing, unless the project is gone or stands for another series by now. */
  save({ name, series }: ProjectRecord, { terms, summary, group, ...listing }: Listing): Promise<void> {
    return this.db.transaction().execute(async (transaction) => {
      // First, since the lock on that row makes two writers of one listing take turns.
      await touchCatalogue(transaction);
      const project = await projectRows(transaction).where(isNamed(name)).executeTakeFirst();
      if (project?.id !== series.id) return;
      await transaction.deleteFrom('listings').where('project', '=', project.name).execute();
      const origin = { project: project.name, series: series.id, revision: series.revision };
      const { id } = await transaction
        .insertInto('listings')
        .values({ ...origin, ...listing, api_group: group || null, summary: JSON.stringify(summary) })
        .returning('id')
        .executeTakeFirstOrThrow();
      await insertNew(
        transaction,
        'terms',
        [...terms].map(([term, rank]) => ({ listing: id, term, rank })),
      );
    });
  }

  async isListed(name: string, rules: string): Promise<boolean> {
    return !(await projectRows(this.db).where(isNamed(name)).where(isUnlisted(rules)).executeTakeFirst());
  }

  /**
   * Projects that have no job and were last tried before `time`: those last synced before it, or with `rules`, those
   * without a current listing. They count as tried from now on.
   */
  async takeDue(time: Date, limit: number, rules?: string): Promise<ProjectRecord[]> {
    const before = (column: string): RawBuilder<SqlBool> =>
      sql`coalesce(${sql.ref(column)}, '') < ${time.toISOString()}`;
    const rows = await projectRows(this.db)
      .where(before('tried_at'))
      .where(rules === undefined ? before('synced_at') : isUnlisted(rules))
      .where('name', 'not in', this.db.selectFrom('jobs').select('project').where('state', 'in', ACTIVE))
      .orderBy(sql`coalesce(tried_at, '')`)
      .limit(limit)
      .execute();
    const tried = this.db.updateTable('projects').set({ tried_at: new Date().toISOString() });
    if (rows.length > 0)
      await tried
        .where(
          'name',
          'in',
          rows.map(({ name }) => name),
        )
        .execute();
    return rows.map(toProject);
  }

  private mentioning(words: string[], withListings = false): SelectQueryBuilder<Tables, 'projects', object> {
    const projects = this.db.selectFrom('projects');
    if (words.length === 0 && !withListings) return projects;
    const listed = projects.leftJoin('listings', 'listings.project', 'name');
    return listed.where(({ and }) => and(words.map(mentions))) as unknown as typeof projects;
  }
}
