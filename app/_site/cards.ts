import { isUserError } from '@/lib/base/error';
import type { Backend } from '@/lib/history/backend';
import { type Card, reportCard } from '@/lib/history/describe';
import type { CompareParams } from '@/lib/history/links';

/** What a compare link shows: two API versions where it names two that exist, else the two releases. */
export async function compareCard(
  backend: Backend,
  project: string,
  from: string,
  to: string,
  params: CompareParams,
): Promise<Card> {
  const { crd, version, against, side } = params;
  const tags = { from, to };
  try {
    if (crd && version && against) {
      const pair = { from: tags[side ?? 'from'], to: tags[side ?? 'to'], crd, version, against };
      return reportCard(project, await backend.versionReport(project, pair), params);
    }
  } catch (error) {
    if (!isUserError(error)) throw error;
  }
  return reportCard(project, await backend.report(project, from, to), { ...params, against: undefined });
}
