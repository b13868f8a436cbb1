import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { packTar } from 'modern-tar';
import { toYaml } from '../../crd/yaml';
import type { Files } from '../git/testing/repository';

export const digestOf = (content: Uint8Array | string) =>
  `sha256:${createHash('sha256').update(content).digest('hex')}`;

export const bytesOf = (content): Buffer =>
  Buffer.from(
    typeof content === 'string' || content instanceof Uint8Array ? content : [content].flat().map(toYaml).join('---\n'),
  );

export async function tgz(files: Files, folder = ''): Promise<Buffer> {
  const entries = Object.entries(files).map(([name, content]) => {
    const body = bytesOf(content);
    return { header: { name: folder + name, size: body.length, mtime: new Date(0) }, body };
  });
  return gzipSync(await packTar(entries));
}

export const chart = (name: string, version: string, files: Files) =>
  tgz({ 'Chart.yaml': { apiVersion: 'v2', name, version }, ...files }, `${name}/`);

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

/** Files on loopback. `before` sees each request first, and gives something truthy if it has answered. */
export async function serveFiles() {
  const site = {
    host: '',
    url: '',
    files: new Map<string, Uint8Array | string>(),
    requests: [] as { method?: string; path: string; authorization?: string; status: () => number }[],
    before: (() => false) as Handler,
    stop: () => server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    const { method, url: path = '', headers } = request;
    site.requests.push({ method, path, authorization: headers.authorization, status: () => response.statusCode });
    if (await site.before(request, response)) return;
    const body = site.files.get(new URL(path, site.url).pathname);
    if (body === undefined) return response.writeHead(404).end();
    const [digest, etag] = [digestOf(body), `"${digestOf(body)}"`];
    if (headers['if-none-match'] === etag) return response.writeHead(304).end();
    response.writeHead(200, { etag, 'docker-content-digest': digest }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  site.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  site.url = `http://${site.host}`;
  return site;
}

export type Site = Awaited<ReturnType<typeof serveFiles>>;

/** Makes these the versions of the chart `widgets` in a repository under /charts, and gives its address. */
export async function publishChart(site: Site, versions: Record<string, Files>, base = '') {
  const widgets: object[] = [];
  for (const [version, files] of Object.entries(versions)) {
    const [file, packed] = [`widgets-${version}.tgz`, await chart('widgets', version, files)];
    site.files.set(`/charts/${file}`, packed);
    const created = new Date(Date.UTC(2024, 0, widgets.length + 1)).toISOString();
    widgets.unshift({ version, created, digest: digestOf(packed).slice(7), urls: [base + file] });
  }
  site.files.set('/charts/index.yaml', bytesOf({ apiVersion: 'v1', entries: { widgets } }));
  return `helm+${site.url}/charts/widgets`;
}
