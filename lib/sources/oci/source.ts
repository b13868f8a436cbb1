import type { Address } from '../../base/remote';
import type { Tag } from '../../snapshot/series';
import { reach } from '../http/reach';
import { packageSource } from '../packages';
import { DeliveryError, type Source, type SourceOptions } from '../source';
import { dateOf, readArtifact } from './artifact';
import { Registry } from './registry';

/** Signatures, attestations and builds of single commits, which often outnumber the releases. */
const NO_RELEASE = /^sha(?:256|512)-[\da-f]{64}|^(?:[^.]*[-_])?(?=\d*[a-f])[\da-f]{7,40}$/;

const ifDelivered = <T>(work: Promise<T>): Promise<T | undefined> =>
  work.catch((error) => (error instanceof DeliveryError ? undefined : Promise.reject(error)));

/** A repository in an OCI registry. Its tags are the releases. */
export function ociSource(address: Address, options: SourceOptions): Source {
  const { rules, downloads } = reach(address, options);
  const registry = new Registry(address.location, rules, downloads);

  /** A tag that gives nothing keeps its empty id, and opening it says why. */
  async function identify({ tag }: Pick<Tag, 'tag'>): Promise<Tag> {
    const id = (await ifDelivered(registry.digestOf(tag))) ?? '';
    return { tag, id, date: (id && (await ifDelivered(dateOf(registry, id)))) || '' };
  }

  /** Helm and Flux write the `+` of a version as `_`. */
  const versionOf = (tag: string): string => tag.replace(/^(v?\d+\.\d+\.\d+(?:-[\da-z.-]+)?)_(?=[^_]+$)/i, '$1+');

  return packageSource(address.source, {
    tags: async () =>
      (await registry.tags())
        .filter((tag) => !NO_RELEASE.test(tag))
        .map((tag) => ({ tag: versionOf(tag), id: '', date: '' })),
    identify,
    partsOf: ({ tag, id }) => [
      { address: `${address.source}:${tag}`, place: '.', load: (left) => readArtifact(registry, id || tag, left) },
    ],
    async resolve(ref) {
      const tag = await identify({ tag: versionOf(ref) });
      return tag.id ? tag : undefined;
    },
    explainNoTags: async () => 'has no tags that name a version. Check the address.',
  });
}
