import { createHmac } from 'node:crypto';
import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { ensureListed } from '../services/listing';
import { seriesOf } from '../store/testing/suite';
import { freshServices } from '../sync/testing/stored';
import { receiveWebhook } from './webhook';

const services = await freshServices();
const SOURCES = {
  a: 'https://example.com/Org/repo',
  b: 'git@example.com:org/repo.git',
  c: 'https://example.com/org/repo-2',
};
for (const [name, source] of Object.entries(SOURCES)) {
  await services.store.saveProject(name, await seriesOf(services.store, source));
  await ensureListed(services, name);
}

function deliver(body, secret) {
  const headers = {
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret ?? '')
      .update(body)
      .digest('hex')}`,
  };
  return receiveWebhook(
    services,
    secret,
    Object.assign(Readable.from([Buffer.from(body)]), { headers, url: '/api/v1/webhook' }),
  );
}

const PUSH = JSON.stringify({ repository: { clone_url: 'https://example.com/org/repo.git' } });

it.each([PUSH, `payload=${encodeURIComponent(PUSH)}`])("syncs every project of an event's repository", async (body) => {
  expect((await deliver(body, 'secret')).map(({ project }) => project)).toEqual(['a', 'b']);
});

it('takes nothing without a secret, and says what to do with a body that is no JSON', async () => {
  await expect(deliver(PUSH)).rejects.toThrow(/Webhooks are off/);
  await expect(deliver('text', 'secret')).rejects.toThrow(/name the project/);
});
