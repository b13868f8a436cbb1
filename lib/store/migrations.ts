/** How a database spells what the two do not spell alike. */
export interface ColumnTypes {
  /** A primary key that counts up and is never used again. */
  id: string;
  bytes: string;
  milliseconds: string;
  /** A project's name. */
  name: string;
  /** Text that sorts by its bytes, so that a prefix is a range. */
  term: string;
  /** Makes the rows of `series` unique. Its globs may be longer than an index entry. */
  uniqueSeries: string;
  /** Ends a table that is kept in the order of its primary key. */
  clustered: string;
}

/** Each entry takes the store from the version before it to the next. Released entries never change. */
export const migrations = (types: ColumnTypes): string[][] => [
  [
    // `location` may hold credentials, and is read only to be given to git.
    `CREATE TABLE repositories (id ${types.id}, source TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, location TEXT NOT NULL)`,
    // A repository as read under one set of globs.
    `CREATE TABLE series (
      id ${types.id}, repository INTEGER NOT NULL REFERENCES repositories ON DELETE CASCADE,
      globs TEXT NOT NULL, synced_at TEXT, alternatives TEXT NOT NULL DEFAULT '[]', revision INTEGER NOT NULL DEFAULT 0,
      ${types.uniqueSeries})`,
    `CREATE TABLE projects (name ${types.name} PRIMARY KEY, series INTEGER NOT NULL REFERENCES series)`,
    `CREATE TABLE releases (
      series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE, tag TEXT NOT NULL, record TEXT NOT NULL,
      PRIMARY KEY (series, tag))`,
    `CREATE TABLE chunks (
      repository INTEGER NOT NULL REFERENCES repositories ON DELETE CASCADE, hash TEXT NOT NULL,
      body ${types.bytes} NOT NULL, PRIMARY KEY (repository, hash))`,
    // What reading a git blob gave, so that none is read twice.
    `CREATE TABLE blobs (
      repository INTEGER NOT NULL REFERENCES repositories ON DELETE CASCADE, key TEXT NOT NULL, result TEXT NOT NULL,
      PRIMARY KEY (repository, key))`,
    `CREATE TABLE derived (
      series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE, key TEXT NOT NULL, stamp TEXT NOT NULL,
      body ${types.bytes} NOT NULL, PRIMARY KEY (series, key))`,
    `CREATE TABLE leases (name TEXT PRIMARY KEY, holder TEXT NOT NULL, renewed_at ${types.milliseconds} NOT NULL)`,
    `CREATE TABLE jobs (
      id ${types.id}, kind TEXT NOT NULL, project TEXT NOT NULL, source TEXT NOT NULL, request TEXT NOT NULL,
      state TEXT NOT NULL, progress TEXT, error TEXT, created_at TEXT NOT NULL, finished_at TEXT)`,
  ],
  [
    'CREATE UNIQUE INDEX projects_by_name ON projects (lower(name))',
    'CREATE INDEX projects_by_series ON projects (series)',
    // When the schedule last queued a job for it, so that one that keeps failing is not tried without pause.
    'ALTER TABLE projects ADD tried_at TEXT',
    'ALTER TABLE jobs ADD crashes INTEGER NOT NULL DEFAULT 0',
    // A project's line in the list. `series`, `revision` and `rules` say what it was worked out from.
    `CREATE TABLE listings (
      id ${types.id}, project ${types.name} NOT NULL UNIQUE REFERENCES projects ON DELETE CASCADE,
      series INTEGER NOT NULL, revision INTEGER NOT NULL, rules TEXT NOT NULL, keywords TEXT NOT NULL,
      summary TEXT NOT NULL)`,
    `CREATE TABLE terms (
      listing INTEGER NOT NULL REFERENCES listings ON DELETE CASCADE, term ${types.term} NOT NULL,
      rank INTEGER NOT NULL, PRIMARY KEY (listing, term)) ${types.clustered}`,
    'CREATE INDEX terms_by_text ON terms (term, rank, listing)',
    // One number that rises whenever the list of projects or a search could give another answer.
    'CREATE TABLE catalogue (revision INTEGER NOT NULL)',
    'INSERT INTO catalogue VALUES (0)',
  ],
  [`ALTER TABLE listings ADD api_group ${types.term}`],
];
