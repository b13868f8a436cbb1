import type { Generated } from 'kysely';
import type { Job } from '../history/job';
import type { RepositoryAddress } from './records';

/** The rows that migrations.ts makes room for. Booleans are left out on purpose: the SQLite driver cannot bind one. */
export interface Tables {
  repositories: { id: Generated<number> } & RepositoryAddress;
  series: {
    id: Generated<number>;
    repository: number;
    globs: string;
    synced_at: string | null;
    alternatives: Generated<string>;
    revision: Generated<number>;
  };
  projects: { name: string; series: number; tried_at: string | null };
  releases: { series: number; tag: string; record: string };
  chunks: { repository: number; hash: string; body: Uint8Array };
  blobs: { repository: number; key: string; result: string };
  derived: { series: number; key: string; stamp: string; body: Uint8Array };
  listings: {
    id: Generated<number>;
    project: string;
    series: number;
    revision: number;
    rules: string;
    keywords: string;
    api_group: string | null;
    summary: string;
  };
  terms: { listing: number; term: string; rank: number };
  catalogue: { revision: number };
  leases: { name: string; holder: string; renewed_at: number };
  jobs: Pick<Job, 'kind' | 'project' | 'source' | 'state' | 'error'> & {
    id: Generated<number>;
    request: string;
    progress: string | null;
    created_at: string;
    finished_at: string | null;
    crashes: Generated<number>;
  };
}
