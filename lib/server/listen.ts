import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { UserError } from '../base/error';

export const DEFAULT_PORT = 3000;
const DRAIN_MS = 5000;

/** Answers with the server's address. Where no port was asked for and the usual one is taken, any free one will do. */
export async function listen(server: Server, host: string, port?: number): Promise<string> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, host), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE' && port === undefined) return listen(server, host, 0);
    if (code === 'EADDRINUSE') throw new UserError(`Port ${port} is in use. Choose another with --port.`);
    throw new UserError(`Cannot listen on ${host}, port ${port ?? DEFAULT_PORT} (${code}). Check --host and --port.`);
  }
  return `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

/** Takes no more requests, and gives those under way a few seconds to finish. */
export async function drain(server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}
