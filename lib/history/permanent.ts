import { LATEST, links, type Route } from './links';
import { latestRelease } from './tags';
import type { ReleaseSummary } from './types';

export type ProjectRoute = Extract<Route, { project: string }>;

/** A route's path with `latest` fixed to a tag, so that it shows the same tomorrow. Undefined if a tag is unknown. */
export function permanentPath(
  route: ProjectRoute,
  releases: readonly ReleaseSummary[],
): { path: string; moved: boolean } | undefined {
  if (route.page === 'timeline') return { path: links.timeline(route.project), moved: false };
  const asked = route.page === 'release' ? [route.tag, route.tag] : [route.from, route.to];
  const [from, to] = asked.map(
    (tag) => (tag === LATEST ? latestRelease(releases) : releases.find((release) => release.tag === tag))?.tag,
  );
  if (!from || !to) return undefined;
  const path = route.page === 'release' ? links.release(route.project, to) : links.compare(route.project, from, to);
  return { path, moved: from !== asked[0] || to !== asked[1] };
}
