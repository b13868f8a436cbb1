import { test as base, expect } from '@playwright/test';
import { serveCrdlog, type TestServer } from '../../lib/cli/testing/processes';

interface TestFixtures {
  /** A server of this test's own, whose store starts empty. */
  emptyServer: TestServer;
  /** Console errors that the test brings about on purpose, such as a 404. Push patterns onto it. */
  expectedErrors: RegExp[];
}

interface WorkerFixtures {
  /** The server behind `baseURL`. It holds the built-in example and is shared, so tests leave it as it is. */
  server: TestServer;
}

const isOutside = ({ protocol, hostname }: URL): boolean =>
  /^(http|ws)s?:$/.test(protocol) && hostname !== '127.0.0.1' && hostname !== 'localhost';

export const test = base.extend<TestFixtures, WorkerFixtures>({
  server: [
    async ({ browserName: _ }, use) => {
      const server = await serveCrdlog(['--example']);
      await server.printed(/is ready/);
      await use(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  baseURL: ({ server }, use) => use(server.url),

  emptyServer: async ({ browserName: _ }, use) => {
    const server = await serveCrdlog();
    await use(server);
    await server.stop();
  },

  expectedErrors: [
    async ({ context }, use) => {
      const expected: RegExp[] = [];
      const errors: string[] = [];
      const outside: string[] = [];
      context.on('weberror', (error) => errors.push(String(error.error())));
      context.on('console', (message) => {
        if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
      });
      await context.route(isOutside, (route) => {
        outside.push(route.request().url());
        return route.abort();
      });
      await use(expected);
      expect(outside, 'requests that would leave this machine').toEqual([]);
      const unexpected = errors.filter((error) => !expected.some((pattern) => pattern.test(error)));
      expect(unexpected, 'errors in the browser').toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
