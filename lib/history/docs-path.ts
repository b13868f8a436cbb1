import type { Backend } from './backend';
import { repositoryPage } from './forge';
import { links } from './links';
import { latestRelease } from './tags';

/** A link in the form that doc.crds.dev uses. */
export interface DocsPath {
  /** `https://github.com/{org}/{repo}` */
  repository: string;
  tag?: string;
  resource?: { group: string; kind: string; version: string };
}

/** Reads what follows `/github.com/`: `{org}/{repo}[/{group}/{Kind}/{version}][@tag]`. */
export function readDocsPath(path: string): DocsPath | undefined {
  const [, org, repo, group, kind, version, tag] =
    /^([\w.-]+)\/([\w.-]+)(?:\/([^/@]+)\/([^/@]+)\/([^/@]+))?\/?(?:@(.+))?$/.exec(path) ?? [];
  if (!org) return undefined;
  return {
    repository: `https://github.com/${org}/${repo}`,
    tag,
    resource: group && kind && version ? { group, kind, version } : undefined,
  };
}

/** The page that shows the same, if the repository is a project here. */
export async function docsPathTarget(
  backend: Pick<Backend, 'projectPage' | 'timeline'>,
  { repository, tag, resource }: DocsPath,
): Promise<string | undefined> {
  const candidates = await backend.projectPage({ q: new URL(repository).pathname.slice(1) });
  const projects = candidates.projects.filter(
    ({ source }) => repositoryPage(source)?.toLowerCase() === repository.toLowerCase(),
  );
  const project = projects.find(({ globs }) => Object.values(globs).flat().length === 0) ?? projects[0];
  if (!project) return undefined;
  if (!tag && !resource) return links.timeline(project.name);
  const { releases } = await backend.timeline(project.name);
  const release = tag ? releases.find((candidate) => candidate.tag === tag) : latestRelease(releases);
  const found = release?.definitions.find(
    ({ group, kind }) => group === resource?.group && kind.toLowerCase() === resource.kind.toLowerCase(),
  );
  return links.release(project.name, release?.tag ?? tag ?? '', {
    crd: found?.name ?? resource?.kind,
    version: resource?.version,
  });
}
