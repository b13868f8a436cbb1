import { UserError } from '../../base/error';
import { code } from '../../base/prose';
import { type Address, withoutCredentials } from '../../base/remote';
import type { Tag } from '../../snapshot/series';
import { downloadFolder } from '../caches';
import { downloadAddress, fileNameOf, filesIn } from '../http/address';
import { Downloads } from '../http/downloads';
import { admit, shown, Web } from '../http/web';
import { type Part, packageSource } from '../packages';
import type { Source, SourceOptions } from '../source';

const PLACEHOLDER = /\{(tag|version)\}/g;

/** `{version}` is the tag from its first digit on: `1.2.0` for `v1.2.0`. Neither can change the host. */
const urlAt = (template: string, tag: string): URL =>
  new URL(
    template.replace(PLACEHOLDER, (_, name) =>
      encodeURIComponent(name === 'tag' ? tag : tag.replace(/^(?:.*\/)?\D*/, '')).replaceAll('%2F', '/'),
    ),
  );

/** Refuses what cannot work, before anything is fetched. */
export function checkAssets({ kind }: Address, templates: readonly string[], allowedHosts?: readonly string[]): void {
  for (const template of templates) {
    const refuse = (why: string): UserError => new UserError(`The asset ${code(withoutCredentials(template))} ${why}`);
    if (kind === 'helm' || kind === 'oci') throw refuse('needs a git repository, whose tags name the releases.');
    if (!/^https?:\/\/[^\s/{}\\?#]+\/\S*\{(?:tag|version)\}\S*$/.test(template) || !URL.canParse(template))
      throw refuse(
        'must be an https address with {tag} or {version} in its path, such as https://HOST/PATH/{tag}/install.yaml.',
      );
    const url = new URL(template);
    if (url.username || url.password) throw refuse('holds credentials, which every reader of the project would see.');
    admit(url, { allowedHosts, plainHttp: true });
  }
}

/** The tags of a git repository, each read from files that are published for it and not from its tree. */
export function assetSource(
  git: Source,
  address: Address,
  templates: readonly string[],
  options: SourceOptions,
): Source {
  const { folder, allowedHosts } = options;
  checkAssets(address, templates, allowedHosts);
  const downloads = new Downloads(downloadFolder(folder, address.source));
  const assets = templates.map((template, i) => {
    // The same name at every release, so that a definition does not seem to move.
    const name = fileNameOf(template.replace(/[-_.]?v?\{(?:tag|version)\}/g, ''));
    const web = new Web({ allowedHosts, plainHttp: template.startsWith('http:') });
    return { template, name, web, place: templates.length > 1 ? `asset-${i + 1}` : '.' };
  });

  const partsOf = ({ tag, id }: Tag): Part[] =>
    assets.map(({ template, name, web, place }) => {
      const url = urlAt(template, tag);
      return {
        address: shown(url),
        place,
        load: async (allowance) => filesIn(name, await downloadAddress(web, downloads, url, id), allowance),
      };
    });

  const { tags, resolve, explainNoTags, close } = git;
  return packageSource(address.source, { tags, resolve, explainNoTags, close, partsOf });
}
