import { UserError } from '../base/error';
import { listOf } from '../base/prose';
import type { Tag } from '../snapshot/series';
import type { Source } from '../sources/source';
import type { ReleaseRecord, SeriesRecord } from '../store/records';

const refuse = (message: string): UserError => new UserError(message, 'not-found');

/** Why a source has no releases. */
export async function noReleases(source: Source, { address, globs }: SeriesRecord, tags: Tag[]): Promise<UserError> {
  if (tags.length === 0) return refuse(`${address.source} ${await source.explainNoTags()}`);
  const some = listOf(tags.map(({ tag }) => tag).reverse(), 5);
  return refuse(
    globs.tags.length
      ? `None of the tags of ${address.source} matches ${listOf(globs.tags, 5, 'or')}. It has ${some}.`
      : `None of the tags of ${address.source} holds a version number. It has ${some}; choose the releases with --tags.`,
  );
}

export function noDefinitions({ origin }: Source, { address, globs }: SeriesRecord, all: ReleaseRecord[]): UserError {
  const narrowed = globs.include.length + globs.exclude.length > 0 ? ' under these include and exclude globs' : '';
  const unpublished = all.at(-1)?.missing?.[0];
  const advice =
    origin === 'commit'
      ? "If they are published with each release, read them with --asset 'URL/{tag}/install.yaml', or name their chart as helm+https://HOST/PATH/CHART or oci://HOST/PATH. If they lie among test data or vendored files, name their folder with --include."
      : unpublished
        ? `There is nothing at ${unpublished}. Check the address.`
        : 'They may be published apart, as in a chart of their own, or be installed by the operator itself.';
  return refuse(`No CRDs or XRDs were found at any release of ${address.source}${narrowed}. ${advice}`);
}
