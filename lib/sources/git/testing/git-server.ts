import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';

/** Stops a git that would go on asking, and starting processes, without end. */
const MOST_FILE_REQUESTS = 150;

/** Serves a repository over HTTP on loopback, until the test ends. With `asFiles`, as any web server would. */
export async function serveRepository(
  repository,
  { password = '', asFiles = false, version = 2, allows = ['allowFilter', 'allowAnySHA1InWant'] } = {},
) {
  const remote = { url: '', host: '', mode: 'answer', fetches: [], requests: 0, stop: () => {} };
  const server = createServer(async (request, response) => {
    remote.requests++;
    if (remote.mode === 'hang') return;
    if (remote.mode === 'redirect' && request.url.startsWith('/widgets'))
      return response.writeHead(302, { location: `/moved${request.url}` }).end();
    if (password && request.headers.authorization !== `Basic ${btoa(`user:${password}`)}`)
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    if (asFiles) {
      const file = join(repository.path, '.git', request.url.replace(/^\/widgets.git|\?.*/g, ''));
      const bytes = remote.requests <= MOST_FILE_REQUESTS && (await readFile(file).catch(() => undefined));
      return bytes ? response.end(bytes) : response.writeHead(404).end();
    }
    const raw = await buffer(request);
    const body = request.headers['content-encoding'] === 'gzip' ? gunzipSync(raw) : raw;
    const advertise = request.method === 'GET';
    if (body.includes('command=fetch')) remote.fetches.push(body.toString());
    const settings = allows.flatMap((setting) => ['-c', `uploadpack.${setting}=true`]);
    const args = ['upload-pack', '--stateless-rpc', ...(advertise ? ['--advertise-refs'] : []), repository.path];
    const child = spawn('git', [...settings, ...args], { env: { ...process.env, GIT_PROTOCOL: `version=${version}` } });
    response.writeHead(200, {
      'content-type': `application/x-git-upload-pack-${advertise ? 'advertisement' : 'result'}`,
    });
    if (advertise && version === 0) response.write('001e# service=git-upload-pack\n0000');
    child.stdin.on('error', () => {}).end(body);
    child.stdout.pipe(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  remote.host = `127.0.0.1:${server.address().port}`;
  remote.url = `http://${remote.host}/widgets.git`;
  remote.stop = () => server.close().closeAllConnections();
  onTestFinished(remote.stop);
  return remote;
}
