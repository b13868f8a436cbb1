import { createServer, request, type Server } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { afterEach, describe, expect, it } from 'vitest';
import { createFrontDoor } from './front-door';
import { MAX_BODY_BYTES } from './guards';
import { drain, listen } from './listen';
import { CHANGE_COST } from './rate-limit';
import { readSettings } from './settings';

const servers: Server[] = [];
afterEach(() => Promise.all(servers.splice(0).map(drain)));

const echoHeaders = (incoming, response) => {
  response.setHeader('Content-Type', 'application/json');
  response.end(JSON.stringify({ ...incoming.headers, padding: 'x'.repeat(2000) }));
};

/** The guards believe that they listen on `host`. The socket is on loopback whatever it says. */
async function frontDoor(host: string, env = {}, overrides = {}) {
  const errors = [];
  const options = { handle: echoHeaders, checkHealth: async () => {}, onError: (error) => errors.push(error) };
  const server = createServer(createFrontDoor({ settings: readSettings(host, env), ...options, ...overrides }));
  servers.push(server);
  const url = await listen(server, '127.0.0.1', 0);
  const send = (method, headers = {}, { path = '/', body = undefined } = {}) =>
    new Promise<{ status; headers; json }>((resolve, reject) => {
      const outgoing = request(url, { method, path, headers, agent: false }, async (response) => {
        const bytes = await buffer(response);
        const text = response.headers['content-encoding'] ? gunzipSync(bytes) : bytes;
        resolve({ status: response.statusCode, headers: response.headers, json: JSON.parse(String(text)) });
      });
      outgoing.on('error', reject).end(body);
    });
  return {
    url,
    server,
    errors,
    send,
    status: async (...args: Parameters<typeof send>) => (await send(...args)).status,
  };
}

describe('on loopback', () => {
  it("lets this machine's user read and change without a token", async () => {
    const { url, status } = await frontDoor('127.0.0.1');
    for (const host of ['localhost:3000', '[::1]:3000', '127.0.0.1']) expect(await status('GET', { host })).toBe(200);
    expect(await status('POST')).toBe(200);
    expect(await status('DELETE', { origin: url, 'sec-fetch-site': 'same-origin' })).toBe(200);
  });

  it.each(['other.test', 'localhost.other.test', '127.0.0.1.other.test'])('refuses the host name %s', async (host) => {
    const { send } = await frontDoor('127.0.0.1');
    expect(await send('GET', { host })).toMatchObject({ status: 403, json: { error: { kind: 'forbidden' } } });
  });

  it('refuses a Host header that holds more than a host', async () => {
    const { status } = await frontDoor('127.0.0.1');
    expect(await status('GET', { host: 'other.test@localhost' })).toBe(400);
  });

  it('refuses other origins, and still lets a link from another site open a page', async () => {
    const { status } = await frontDoor('127.0.0.1');
    for (const origin of ['https://other.test', 'null', 'http://127.0.0.1:1']) {
      expect(await status('POST', { origin })).toBe(403);
      expect(await status('GET', { origin })).toBe(403);
    }
    expect(await status('POST', { 'sec-fetch-site': 'cross-site' })).toBe(403);
    expect(await status('GET', { 'sec-fetch-site': 'cross-site' })).toBe(200);
  });

  it('does not take a proxy for the local user', async () => {
    const { send } = await frontDoor('127.0.0.1');
    const { status, json } = await send('POST', { 'x-forwarded-for': '192.0.2.1' });
    expect(status).toBe(403);
    expect(json.error.message).toContain('CRDLOG_URL');
  });

  it('asks for the token once one is set', async () => {
    const { status } = await frontDoor('127.0.0.1', { CRDLOG_TOKEN: 'secret' });
    expect(await status('POST')).toBe(401);
  });
});

describe.each([
  ['on every address', '0.0.0.0', {}],
  ['on loopback behind a proxy', '127.0.0.1', { CRDLOG_URL: 'https://crds.example.com' }],
])('hosted %s', (_, address, env) => {
  const host = 'crds.example.com';

  it('is read-only without a token', async () => {
    const { status } = await frontDoor(address, env);
    expect(await status('GET', { host })).toBe(200);
    expect(await status('POST', { host, authorization: 'Bearer anything' })).toBe(403);
  });

  it.each(['POST', 'PUT', 'PATCH', 'DELETE'])('needs the token for %s', async (method) => {
    const { status } = await frontDoor(address, { ...env, CRDLOG_TOKEN: 'secret' });
    expect(await status(method, { host })).toBe(401);
    expect(await status(method, { host: 'localhost' })).toBe(401);
    expect(await status(method, { host, authorization: 'Bearer secre' })).toBe(401);
    expect(await status(method, { host, authorization: 'Bearer secret', origin: 'https://other.test' })).toBe(403);
    expect(await status(method, { host, authorization: 'Bearer secret', origin: `https://${host}` })).toBe(200);
  });
});

describe('limits', () => {
  it('refuses a large body before it is sent, and one of unknown size', async () => {
    const { status } = await frontDoor('127.0.0.1');
    expect(await status('POST', {}, { body: 'x'.repeat(MAX_BODY_BYTES) })).toBe(200);
    expect(await status('POST', { 'content-length': MAX_BODY_BYTES + 1 })).toBe(413);
    expect(await status('POST', { 'transfer-encoding': 'chunked' })).toBe(411);
  });

  it('counts requests by client, whatever X-Forwarded-For claims', async () => {
    const { send, status } = await frontDoor('0.0.0.0', { CRDLOG_RATE_LIMIT: '2' });
    for (const client of ['192.0.2.1', '192.0.2.2'])
      expect(await status('GET', { 'x-forwarded-for': client })).toBe(200);
    const refused = await send('GET', { 'x-forwarded-for': '192.0.2.3' });
    expect(refused.status).toBe(429);
    expect(Number(refused.headers['retry-after'])).toBeGreaterThan(0);
    expect(await status('GET', {}, { path: '/healthz' })).toBe(200);
  });

  it('believes only the entry that its own proxy appended', async () => {
    const { status } = await frontDoor('0.0.0.0', { CRDLOG_RATE_LIMIT: '1', CRDLOG_PROXIES: '1' });
    const from = (chain) => status('GET', { 'x-forwarded-for': chain });
    expect([await from('192.0.2.1'), await from('192.0.2.2'), await from('192.0.2.9, 192.0.2.1')]).toEqual([
      200, 200, 429,
    ]);
    expect([await from('2001:db8::1'), await from('2001:db8::2')]).toEqual([200, 429]);
  });

  it('charges for wrong tokens', async () => {
    const { status } = await frontDoor('0.0.0.0', { CRDLOG_RATE_LIMIT: `${CHANGE_COST}`, CRDLOG_TOKEN: 'secret' });
    expect(await status('POST', { authorization: 'Bearer wrong' })).toBe(401);
    expect(await status('POST', { authorization: 'Bearer secret' })).toBe(429);
  });
});

describe('responses', () => {
  it('carry a policy with a fresh nonce that the client cannot choose', async () => {
    const { send } = await frontDoor('127.0.0.1');
    const [first, second] = [await send('GET', { 'x-nonce': 'mine' }), await send('GET')];
    expect(first.headers['content-security-policy']).toContain(`script-src 'self' 'nonce-${first.json['x-nonce']}';`);
    expect(new Set(['mine', first.json['x-nonce'], second.json['x-nonce']]).size).toBe(3);
  });

  it('are built on the configured address, not on a forwarded one', async () => {
    const { send } = await frontDoor('0.0.0.0', { CRDLOG_URL: 'https://crds.example.com' });
    const { json } = await send('GET', { 'x-forwarded-host': 'other.test', 'x-forwarded-proto': 'http' });
    expect(json).toMatchObject({ 'x-forwarded-host': 'crds.example.com', 'x-forwarded-proto': 'https' });
  });

  it('are compressed', async () => {
    const { send } = await frontDoor('127.0.0.1');
    expect((await send('GET', { 'accept-encoding': 'gzip' })).headers['content-encoding']).toBe('gzip');
  });

  it('report ill health without its cause, which goes to the log', async () => {
    const { send, errors } = await frontDoor('127.0.0.1', {}, { checkHealth: () => Promise.reject(new Error('disk')) });
    const { status, json } = await send('GET', {}, { path: '/healthz' });
    expect(status).toBe(503);
    expect(json.error.message).not.toContain('disk');
    expect(errors).toEqual([new Error('disk')]);
  });

  it('are finished when the server is told to stop', async () => {
    const handle = (incoming, response) => {
      drain(servers.pop());
      setTimeout(() => echoHeaders(incoming, response), 100);
    };
    const { status, server } = await frontDoor('127.0.0.1', {}, { handle });
    expect(await status('GET')).toBe(200);
    expect(server.listening).toBe(false);
  });
});

describe('settings', () => {
  it.each([
    ['CRDLOG_URL', 'crds.example.com'],
    ['CRDLOG_URL', 'https://example.com/crds?tab=1'],
    ['CRDLOG_RATE_LIMIT', 'many'],
    ['CRDLOG_SYNC_MINUTES', '-1'],
    ['CRDLOG_TOKEN', 'two words'],
  ])('name the variable when %s is %s', (name, value) => {
    expect(() => readSettings('127.0.0.1', { [name]: value })).toThrow(`${name} must be`);
  });

  it('take an empty variable as unset, and read a list of hosts', () => {
    expect(
      readSettings('::1', { CRDLOG_URL: '', CRDLOG_TOKEN: '', CRDLOG_GIT_HOSTS: 'Git.example.com, b.test' }),
    ).toMatchObject({
      hosted: false,
      token: undefined,
      gitHosts: ['git.example.com', 'b.test'],
    });
  });

  it('say that a port is taken', async () => {
    const { url } = await frontDoor('127.0.0.1');
    await expect(listen(createServer(), '127.0.0.1', Number(new URL(url).port))).rejects.toThrow('is in use');
  });
});
