import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, errors, request } from 'undici';
import { asList, dig, type JsonObject, toJson } from '../../base/json';
import type { Fault } from '../install/fault';
import { serverMessage } from '../install/fault';
import type { Installation } from '../install/validate';

export interface CrdReply {
  ok: boolean;
  body: JsonObject;
  errors: string[];
  /** The fields that a strict client such as kubectl would be refused for. */
  unknown: string[];
}

const HUNG_UP = 'The server hung up.';

/** A few faults make the server's validation panic, which ends the connection. */
function hungUp(error: unknown): CrdReply {
  if (error instanceof errors.SocketError) return { ok: false, body: {}, errors: [HUNG_UP], unknown: [] };
  throw error;
}

/** An API server of any version, as a judge of CRDs. `env` is what `Cluster.start` answers with. */
export class CrdServer {
  readonly #agent: Agent;

  constructor(readonly env: Record<string, string | undefined>) {
    this.#agent = new Agent({ connect: { ca: readFileSync(env.NODE_EXTRA_CA_CERTS ?? '') } });
  }

  async send(method: 'GET' | 'POST' | 'PUT' | 'DELETE', path: string, payload?: JsonObject): Promise<CrdReply> {
    const { statusCode, headers, body } = await request(this.env.CONFORMANCE_SERVER + path, {
      method,
      headers: { authorization: `Bearer ${this.env.CONFORMANCE_TOKEN}`, 'content-type': 'application/json' },
      body: payload && toJson(payload),
      dispatcher: this.#agent,
    });
    const text = await body.text();
    const answer: JsonObject = text.startsWith('{') ? JSON.parse(text) : { message: text };
    const causes = asList(dig(answer, 'details', 'causes')).map(
      (one) => `${dig(one, 'field')}: ${dig(one, 'message')}`,
    );
    const ok = statusCode < 300;
    return {
      ok,
      body: answer,
      errors: ok ? [] : causes.length ? causes : [String(answer.message)],
      unknown: [headers.warning ?? []].flat().filter((warning) => warning.includes('unknown field')),
    };
  }

  #collection = ({ apiVersion }: JsonObject): string => `/apis/${apiVersion}/customresourcedefinitions`;
  #address = (crd: JsonObject): string => `${this.#collection(crd)}/${dig(crd, 'metadata', 'name')}`;

  /** A dry run. */
  create(crd: JsonObject): Promise<CrdReply> {
    return this.send('POST', `${this.#collection(crd)}?dryRun=All`, crd).catch(hungUp);
  }

  /** Installs a CRD for as long as `use` runs, and gives it a dry run of an update. False if the CRD is refused. */
  async whileInstalled(
    crd: JsonObject,
    use: (update: (next: JsonObject) => Promise<CrdReply>) => Promise<void>,
  ): Promise<boolean> {
    if (!(await this.send('POST', this.#collection(crd), crd)).ok) return false;
    const isEstablished = ({ body }: CrdReply): boolean =>
      asList(dig(body, 'status', 'conditions')).some(
        (one) => dig(one, 'type') === 'Established' && dig(one, 'status') === 'True',
      );
    for (let tries = 0; tries < 300 && !isEstablished(await this.send('GET', this.#address(crd))); tries++)
      await sleep(100);
    const update = async (next: JsonObject): Promise<CrdReply> => {
      const resourceVersion =
        dig((await this.send('GET', this.#address(crd))).body, 'metadata', 'resourceVersion') ?? '';
      const metadata = { ...(next.metadata as JsonObject), resourceVersion };
      const reply = await this.send('PUT', `${this.#address(next)}?dryRun=All`, { ...next, metadata }).catch(hungUp);
      return reply.body.reason === 'Conflict' ? update(next) : reply;
    };
    await use(update);
    await this.send('DELETE', this.#address(crd));
    return true;
  }
}

/** The server names the type of `self` after the time. */
const timeless = (text: string): string => text.replace(/selfType\d+/g, 'selfType');

function says(error: string, found: Fault): boolean {
  let from = 0;
  // The model has a parser of its own, which stumbles at the same rules but not always at the same token.
  return serverMessage(found)
    .replace(/<input>:\d+:\d+: Syntax error.*/s, '…Syntax error')
    .split('…')
    .every((piece) => {
      from = timeless(error).indexOf(piece, from);
      return from >= 0;
    });
}

/** What the model and the server disagree on, if anything. Wording and unknown fields are compared only if `exact`. */
export function disagreement({ faults, unknown }: Installation, reply: CrdReply, exact: boolean): string | undefined {
  if (reply.ok !== (faults.length === 0)) return 'verdict';
  if (!exact || reply.errors[0] === HUNG_UP) return undefined;
  if (reply.ok)
    return reply.unknown.length > 0 === unknown.some(({ silent }) => !silent) ? undefined : 'unknown fields';
  return faults.some((found) => reply.errors.some((error) => says(error, found))) ? undefined : 'wording';
}
