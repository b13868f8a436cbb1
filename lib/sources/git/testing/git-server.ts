import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';

/** Serves a repository over git's HTTP protocol on loopback, until the test ends. */
export async function serveRepository(repository, { password = '' } = {}) {
  const remote = { url: '', host: '', mode: 'answer', fetches: [], requests: 0, stop: () => {} };
  const server = createServer(async (request, response) => {
    remote.requests++;
    if (remote.mode === 'hang') return;
    if (remote.mode === 'redirect' && request.url.startsWith('/widgets'))
      return response.writeHead(302, { location: `/moved${request.url}` }).end();
    if (password && request.headers.authorization !== `Basic ${btoa(`user:${password}`)}`)
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    const raw = await buffer(request);
    const body = request.headers['content-encoding'] === 'gzip' ? gunzipSync(raw) : raw;
    const advertise = request.method === 'GET';
    if (body.includes('command=fetch')) remote.fetches.push(body.toString());
    const settings = ['-c', 'uploadpack.allowFilter=true', '-c', 'uploadpack.allowAnySHA1InWant=true'];
    const args = ['upload-pack', '--stateless-rpc', ...(advertise ? ['--advertise-refs'] : []), repository.path];
    const child = spawn('git', [...settings, ...args], { env: { ...process.env, GIT_PROTOCOL: 'version=2' } });
    response.writeHead(200, {
      'content-type': `application/x-git-upload-pack-${advertise ? 'advertisement' : 'result'}`,
    });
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
