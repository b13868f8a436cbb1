import { UserError } from '../base/error';
import { listOf } from '../base/prose';
import type { Globs } from '../history/types';
import type { Tag } from '../snapshot/series';
import type { Repository } from '../sources/git/repository';

/** Why a repository has no releases. */
export async function noReleases(repository: Repository, tags: Tag[], globs: Globs): Promise<UserError> {
  const { source } = repository.address;
  const refuse = (message: string): UserError => new UserError(message, 'not-found');
  if (tags.length === 0 && (await repository.isShallow()))
    return refuse(
      `${source} is a shallow clone without tags, so it has no releases. Run \`git fetch --unshallow --tags\`, or check out with \`fetch-depth: 0\` in GitHub Actions or \`GIT_DEPTH: 0\` in GitLab.`,
    );
  if (tags.length === 0)
    return refuse(
      `${source} has no tags, and releases are read from tags. Tag a release or run \`git fetch --tags\`; any two commits can be compared with \`crdlog diff --repo REPO FROM TO\`.`,
    );
  const some = listOf(tags.map(({ tag }) => tag).reverse(), 5);
  if (globs.tags.length)
    return refuse(`None of the tags of ${source} matches ${listOf(globs.tags, 5, 'or')}. It has ${some}.`);
  return refuse(
    `None of the tags of ${source} holds a version number. It has ${some}; choose the releases with --tags.`,
  );
}

export function noDefinitions(source: string, { include, exclude }: Globs): UserError {
  const narrowed = include.length + exclude.length > 0 ? ' under these include and exclude globs' : '';
  return new UserError(
    `No CRDs or XRDs were found at any release of ${source}${narrowed}. CRDs that are published only as release assets or chart packages are not read: download two of them and run \`crdlog diff OLD NEW\` on the files. If they lie among test data or vendored files, name their folder with --include.`,
    'not-found',
  );
}
