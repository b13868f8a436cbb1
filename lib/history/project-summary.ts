import { distinct } from '../base/group';
import type { ProjectSummary } from './project-list';
import { isCurrent, latestRelease } from './tags';
import { withoutDefinitions } from './timeline';
import type { History } from './types';

export function summariseProject({ project, releases }: Pick<History, 'project' | 'releases'>): ProjectSummary {
  const latest = latestRelease(releases);
  const definitions = latest?.definitions ?? [];
  const lastBreaking = releases.findLast((release) => isCurrent(release) && release.summary.breaking > 0);
  return {
    ...project,
    releases: releases.length,
    kinds: distinct(definitions.map(({ kind }) => kind)),
    groups: distinct(definitions.map(({ group }) => group)).sort(),
    latest: latest ? withoutDefinitions(latest) : null,
    lastBreaking: lastBreaking ? withoutDefinitions(lastBreaking) : null,
  };
}
