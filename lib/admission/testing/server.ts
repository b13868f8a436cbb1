import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { asList, dig, type JsonObject, toJson } from '../../base/json';
import { type Definition, toDefinition } from '../../crd/definition';
import { parseJson } from '../../crd/yaml-json';

const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';

export const SEED = Number(process.env.CONFORMANCE_SEED);
export const OBJECTS = Number(process.env.CONFORMANCE_OBJECTS);

/** The same values for the same seed and `stream`. */
export const draw = <T>(arbitrary: fc.Arbitrary<T>, count: number, stream = 0): T[] =>
  fc.sample(arbitrary, { seed: SEED * 100_003 + stream, numRuns: count, unbiased: true });

export interface Reply {
  ok: boolean;
  status: number;
  body: JsonObject;
  /** One line for each field that the server finds fault with. */
  errors: string[];
}

async function request(
  method: string,
  path: string,
  payload?: JsonObject,
  accept = 'application/json',
): Promise<Reply> {
  const { CONFORMANCE_SERVER: server, CONFORMANCE_TOKEN: token } = process.env;
  if (!server) throw new Error('Run these tests with `npm run test:conformance`, which starts their API server.');
  const response = await fetch(server + path, {
    method,
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', accept },
    body: payload && toJson(payload),
  });
  const text = await response.text();
  const body = (text.startsWith('{') ? parseJson(text) : { message: text }) as JsonObject;
  const causes = asList(dig(body, 'details', 'causes')).map(
    (cause) => `${dig(cause, 'field')}: ${dig(cause, 'message')}`,
  );
  const errors = response.ok ? [] : causes.length ? causes : [String(body.message)];
  return { ok: response.ok, status: response.status, body, errors };
}

export class RefusedDefinition extends Error {}

/** A CRD on the test server, under a group of its own so that any number of copies can stand side by side. */
export class Installed {
  private constructor(readonly definition: Definition) {}

  static async of(crd: JsonObject): Promise<Installed> {
    const installed = new Installed(Installed.#regrouped(crd, `g${randomUUID().slice(0, 8)}.example.com`));
    const created = await request('POST', DEFINITIONS, installed.definition.manifest);
    if (!created.ok) throw new RefusedDefinition(created.errors.join('\n'));
    await installed.#served();
    // For five seconds after a CRD is established, the server holds back each create for two.
    await sleep(5000);
    return installed;
  }

  /** Each revision gets a printer column of its own, by which `#served` knows it. */
  static #regrouped(crd: JsonObject, group: string): Definition {
    const metadata = { name: `${toDefinition(crd).plural}.${group}` };
    const additionalPrinterColumns = [{ name: randomUUID(), type: 'string', jsonPath: '.metadata.name' }];
    const versions = asList(dig(crd, 'spec', 'versions')).map((version) => ({
      ...(version as JsonObject),
      additionalPrinterColumns,
    }));
    return toDefinition({ ...crd, metadata, spec: { ...(crd.spec as JsonObject), group, versions } });
  }

  async #served(): Promise<void> {
    const { group, name, versions } = this.definition;
    const version = versions.find(({ served }) => served);
    if (!version) return;
    const collection = this.#collection({ apiVersion: `${group}/${version.name}` });
    for (let tries = 0; tries < 600; tries++) {
      await sleep(200);
      const { body } = await request('GET', collection, undefined, 'application/json;as=Table;g=meta.k8s.io;v=v1');
      if (toJson(body).includes(String(version.printerColumns[0]?.name))) return;
    }
    throw new Error(`${name} was never served`);
  }

  /** The same object in this copy's group. */
  adopt(object: JsonObject): JsonObject {
    return { ...object, apiVersion: `${this.definition.group}/${String(object.apiVersion).split('/')[1]}` };
  }

  #collection(object: JsonObject): string {
    const { scope, plural } = this.definition;
    return `/apis/${this.adopt(object).apiVersion}/${scope === 'Namespaced' ? 'namespaces/default/' : ''}${plural}`;
  }

  create(object: JsonObject, { keep = false } = {}): Promise<Reply> {
    return request('POST', `${this.#collection(object)}${keep ? '' : '?dryRun=All'}`, this.adopt(object));
  }

  /** A dry run of replacing `stored`, which a create with `keep` answered with. */
  update(stored: JsonObject, object: JsonObject): Promise<Reply> {
    const { name = '', resourceVersion = '' } = stored.metadata as JsonObject;
    const metadata = { ...(object.metadata as JsonObject), name, resourceVersion };
    return request('PUT', `${this.#collection(object)}/${name}?dryRun=All`, { ...this.adopt(object), metadata });
  }

  /** Replaces the CRD while its objects stay. */
  async upgrade(crd: JsonObject): Promise<Installed> {
    const next = Installed.#regrouped(crd, this.definition.group);
    const address = `${DEFINITIONS}/${next.name}`;
    const live = await request('GET', address);
    const replaced = await request('PUT', address, { ...live.body, spec: next.manifest.spec ?? null });
    if (replaced.status === 409) return this.upgrade(crd);
    if (!replaced.ok) throw new RefusedDefinition(replaced.errors.join('\n'));
    const upgraded = new Installed(next);
    await upgraded.#served();
    return upgraded;
  }

  async remove(): Promise<void> {
    await request('DELETE', `${DEFINITIONS}/${this.definition.name}`);
  }
}

/** An object without what the server adds or relabels. */
export function contentOf({ apiVersion, metadata, ...content }: JsonObject): JsonObject {
  return content;
}
