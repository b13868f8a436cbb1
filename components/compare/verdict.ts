import { counted, listOf } from '@/lib/base/prose';
import { groupFindings } from '@/lib/report/groups';
import type { KubernetesRange, Report } from '@/lib/report/types';

/** How far the changes reach, and whether the version numbers give fair warning of a break. */
export function reachOf({ findings, definitions, bump }: Report): string {
  const changed = new Set(findings.map(({ crd }) => crd)).size;
  const all = counted(definitions.length, 'definition');
  if (!changed) return `${all} compared.`;
  const breaks = findings.filter(({ severity }) => severity === 'breaking');
  const inPlace = breaks.filter((finding) => finding.path !== null);
  const ways = [
    bump && bump !== 'major' ? `in a ${bump} release` : [],
    inPlace.length ? `under an unchanged apiVersion${inPlace.every(({ alpha }) => alpha) ? ' (alpha)' : ''}` : [],
  ].flat();
  const subject = breaks.length === 1 ? 'The break ships' : 'Breaks ship';
  const warning = breaks.length && ways.length ? ` ${subject} ${listOf(ways)}.` : '';
  const distinct = groupFindings(breaks).length;
  const repeats =
    distinct < breaks.length ? ` Without repeats, there ${distinct === 1 ? 'is' : 'are'} ${distinct}.` : '';
  return `${changed} of ${all} changed.${warning}${repeats}`;
}

function rangeText({ lowest, highest }: KubernetesRange): string {
  if (lowest) return highest ? `${lowest} to ${highest}` : `${lowest} or later`;
  return highest ? `up to ${highest}` : 'of any version';
}

/** The clusters that can install the new definitions, and those that could install the old where that differs. */
export function clustersOf({ kubernetes }: Report): string {
  const [before, after] = [kubernetes.from, kubernetes.to].map(rangeText);
  return `Installs on Kubernetes ${after}${before === after ? '' : ` (before: ${before})`}.`;
}
