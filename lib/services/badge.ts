import { makeBadge } from 'badge-maker';
import { counted, listOf } from '../base/prose';
import { latestRelease } from '../history/tags';
import type { Release } from '../history/types';

/** An SVG badge that says whether the latest release breaks anything. */
export function renderBadge(releases: readonly Release[]): string {
  const latest = latestRelease(releases);
  if (!latest) return makeBadge({ label: 'CRDs', message: 'no releases', color: 'lightgrey' });
  const { counts, migration, incomplete } = latest.headline;
  const { breaking, caution } = counts;
  const label = `CRDs ${latest.tag}`;
  if (breaking) return makeBadge({ label, message: counted(breaking, 'breaking change'), color: '#b91c2b' });
  const warning = [
    (latest.gap || incomplete) && 'not read in full',
    migration?.changes && `${listOf(migration.to, 2)} takes ${counted(migration.changes, 'change')}`,
    caution && counted(caution, 'caution'),
  ].find(Boolean);
  if (warning) return makeBadge({ label, message: warning, color: '#946200' });
  return makeBadge({ label, message: 'no breaking changes', color: '#1a7f37' });
}
