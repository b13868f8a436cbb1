import { Hono, type HonoRequest } from 'hono';
import { etag } from 'hono/etag';
import { methodNotAllowed } from 'hono/method-not-allowed';
import { getPath } from 'hono/utils/url';
import { UserError } from '../base/error';
import { isObject } from '../base/json';
import { API_ROOT } from '../client/http';
import { basePathOf } from '../history/base-path';
import { CHANGES } from './changes';
import { type Context, type Endpoint, endpoint } from './endpoint';
import { openApiDocument } from './openapi';
import { READS } from './reads';
import { jsonBody, refusal, refusalFor, textBody } from './respond';
import { anyObject } from './schemas';

export const ENDPOINTS: Endpoint[] = [
  ...READS,
  ...CHANGES,
  endpoint('GET', '/openapi.json', {
    id: 'getOpenApi',
    summary: 'This API as an OpenAPI 3.1 document',
    input: {},
    output: anyObject,
    run: async (_, { origin }) => openApiDocument(ENDPOINTS, basePathOf(origin)),
  }),
];

async function bodyOf(request: HonoRequest): Promise<object> {
  const body = (await request.text()) ? await request.json().catch(() => null) : {};
  if (isObject(body)) return body;
  throw new UserError("The request's body must be a JSON object.");
}

/** In Hono's notation, where a tag, a range or a file takes the rest of the path. */
const patternOf = (path: string): string =>
  API_ROOT +
  path.replace(/\{(\w+)\}/g, (_, name) => (['tag', 'range', 'file'].includes(name) ? `:${name}{.+}` : `:${name}`));

/** Answers the requests under /api/v1. */
export const api = new Hono<{ Bindings: Context }>({
  getPath: (request) => getPath(request).replace(/^\/api\/v1$/, '$&/openapi.json'),
});

api.use(
  etag(),
  methodNotAllowed({
    app: api,
    onMethodNotAllowed(_, methods) {
      const allow = methods.filter((method) => method !== 'HEAD').join(', ');
      return refusal(405, 'invalid', `This path takes only ${allow}.`, { allow });
    },
  }),
);
api.notFound(() => refusal(404, 'not-found', `The API has no such path. ${API_ROOT}/openapi.json lists them all.`));
api.onError(refusalFor);

for (const { method, path, run, type, status } of ENDPOINTS)
  api.on(method, patternOf(path), async ({ req, env }) => {
    const output = await run({ ...(method === 'GET' ? req.query() : await bodyOf(req)), ...req.param() }, env);
    const { text, ...headers } = typeof output === 'string' ? textBody(type ?? 'text/plain', output) : jsonBody(output);
    return new Response(text, {
      status,
      headers: { 'content-type': headers.type, etag: headers.etag, 'cache-control': 'no-cache' },
    });
  });
