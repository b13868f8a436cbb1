import { isUserError, UserError } from '@/lib/base/error';
import { exportedArchive, PACKED } from '@/lib/client/exported';
import { parseJson } from '@/lib/crd/yaml-json';
import { backendOver } from '@/lib/history/reads';
import type { Answer, Call } from './worker-backend';

async function fetchFile(file: string): Promise<object> {
  // This worker's script lies one folder below the site's root.
  const response = await fetch(new URL(`../${file}`, self.location.href), { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  const body = file.endsWith(PACKED) ? response.body?.pipeThrough(new DecompressionStream('gzip')) : response.body;
  return parseJson(await new Response(body).text()) as object;
}

const backend = backendOver(
  exportedArchive((file) =>
    fetchFile(file).catch(() => {
      throw new UserError("Part of the site's data did not load. Check the connection, then try again.", 'unavailable');
    }),
  ),
);

async function answer({ name, args }: Call): Promise<Answer> {
  try {
    return { value: await (backend[name] as (...values: unknown[]) => Promise<unknown>)(...args) };
  } catch (error) {
    return { message: (error as Error).message, kind: isUserError(error) ? error.kind : 'invalid' };
  }
}

self.onmessage = async ({ data, ports }: MessageEvent<Call>) => ports[0]?.postMessage(await answer(data));
