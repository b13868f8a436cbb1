import { makeBadge } from 'badge-maker';
import { counted } from '../base/prose';
import { latestRelease } from '../history/tags';
import type { Release } from '../history/types';

/** An SVG badge that says whether the latest release breaks anything. */
export function renderBadge(releases: readonly Release[]): string {
  const latest = latestRelease(releases);
  if (!latest) return makeBadge({ label: 'CRDs', message: 'no releases', color: 'lightgrey' });
  const { breaking, caution } = latest.summary;
  const label = `CRDs ${latest.tag}`;
  if (breaking) return makeBadge({ label, message: counted(breaking, 'breaking change'), color: '#b91c2b' });
  if (caution) return makeBadge({ label, message: counted(caution, 'caution'), color: '#946200' });
  return makeBadge({ label, message: 'no breaking changes', color: '#1a7f37' });
}
