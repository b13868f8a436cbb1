import { serialize } from 'node:v8';
import { api } from '../api/router';
import { workerServices } from '../jobs/worker-services';
import type { Installation } from '../services/context';
import { type ServerBackend, storeBackend } from '../services/queries';

/** A GET of the API, or a page's call of the backend. */
export type Question = { url: string; base?: string } | { read: keyof ServerBackend; args: unknown[] };

export interface Answer {
  status: number;
  headers: Record<string, string>;
  /** For a call of the backend, its result as V8 serialises it. */
  body: Uint8Array;
}

export interface ReadTask {
  installation: Installation;
  /** Without one, the process only gets ready. */
  question?: Question;
}

export default async function answer({ installation, question }: ReadTask): Promise<Answer> {
  const services = await workerServices(installation);
  const backend = storeBackend(services);
  if (!question) return { status: 204, headers: {}, body: new Uint8Array() };
  if ('read' in question) {
    const value = await Reflect.apply(backend[question.read], backend, question.args);
    // Copied, since the bytes lie in a larger buffer, all of which would be sent along.
    return { status: 200, headers: {}, body: new Uint8Array(serialize(value)) };
  }
  const response = await api.fetch(new Request(question.url), {
    services,
    backend,
    origin: new URL(question.url).origin + (question.base ?? ''),
  });
  const body = new Uint8Array(await response.arrayBuffer());
  return { status: response.status, headers: Object.fromEntries(response.headers), body };
}
