import { type RawBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import type { Queries } from './database';
import type { Tables } from './tables';

/** How many entries of the index one word may look at. The best of a term come first, so few are lost. */
const ENTRIES_READ = 400;
/** Added to the rank of a term that only starts with the word. */
const PREFIX_PENALTY = 10;

const startsWith = (word: string): RawBuilder<SqlBool> => sql`term BETWEEN ${word} AND ${`${word}\u{10ffff}`}`;

/** The index that says which projects a search should look into. No query here grows with the number of projects. */
export class Terms {
  constructor(private readonly db: Queries) {}

  /** The projects that have a term starting with each of `words`, best first. A word that none has is left out. */
  async matching(words: string[], limit: number): Promise<string[]> {
    const counts = words.length > 1 ? await Promise.all(words.map((word) => this.count(word))) : [1];
    const known = words.map((word, i) => ({ word, count: counts[i] ?? 0 })).filter(({ count }) => count > 0);
    const [rarest, ...others] = known
      .reverse()
      .sort((a, b) => a.count - b.count)
      .map(({ word }) => word);
    if (!rarest) return [];
    const alsoHas = (word: string): RawBuilder<SqlBool> =>
      sql`EXISTS (SELECT 1 FROM terms WHERE terms.listing = entry.listing AND ${startsWith(word)})`;
    const rank = sql`min(rank + CASE term WHEN ${rarest} THEN 0 ELSE ${sql.lit(PREFIX_PENALTY)} END)`;
    const best = this.db
      .selectFrom(this.entriesOf(rarest).as('entry'))
      .select(['listing', rank.as('best')])
      .where(({ and }) => and(others.map(alsoHas)))
      .groupBy('listing')
      .orderBy('best')
      .orderBy('listing')
      .limit(limit);
    const named = this.db.selectFrom(best.as('found')).innerJoin('listings', 'id', 'listing').select('project');
    return (await named.orderBy('best').orderBy('listing').execute()).map(({ project }) => project);
  }

  private entriesOf(word: string): SelectQueryBuilder<Tables, 'terms', Tables['terms']> {
    const entries = this.db.selectFrom('terms').selectAll().where(startsWith(word));
    return entries.orderBy('term').orderBy('rank').orderBy('listing').limit(ENTRIES_READ);
  }

  private async count(word: string): Promise<number> {
    const entries = this.db.selectFrom(this.entriesOf(word).as('entry'));
    return Number((await entries.select(sql`count(*)`.as('count')).executeTakeFirst())?.count);
  }
}
