import { isUserError } from '../base/error';
import type { Backend } from '../history/backend';
import { type Card, projectCard, releaseCard, reportCard } from '../history/describe';
import type { CompareParams } from '../history/links';
import { findRelease } from '../history/tags';

/** What a compare link shows: two API versions where it names two that exist, else the two releases. */
async function compareCard(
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

export type CardQuery = CompareParams & { from?: string; to?: string };

/** What a link to a project shows, or with `to` one to a release, or with `from` as well one to a comparison. */
export async function cardOf(backend: Backend, project: string, { from, to, ...params }: CardQuery): Promise<Card> {
  if (from && to) return compareCard(backend, project, from, to, params);
  const timeline = await backend.timeline(project);
  const { name } = timeline.project;
  return to ? releaseCard(name, findRelease(timeline, to), params) : projectCard(name, timeline.releases);
}
