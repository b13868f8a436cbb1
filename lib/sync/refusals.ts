import { UserError } from '../base/error';
import { listOf } from '../base/prose';
import type { Tag } from '../snapshot/series';
import type { Source } from '../sources/source';
import type { ReleaseRecord, SeriesRecord } from '../store/records';

const refuse = (message: string, inTerminal?: string): UserError => new UserError(message, 'not-found', inTerminal);

/** Why a source has no releases. */
export async function noReleases(source: Source, { address, globs }: SeriesRecord, tags: Tag[]): Promise<UserError> {
  if (tags.length === 0) return refuse(`${address.source} ${await source.explainNoTags()}`);
  const some = listOf(tags.map(({ tag }) => tag).reverse(), 5);
  if (globs.tags.length)
    return refuse(`None of the tags of ${address.source} matches ${listOf(globs.tags, 5, 'or')}. It has ${some}.`);
  return refuse(
    `None of the tags of ${address.source} holds a version number. It has ${some}. Choose the releases with a tag glob.`,
    'The flag for that is --tags.',
  );
}

export function noDefinitions({ origin }: Source, { address, globs }: SeriesRecord, all: ReleaseRecord[]): UserError {
  const narrowed = globs.include.length + globs.exclude.length > 0 ? ' under these include and exclude globs' : '';
  const advice =
    origin === 'commit'
      ? 'If they are published with each release, give the address of the release assets, or name their chart as helm+https://HOST/PATH/CHART or oci://HOST/PATH. If they lie among test data or vendored files, include their folder.'
      : (all.at(-1)?.gap ??
        'They may be published apart, as in a chart of their own, or be installed by the operator itself.');
  return refuse(
    `No CRDs or XRDs were found at any release of ${address.source}${narrowed}. ${advice}`,
    origin === 'commit' ? "The flags for that are --asset 'URL/{tag}/install.yaml' and --include." : undefined,
  );
}
