/** Each entry takes the store from the version before it to the next. Released entries never change. */
export const MIGRATIONS: readonly (readonly string[])[] = [
  [
    // `location` may hold credentials, and is read only to be given to git.
    `CREATE TABLE repositories (
      id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, location TEXT NOT NULL)`,
    // A repository as read under one set of globs.
    `CREATE TABLE series (
      id INTEGER PRIMARY KEY AUTOINCREMENT, repository INTEGER NOT NULL REFERENCES repositories ON DELETE CASCADE,
      globs TEXT NOT NULL, synced_at TEXT, alternatives TEXT NOT NULL DEFAULT '[]', revision INTEGER NOT NULL DEFAULT 0,
      UNIQUE (repository, globs))`,
    `CREATE TABLE projects (name TEXT PRIMARY KEY COLLATE NOCASE, series INTEGER NOT NULL REFERENCES series)`,
    `CREATE TABLE releases (
      series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE, tag TEXT NOT NULL, record TEXT NOT NULL,
      PRIMARY KEY (series, tag))`,
    `CREATE TABLE chunks (
      repository INTEGER NOT NULL REFERENCES repositories ON DELETE CASCADE, hash TEXT NOT NULL, body BLOB NOT NULL,
      PRIMARY KEY (repository, hash))`,
    // What reading a git blob gave, so that none is read twice.
    `CREATE TABLE blobs (
      repository INTEGER NOT NULL REFERENCES repositories ON DELETE CASCADE, key TEXT NOT NULL, result TEXT NOT NULL,
      PRIMARY KEY (repository, key))`,
    `CREATE TABLE derived (
      series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE, key TEXT NOT NULL, stamp TEXT NOT NULL,
      body BLOB NOT NULL, PRIMARY KEY (series, key))`,
    `CREATE TABLE leases (name TEXT PRIMARY KEY, holder TEXT NOT NULL, renewed_at INTEGER NOT NULL)`,
    `CREATE TABLE jobs (
      id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, project TEXT NOT NULL, source TEXT NOT NULL,
      request TEXT NOT NULL, state TEXT NOT NULL, progress TEXT, error TEXT, created_at TEXT NOT NULL, finished_at TEXT)`,
  ],
];
