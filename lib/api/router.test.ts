import { beforeAll, describe, expect, it } from 'vitest';
import { ingested, number, text, WIDGETS, widget } from '../history/testing/history';
import { composite } from '../rules/crossplane/example';
import { object, widgetVersion } from '../rules/example';
import { syncProject } from '../services/projects';
import { api, ENDPOINTS } from './router';

const origin = 'http://localhost';
const big = { ...number, default: 9223372036854775807n };

let project: Awaited<ReturnType<typeof ingested>>;
beforeAll(async () => {
  project = await ingested({ 'api/v1.0.0': widget({ size: text, big }), 'api/v1.1.0': widget({ size: number, big }) });
});

const call = (path, init?) => api.fetch(new Request(`${origin}/api/v1${path}`, init), { ...project, origin });
const RANGE = '/projects/widgets/compare/api/v1.0.0...latest';

describe('every read answers as the OpenAPI document says', () => {
  const values = {
    project: 'widgets',
    tag: 'api/v1.1.0',
    range: 'api%2Fv1.0.0...latest',
    file: 'api/v1.1.0/example.com/widget_v1.json',
  };
  it.each(ENDPOINTS.filter(({ method }) => method === 'GET'))('$path', async ({ path, output, type }) => {
    const response = await call(
      `${path.replace(/\{(\w+)\}/g, (_, name) => values[name])}?crd=Widget&version=v1&path=spec.size&q=size`,
    );
    expect(response.status).toBe(200);
    expect(response.headers.get('content-type')).toContain(type ?? 'application/json');
    const body = await (type ? response.text() : response.json());
    // Parsing drops the keys that the schema does not name.
    expect(output.parse(body)).toEqual(body);
  });

  it('and the document has no reference that leads nowhere', async () => {
    const document = await (await call('/openapi.json')).text();
    const references = [...document.matchAll(/"\$ref":"([^"]*)"/g)].map(([, target]) => target);
    const defined = Object.keys(JSON.parse(document).components.schemas).map((name) => `#/components/schemas/${name}`);
    expect(references).toContain('#/components/schemas/finding');
    expect(references.filter((target) => !defined.includes(target))).toEqual([]);
  });
});

it('keeps int64 values exact', async () => {
  expect(await (await call(`/projects/widgets/definitions/latest?crd=${WIDGETS}`)).text()).toContain(
    '9223372036854775807',
  );
});

it.each([
  ['/projects/gadgets', 'GET', undefined, 404, 'gadgets'],
  ['/projects/widgets/releases/api/v1.1.1', 'GET', undefined, 404, 'Did you mean api/v1.1.0'],
  ['/projects/widgets/compare/a..b', 'GET', undefined, 400, 'three dots'],
  ['/projects/widgets/blame?crd=Widget', 'GET', undefined, 400, '`path`: it is required'],
  ['/projects/widgets/json-schemas/latest?crd=widget&version=v2', 'GET', undefined, 404, 'Did you mean `v1`'],
  ['/projects/widgets/schema-files/latest/apps/widget_v1.json', 'GET', undefined, 404, 'no definition'],
  ['/projects', 'POST', '{"repo":', 400, 'JSON object'],
  ['/projects/widgets/globs', 'PUT', '{"includes":["a"]}', 400, 'includes'],
  ['/projects', 'PUT', undefined, 405, 'GET, POST'],
  ['/nothing', 'GET', undefined, 404, 'openapi.json'],
])('refuses %s (%s) and says why', async (path, method, body, status, message) => {
  const response = await call(path, { method, body });
  expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(message)]);
});

it('queues a job and cancels it', async () => {
  const response = await call('/projects/widgets/sync', { method: 'POST' });
  const job = await response.json();
  expect([response.status, job.state]).toEqual([202, 'queued']);
  expect(await (await call(`/jobs/${job.id}`, { method: 'DELETE' })).json()).toMatchObject({ state: 'cancelled' });
});

it('answers 304 until a moved tag changes the report', async () => {
  const headers = { 'if-none-match': (await call(RANGE)).headers.get('etag') };
  expect((await call(RANGE, { headers })).status).toBe(304);
  project.repository.release('api/v1.1.0', widget({ size: text, big }));
  await syncProject(project.services, 'widgets');
  expect(await (await call(RANGE, { headers })).json()).toMatchObject({ findings: [] });
});

it("serves a claim's schema where kubeconform looks, and finds the claim's errors", async () => {
  const xrd = (size) => ({
    'apis/xrd.yaml': composite({
      claimNames: { kind: 'WidgetClaim', plural: 'widgetclaims' },
      versions: [widgetVersion('v1', { referenceable: true }, object({ size }))],
    }),
  });
  const platform = await ingested({ 'v1.0.0': xrd(text), 'v2.0.0': xrd(number) });
  const url = `${origin}/api/v1/projects/widgets/schema-files/v2.0.0/example.com/widgetclaim_v1.json`;
  expect(await (await api.fetch(new Request(url), { ...platform, origin })).json()).toMatchObject({
    properties: { kind: { enum: ['WidgetClaim'] }, spec: { additionalProperties: false } },
  });
  const error = 'The WidgetClaim "a" is invalid: spec.size in body must be of type integer';
  expect(await platform.backend.search(error)).toMatchObject([{ tag: 'v2.0.0' }]);
});
