import { distinct } from '../../base/group';
import { code, listOf } from '../../base/prose';
import type { KubernetesRange, Report } from '../../report/types';
import type { Finding } from '../../rules/finding';

function rangeText({ lowest, highest }: KubernetesRange): string | undefined {
  if (lowest && highest) return lowest === highest ? lowest : `${lowest} to ${highest}`;
  if (highest) return `${highest} or earlier`;
  return lowest ? `${lowest} or later` : undefined;
}

/** Prose: the clusters that can install the new definitions, and how that changed. */
export function kubernetesSentence({ kubernetes, findings }: Report): string | undefined {
  const [was, now] = [rangeText(kubernetes.from), rangeText(kubernetes.to)];
  if (!now || findings.some(({ rule }) => rule === 'crd-rejected')) return undefined;
  return `The definitions install on Kubernetes ${now}${was && was !== now ? ` (before: ${was})` : ''}.`;
}

/** Prose: a definition in a file that could not be read looks removed, or goes unseen. */
export function incompleteSentence({ problems }: Report): string | undefined {
  const files = distinct(problems.map(({ file }) => code(file)));
  return files.length
    ? `${listOf(files, 3)} could not be read in full, so this comparison may be incomplete.`
    : undefined;
}

/** The `apiVersion` values that stay while what they accept shrinks. */
function unchangedApiVersions({ definitions }: Report, breaking: readonly Finding[]): string[] {
  const pairs = new Map(definitions.map((pair) => [pair.name, pair]));
  return distinct(
    breaking.flatMap(({ crd, version, path, at }) => {
      const { old, next } = pairs.get(crd) ?? {};
      const stays = old?.group === next?.group && next?.versions.some(({ name, served }) => served && name === version);
      return path !== null && !at && stays ? `${next?.group}/${version}` : [];
    }),
  );
}

/** Prose: says so when neither the API version nor the release number warns of a break. */
export function surpriseSentence(report: Report): string | undefined {
  const breaking = report.findings.filter(({ severity, affects }) => severity === 'breaking' && affects !== 'status');
  if (breaking.length === 0) return undefined;
  const unchanged = unchangedApiVersions(report, breaking).map(code);
  const ways = [
    report.bump && report.bump !== 'major' && `in a ${report.bump} release`,
    unchanged.length > 0 && `under an unchanged ${code('apiVersion')} (${listOf(unchanged, 4)})`,
  ].filter(Boolean);
  const count = distinct(breaking.map(({ group }) => group)).length;
  return ways.length
    ? `${count > 1 ? 'Breaks ship' : report.headline.counts.breaking > 1 ? 'A break ships' : 'This break ships'} ${ways.join(' and ')}.`
    : undefined;
}
