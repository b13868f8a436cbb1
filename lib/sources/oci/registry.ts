import { UserError } from '../../base/error';
import { asStrings, dig, type Json } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { isLoopback } from '../../base/loopback';
import { notASource, urlOf } from '../../base/remote';
import { type Downloads, digestOf, isDigest } from '../http/downloads';
import { DOCKER_HUB } from '../http/logins';
import { type Answer, type Question, refusalOf, shown, Web, type WebRules } from '../http/web';
import { DeliveryError } from '../source';
import { authorize, loginAdvice } from './authorize';

/** The size of manifest that the distribution spec asks clients to take. */
const MANIFEST_BYTES = 4 * 1024 * 1024;
const MAX_PAGES = 2000;
const MANIFESTS: Question = {
  limit: MANIFEST_BYTES,
  headers: {
    accept: [
      'application/vnd.oci.image.manifest.v1+json',
      'application/vnd.oci.image.index.v1+json',
      'application/vnd.docker.distribution.manifest.v2+json',
      'application/vnd.docker.distribution.manifest.list.v2+json',
    ].join(', '),
  },
};

export function jsonIn(bytes: Buffer, name: string): Json {
  try {
    return JSON.parse(String(bytes));
  } catch {
    throw new DeliveryError(`${name} is not the JSON that a registry answers with. Check the address.`, 'damaged');
  }
}

/** `docker.io/nginx` is short for `registry-1.docker.io/library/nginx`. */
function repositoryOf(location: string): URL {
  const url = urlOf(location);
  if (!url) throw notASource(location);
  if (!/^(?:index\.)?docker\.io$/.test(url.host)) return url;
  return Object.assign(url, { host: DOCKER_HUB, pathname: url.pathname.replace(/^\/[^/]+$/, '/library$&') });
}

/** One repository of a registry, read as the OCI distribution spec says. */
export class Registry {
  private readonly url: URL;
  private readonly web: Web;
  private authorization: Promise<string | undefined> = Promise.resolve(undefined);

  constructor(
    location: string,
    rules: WebRules,
    private readonly downloads: Downloads,
  ) {
    this.url = repositoryOf(location);
    this.web = new Web(rules);
  }

  get name(): string {
    return `${this.url.host}${this.url.pathname}`;
  }

  async tags(): Promise<string[]> {
    const tags = new Set<string>();
    let page: string | undefined = 'tags/list?n=1000';
    for (let pages = 0; page; pages++) {
      if (pages === MAX_PAGES || tags.size > 5 * LIMITS.tags)
        throw new UserError(`${this.name} has more tags than the limit of ${LIMITS.tags}.`);
      const answer = await this.ask(page, { limit: LIMITS.fileBytes });
      const known = tags.size;
      for (const tag of asStrings(dig(jsonIn(answer.body, shown(answer.url)), 'tags'))) tags.add(tag);
      const next = /<([^>]+)>\s*;\s*rel="?next/i.exec(answer.header('link') ?? '')?.[1];
      const following = next && URL.canParse(next, answer.url.href) ? new URL(next, answer.url).href : undefined;
      page = following === page && tags.size === known ? undefined : following;
    }
    return [...tags];
  }

  /** The digest of a tag's manifest. HEAD is asked first, as registries count each GET as a pull. */
  async digestOf(reference: string): Promise<string> {
    if (isDigest(reference)) return reference;
    // A tag cannot hold the `+` of a semantic version, so Helm writes `_`.
    const tag = reference.replace('+', '_');
    if (!/^\w[\w.-]{0,127}$/.test(tag)) throw new DeliveryError(`${this.name} has no such tag.`, 'not-published');
    const path = `manifests/${tag}`;
    const told = (await this.ask(path, { ...MANIFESTS, method: 'HEAD' })).header('docker-content-digest') ?? '';
    if (isDigest(told)) return told;
    const { body } = await this.ask(path, MANIFESTS);
    await this.downloads.byDigest(digestOf(body), this.name, async () => body);
    return digestOf(body);
  }

  async manifest(digest: string): Promise<Json> {
    return jsonIn(await this.content('manifests', digest, MANIFESTS), `${this.name}@${digest}`);
  }

  blob(digest: string, limit?: number): Promise<Buffer> {
    return this.content('blobs', digest, { limit });
  }

  private async content(kind: string, digest: string, question: Question): Promise<Buffer> {
    if (!isDigest(digest)) throw new DeliveryError(`A manifest of ${this.name} holds a malformed digest.`, 'damaged');
    return this.downloads.byDigest(digest, this.name, async () => (await this.ask(`${kind}/${digest}`, question)).body);
  }

  private async ask(path: string, question: Question): Promise<Answer> {
    const used = this.authorization;
    let answer = await this.askWith(await used, path, question);
    const challenge = answer.header('www-authenticate');
    // Only the registry itself may say where tokens come from, and not a host that it redirects to.
    if (answer.status === 401 && challenge && answer.url.origin === this.url.origin) {
      // Requests that are refused together, as when a token expires, share one new token.
      if (this.authorization === used) this.authorization = authorize(this.web, this.url, challenge);
      const value = await this.authorization;
      if (value) answer = await this.askWith(value, path, question);
    }
    if (answer.status !== 200) throw refusalOf(answer, this.endpoint(path), { login: loginAdvice(this.url.host) });
    return answer;
  }

  private endpoint(path: string): URL {
    return new URL(path, `${this.url.origin}/v2${this.url.pathname}/`);
  }

  private async askWith(value: string | undefined, path: string, question: Question): Promise<Answer> {
    const { origin, protocol, hostname } = this.url;
    try {
      return await this.web.ask(this.endpoint(path), {
        ...question,
        authorization: value ? { origin, value } : undefined,
      });
    } catch (error) {
      const code = ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code;
      if (protocol !== 'https:' || !code?.startsWith('ERR_SSL_')) throw error;
      if (!isLoopback(hostname))
        throw new UserError(
          `${this.url.host} does not speak HTTPS. For plain HTTP, write oci+http://${this.name}.`,
          'unavailable',
        );
      this.url.protocol = 'http:';
      return this.askWith(value, path, question);
    }
  }
}
