import { serveCrdlog, type TestServer } from '../../lib/cli/testing/processes';
import { INTEGER, object, STRING, widget } from '../../lib/rules/example';
import { createRepository, type TestRepository } from '../../lib/sources/git/testing/repository';
import { test as base, expect } from '../support/fixtures';

const zones = { type: 'array', items: STRING };
const legacy = object({ retries: INTEGER });
const sample = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'demo' }, spec: { zones: ['a'] } };
const files = (fields) => ({ 'config/crd/widgets.yaml': widget(object(fields)), 'examples/widget.yaml': sample });
const current = files({ zones: object({ include: zones }), paused: { type: 'boolean' } });

export const createOperator = (): TestRepository =>
  createRepository(
    {
      'v1.0.0': files({ zones, legacy }),
      'v1.0.1': files({ zones, legacy }),
      'v1.1.0': files({ zones, legacy, paused: { type: 'boolean' } }),
      'v1.2.0': { 'README.md': 'This tag has no CRDs.' },
      'v1.3.0': files({ zones, paused: { type: 'boolean' } }),
      'v2.0.0-rc.1': current,
      'v2.0.0': { ...current, 'test/testdata/crd.yaml': widget(object({})) },
    },
    'operator',
  );

export const TYPE_ERROR = 'The Widget "demo" is invalid: spec.zones in body must be of type object: "array"';

/** `baseURL` is a server that has the project `operator`, and that tests leave as it is. */
export const test = base.extend<object, { operator: TestServer }>({
  operator: [
    async ({ browserName: _ }, use) => {
      const server = await serveCrdlog();
      expect(server.crdlog('add', createOperator().path)).toMatchObject({ code: 0 });
      await use(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  baseURL: ({ operator }, use) => use(operator.url),
});

export { expect };
