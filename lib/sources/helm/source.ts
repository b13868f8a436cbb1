import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { decodeText } from '../../base/decode';
import { UserError } from '../../base/error';
import { asList, asString, asStrings, dig, isObject, type Json, type JsonObject } from '../../base/json';
import { code, listOf } from '../../base/prose';
import { type Address, remoteAddress } from '../../base/remote';
import { nearestTags } from '../../history/tags';
import type { Tag } from '../../snapshot/series';
import { type Allowance, type Entries, unpack, withoutWrapper } from '../archive/unpack';
import { isDigest } from '../http/downloads';
import { repositoryLogin } from '../http/logins';
import { reach } from '../http/reach';
import { type Authorization, authorizationIn, refusalOf, shown } from '../http/web';
import { readArtifact } from '../oci/artifact';
import { Registry } from '../oci/registry';
import { packageSource } from '../packages';
import { DeliveryError, type Source, type SourceOptions } from '../source';

const LOGIN = 'Store its credentials with `helm repo add --username`.';

interface Listed extends Tag {
  url?: URL;
}

/** Every value is read as text, since `1.10` is a version and no number. */
function chartsIn(text: string, index: URL): JsonObject {
  try {
    const entries = dig(load(text, { schema: FAILSAFE_SCHEMA, json: true }) as Json, 'entries');
    if (isObject(entries)) return entries;
  } catch {
    // Most often it is a web page, and the parser's complaint would not help.
  }
  throw new UserError(`${shown(index)} is not the index of a chart repository. Check the address.`, 'unavailable');
}

function listedOf(entry: Json, index: URL): Listed[] {
  const [tag, digest = '', created = ''] = ['version', 'digest', 'created'].map((key) => asString(dig(entry, key)));
  const [link = ''] = asStrings(dig(entry, 'urls'));
  if (!tag || dig(entry, 'removed') === 'true') return [];
  const url = link && URL.canParse(link, index.href) ? new URL(link, index) : undefined;
  const sum = `sha256:${digest.replace(/^sha256:/, '').toLowerCase()}`;
  const date = Date.parse(created) > 0 ? new Date(created).toISOString() : '';
  return [{ tag, url, date, id: isDigest(sum) ? sum : `${tag} ${date}` }];
}

/** One chart of a Helm repository. Its versions are the releases. */
export function helmSource(address: Address, options: SourceOptions): Source {
  const { url, web, downloads, rules } = reach(address, options);
  const chart = url.pathname.slice(url.pathname.lastIndexOf('/') + 1);
  const index = new URL('index.yaml', shown(url));
  const login = async (): Promise<Authorization | undefined> => authorizationIn(url) ?? repositoryLogin(index);
  let versions: Map<string, Listed> | undefined;

  async function readIndex(): Promise<Map<string, Listed>> {
    const asked = { authorization: await login(), login: LOGIN, headers: { 'accept-encoding': 'gzip' } };
    const bytes = await downloads.byAddress(web, index, asked).catch((error) => {
      if (!(error instanceof DeliveryError && error.absence === 'not-published')) throw error;
      const form = "Write the repository's URL and then the chart's name: helm+https://HOST/PATH/CHART.";
      throw new UserError(`There is no chart repository's index at ${index}. ${form}`, 'unavailable');
    });
    const charts = chartsIn(decodeText((await unpack(index.href, bytes)).get('') ?? bytes), index);
    if (!Object.hasOwn(charts, chart)) {
      const near = listOf(nearestTags(chart, Object.keys(charts)).map(code), 3, 'or');
      throw new UserError(`${index} lists no chart ${code(chart)}.${near && ` Did you mean ${near}?`}`, 'not-found');
    }
    // Of two entries for one version, Helm takes the first.
    const listed = asList(charts[chart]).flatMap((entry) => listedOf(entry, index));
    versions = new Map(listed.reverse().map((version) => [version.tag, version]));
    return versions;
  }

  async function download(tag: string, allowance: Allowance): Promise<Entries> {
    const { id = '', url: link } = (versions ?? (await readIndex())).get(tag) ?? {};
    if (!link) throw new DeliveryError(`${index} has no download of ${chart} ${tag}.`, 'not-published');
    const inRegistry = link.protocol === 'oci:' && remoteAddress(link.href);
    if (inRegistry)
      return readArtifact(new Registry(inRegistry.source, rules, downloads), inRegistry.ref ?? tag, allowance);
    const authorization = await login();
    const bytes = isDigest(id)
      ? await downloads.byDigest(id, shown(link), async () => {
          const answer = await web.ask(link, { authorization });
          return answer.status === 200
            ? answer.body
            : Promise.reject(refusalOf(answer, link, { login: LOGIN, isOneOfMany: true }));
        })
      : await downloads.byAddress(web, link, { authorization, login: LOGIN, edition: id });
    const entries = await unpack(shown(link), bytes, allowance);
    if (entries.has('')) throw new DeliveryError(`${shown(link)} is not a packed chart.`, 'damaged');
    return withoutWrapper(entries);
  }

  const tagOf = ({ tag, id, date }: Listed): Tag => ({ tag, id, date });

  return packageSource(address.source, {
    tags: async () => [...(await readIndex()).values()].map(tagOf),
    partsOf: ({ tag }) => [{ address: `${address.source}:${tag}`, place: '.', load: (left) => download(tag, left) }],
    /** As for Helm, `1.2.0` and `v1.2.0` are one version. */
    async resolve(ref) {
      const listed = versions ?? (await readIndex());
      const found = listed.get(ref) ?? listed.get(`v${ref}`) ?? listed.get(ref.replace(/^v/, ''));
      return found && tagOf(found);
    },
    explainNoTags: async () => 'has no versions in its repository.',
  });
}
