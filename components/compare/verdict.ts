import { counted, listOf } from '@/lib/base/prose';
import type { Release } from '@/lib/history/types';
import type { Overview } from '@/lib/report/overview';
import type { KubernetesRange } from '@/lib/report/types';

/** How far apart two releases are. A backport can be younger than a higher release, and then the days make no span. */
export function distanceOf(releases: Pick<Release, 'tag' | 'date' | 'prerelease'>[], from: string, to: string): string {
  const [start = -1, end = -1] = [from, to].map((tag) => releases.findIndex((release) => release.tag === tag));
  if (start < 0 || end < 0 || start === end) return '';
  const steps = releases.slice(start + 1, end + 1).filter((release) => !release.prerelease || release.tag === to);
  const [first = '', last = ''] = [start, end].map((index) => releases[index]?.date.slice(0, 10));
  const days = first < last ? `${first} to ${last}` : `${to} is from ${last}`;
  return `${start > end ? 'A downgrade' : counted(steps.length, 'release')} · ${days}`;
}

/** How far the changes reach, and whether the version numbers give fair warning of a break. */
export function reachOf({ compared, changed, headline, bump, breaksInPlace }: Overview): string {
  const all = counted(compared, 'definition');
  if (!changed) return `${all} compared.`;
  const { breaking } = headline.counts;
  const ways = [
    bump && bump !== 'major' ? `in a ${bump} release` : [],
    breaksInPlace ? `under an unchanged apiVersion${breaksInPlace === 'alpha' ? ' (alpha)' : ''}` : [],
  ].flat();
  const subject = breaking === 1 ? 'The break ships' : 'Breaks ship';
  return `${changed} of ${all} changed.${breaking && ways.length ? ` ${subject} ${listOf(ways)}.` : ''}`;
}

/** What a report on two API versions is about. */
export function scopeOf({ definitions: [definition], from, to }: Overview): string {
  const releases = from === to ? `within ${to}` : `from ${from} to ${to}`;
  return `What a ${definition?.kind} manifest meets when its apiVersion is changed, ${releases}.`;
}

function rangeText({ lowest, highest }: KubernetesRange): string {
  if (lowest) return highest ? `${lowest} to ${highest}` : `${lowest} or later`;
  return highest ? `up to ${highest}` : 'of any version';
}

/** The clusters that can install the new definitions, where those differ from before. */
export function clustersOf({ kubernetes }: Pick<Overview, 'kubernetes'>): string {
  const [before, after] = [kubernetes.from, kubernetes.to].map(rangeText);
  return before === after ? '' : `Needs Kubernetes ${after} (before: ${before}).`;
}
