import { isUserError } from '@/lib/base/error';
import { exportedArchive } from '@/lib/client/exported';
import { fetchJson } from '@/lib/client/http';
import { backendOver } from '@/lib/history/reads';
import type { Answer, Call } from './worker-backend';

// This worker's script lies one folder below the site's root.
const backend = backendOver(
  exportedArchive((file) => fetchJson(new URL(`../${file}`, self.location.href).href, { cache: 'no-cache' })),
);

async function answer({ name, args }: Call): Promise<Answer> {
  try {
    return { value: await (backend[name] as (...values: unknown[]) => Promise<unknown>)(...args) };
  } catch (error) {
    return { message: (error as Error).message, kind: isUserError(error) ? error.kind : 'invalid' };
  }
}

self.onmessage = async ({ data, ports }: MessageEvent<Call>) => ports[0]?.postMessage(await answer(data));
