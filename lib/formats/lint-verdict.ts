import { code, counted } from '../base/prose';
import type { LintReport } from '../report/lint';

/** Prose: what a lint comes to. */
export function lintVerdict({ summary, results, judgedAs, problems, kubernetes }: LintReport): string {
  const { ok, rejected, unchecked } = summary;
  const { lowest, highest } = kubernetes;
  const server = judgedAs ? `Kubernetes ${judgedAs}` : 'The API server';
  const some = (count: number): string => {
    if (count < results.length) return `${count} of ${counted(results.length, 'definition')}`;
    return count === 1 ? code(results[0]?.name ?? '') : count === 2 ? 'both definitions' : `all ${count} definitions`;
  };
  const range = lowest && highest ? `${lowest} to ${highest}` : lowest ? `${lowest} or later` : `${highest} or earlier`;
  return [
    results.length === 0 && 'There are no definitions.',
    rejected > 0 && `${server} refuses ${some(rejected)}.`,
    rejected === 0 && ok > 0 && `${server} takes ${some(ok)}.`,
    rejected === 0 && (lowest || highest) && `${results.length > 1 ? 'They need' : 'It needs'} Kubernetes ${range}.`,
    unchecked > 0 && `${counted(unchecked, 'definition')} could not be judged in full.`,
    problems.length > 0 && 'Not everything could be read.',
  ]
    .filter(Boolean)
    .join(' ');
}
